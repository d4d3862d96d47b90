//! What every dialog is given, and what it can ask for.

use ratatui::layout::Size;

use super::sheet::Sheet;
use crate::tui::{
    action::{Action, Input},
    state::State,
};

pub(in crate::tui) trait Dialog {
    fn sheet(&self, context: Context) -> Sheet;

    fn handle(&mut self, input: Input, context: Context) -> Reply;

    /// The line that pasted text joins, if it has one. A paste is never taken for keys.
    fn paste(&mut self, _text: &str) -> bool {
        false
    }

    /// Whether the run waits while it is open.
    fn holds_the_run(&self) -> bool {
        true
    }
}

#[derive(Clone, Copy)]
pub(in crate::tui) struct Context<'a> {
    pub state: &'a State,
    /// The most that a dialog may cover.
    pub room: Size,
}

/// "Pass" hands the input on to whatever lies under the dialog.
pub(in crate::tui) enum Reply {
    Stay,
    StayAndPass,
    StayAndDo(Action),
    Close,
    CloseAndPass,
    CloseAndDo(Action),
}
