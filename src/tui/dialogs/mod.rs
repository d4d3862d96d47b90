//! Dialogs. Each describes itself as a [`Sheet`], and answers input.

mod branches;
mod comparison;
mod editor;
mod menu;
mod messages;
mod notebook;
mod picker;
mod rules;
mod save;
mod settings;

use std::rc::Rc;

pub(super) use self::{messages::Notice, rules::rule_rows};
use crate::tui::{keys, prelude::*};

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

    /// Whether it is taking text of any number of lines.
    fn edits_text(&self) -> bool {
        false
    }

    /// The key of the setting that it is on.
    fn setting(&self) -> Option<&str> {
        None
    }

    /// Tells it how the action went that it stayed open for. Gives back an error that it does not show.
    fn hear(&mut self, result: Result<()>, _: &State) -> Result<()> {
        result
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
        Panel::Branches => Box::new(branches::Branches::new(state)),
        Panel::Comparison => Box::<comparison::ComparisonPage>::default(),
        Panel::Notebook => Box::new(notebook::NotebookPage::new(state)),
        Panel::GoTo => Box::<messages::GoTo>::default(),
        Panel::Menu => Box::new(menu::Menu::new(state, None)),
        Panel::Tools => Box::new(menu::Menu::new(state, Some(keys::TOOLS))),
    }
}

pub(super) fn shows_settings(dialogs: &Stack) -> bool {
    dialogs.last().is_some_and(|dialog| !dialog.holds_the_run())
}

pub(super) fn edits_text(dialogs: &Stack) -> bool {
    dialogs.last().is_some_and(|dialog| dialog.edits_text())
}

/// The label of each, and what a click on it tells the dialog.
type Buttons = &'static [(&'static str, Input<'static>)];

/// What a dialog shows, from top to bottom.
#[derive(Default)]
pub(super) struct Sheet {
    pub title: String,
    pub tabs: Vec<String>,
    pub chosen_tab: usize,
    pub prompt: Option<Prompt>,
    pub rows: Vec<Row>,
    /// The row that is marked, and whose page is shown.
    pub focus: Option<usize>,
    /// In place of that mark, a cursor at this byte of the row.
    pub cursor: Option<usize>,
    /// The first row shown, where none is marked.
    pub top: usize,
    /// Keeps the size steady while typing filters the rows.
    pub min_rows: usize,
    /// The columns for the names of rows that have details. With 0, the longest decides.
    pub name_width: u16,
    /// Paragraphs.
    pub footer: Vec<String>,
    /// Whether the footer is an error.
    pub is_alarmed: bool,
    pub footer_rows: u16,
    /// Drawn beside the footer.
    pub preview: Option<Rc<Run>>,
    /// The column whose comparison is drawn in place of the footer.
    pub compared: Option<String>,
    pub buttons: Buttons,
    pub width: u16,
    /// Whether it keeps off the chart.
    pub is_over_field: bool,
}

impl Sheet {
    pub const USUAL_WIDTH: u16 = 80;

    pub fn new(title: impl Into<String>, buttons: Buttons) -> Self {
        Self { title: title.into(), buttons, width: Self::USUAL_WIDTH, ..Self::default() }
    }

    /// What is left for the text of a sheet that has nothing else.
    pub fn text_room(room: Rect) -> Size {
        let width = room.width.min(Self::USUAL_WIDTH);
        Size::new(width.saturating_sub(4), room.height.saturating_sub(2))
    }
}

pub(super) struct Prompt {
    pub label: &'static str,
    pub typed: String,
    /// Shown while nothing is typed.
    pub placeholder: String,
}

#[derive(Clone, Default)]
pub(super) struct Row {
    pub style: Style,
    pub name: String,
    /// Where its knob is, from 0 to 1.
    pub slider: Option<f64>,
    pub detail: String,
    /// Whether the detail describes the name, and so is plain whatever the style.
    pub is_pair: bool,
}

impl Row {
    pub fn text(style: Style, name: impl Into<String>) -> Self {
        Self { style, name: name.into(), ..Self::default() }
    }

    pub fn pair(theme: Theme, name: impl Into<String>, detail: &str) -> Self {
        Self { detail: detail.into(), is_pair: true, ..Self::text(theme.accent().not_bold(), name) }
    }
}
