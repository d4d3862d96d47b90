//! All that a user can ask for, by key or by mouse.

use crossterm::event::KeyCode;

use super::{
    dialogs::{Input, Wanted},
    state::Tool,
};
use crate::grid::Cell;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Action {
    /// A key, whose meaning depends on whether a dialog is open.
    Key {
        code: KeyCode,
        shift: bool,
    },
    Dialog(Input),
    Time(Time),
    Draw(Draw),
    Look(Look),
    Show(Panel),
    NewRun,
    Suspend,
    Quit,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Time {
    PauseOrResume,
    Faster,
    Slower,
    /// By this many ticks, and pause.
    Step(i64),
    /// To this tick, and pause.
    GoTo(u64),
    Latest,
    Restart,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Draw {
    Choose(Tool),
    NextTool,
    Press(Cell),
    /// `None` while the pointer is off the field.
    Drag(Option<Cell>),
    MoveCursor(i32, i32),
    AtCursor,
    PenUpOrDown,
    Undo,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Look {
    Hover(Option<Cell>),
    /// In or out, keeping still the pointer's place, or else the cursor or the middle.
    Zoom {
        closer: bool,
        pointer: Option<(u16, u16)>,
    },
    Fit,
    /// By quarters of the view.
    Pan(i32, i32),
    /// By characters.
    Slide(i32, i32),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Panel {
    Picker(Wanted),
    Save,
    Settings,
    GoTo,
    Help,
}

impl Look {
    pub const CLOSER: Self = Self::Zoom { closer: true, pointer: None };
    pub const FURTHER: Self = Self::Zoom { closer: false, pointer: None };
}
