//! Dialogs. Each describes itself as a [`Sheet`], which one view draws, and answers input.

mod dialog;
mod menu;
mod messages;
mod picker;
mod rules;
mod save;
mod settings;
mod sheet;

pub(super) use dialog::{Context, Dialog, Reply};
pub(super) use messages::Notice;
pub(super) use rules::rule_rows;
pub(super) use sheet::{Prompt, Row, Sheet, Tone};

use super::{action::Panel, keys, state::State};

pub(super) fn open(panel: Panel, state: &State) -> Box<dyn Dialog> {
    match panel {
        Panel::Picker(wanted) => Box::new(picker::Picker::new(wanted)),
        Panel::Save => Box::new(save::SaveAs::new(state)),
        Panel::Settings => Box::new(settings::SettingsPanel::new(state)),
        Panel::Rules => Box::new(rules::RulesPage::new(state)),
        Panel::GoTo => Box::<messages::GoTo>::default(),
        Panel::Menu => Box::new(menu::Menu::new(state, None)),
        Panel::Tools => Box::new(menu::Menu::new(state, Some(keys::TOOLS))),
    }
}

pub(super) fn shows_settings(dialogs: &[Box<dyn Dialog>]) -> bool {
    dialogs.last().is_some_and(|dialog| !dialog.holds_the_run())
}
