//! Dialogs. Each describes itself as a [`Sheet`], and answers input.

mod menu;
mod messages;
mod picker;
mod rules;
mod save;
mod settings;
mod sheet;

use crate::tui::{keys, prelude::*};

pub(super) use messages::Notice;

pub(super) use rules::rule_rows;
pub(super) use sheet::{Prompt, Row, Sheet};

/// Those that are open. The last is on top.
pub(super) type Stack = [Box<dyn Dialog>];

/// `room` is the most that a dialog may cover.
pub(super) trait Dialog {
    fn sheet(&self, state: &State, room: Rect) -> Sheet;

    fn handle(&mut self, input: Input, state: &State, room: Rect) -> Reply;

    /// Whether the run waits while it is open.
    fn holds_the_run(&self) -> bool {
        true
    }
}

/// "Pass" hands the input on to whatever lies under the dialog.
pub(super) enum Reply {
    Stay,
    StayAndPass,
    StayAndDo(Action),
    Close,
    CloseAndPass,
    CloseAndDo(Action),
}

pub(super) fn open(panel: Panel, state: &State) -> Box<dyn Dialog> {
    match panel {
        Panel::Picker(wanted) => Box::new(picker::Picker::new(wanted)),
        Panel::Save => Box::new(save::SaveAs::new(state)),
        Panel::Settings => Box::new(settings::SettingsPanel::new(state)),
        Panel::Rules => Box::<rules::RulesPage>::default(),
        Panel::GoTo => Box::<messages::GoTo>::default(),
        Panel::Menu => Box::new(menu::Menu::new(state, None)),
        Panel::Tools => Box::new(menu::Menu::new(state, Some(keys::TOOLS))),
    }
}

pub(super) fn shows_settings(dialogs: &Stack) -> bool {
    dialogs.last().is_some_and(|dialog| !dialog.holds_the_run())
}
