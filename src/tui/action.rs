//! All that a user can ask for, by key or by mouse.

use crossterm::event::KeyCode;
use ratatui::layout::Position;

use super::state::{Chart, Tool};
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
    Begin(Begin),
    Draw(Draw),
    Look(Look),
    Arrange(Arrange),
    Show(Panel),
    /// Out of whatever is going on, to the plain screen and the usual tool.
    Escape,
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
    Replay,
}

/// The ways to a new run of the same scenario.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Begin {
    SameSeed,
    NewSeed,
    FromFile,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Draw {
    Choose(Tool),
    NextTool,
    Press(Cell),
    /// `None` while the pointer is off the field.
    Drag(Option<Cell>),
    /// Selects from one corner to the opposite one.
    Span([Cell; 2]),
    MoveCursor(i32, i32),
    AtCursor,
    PenUpOrDown,
    Turn,
    Flip,
    Copy,
    Clear,
    Undo,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Look {
    Hover(Position),
    /// In or out, keeping still the pointer's place, or else the cursor or the middle.
    Zoom {
        closer: bool,
        pointer: Option<Position>,
    },
    Fit,
    FitLiving,
    /// By quarters of the view.
    Pan(i32, i32),
    /// By characters.
    Slide(i32, i32),
}

impl Look {
    pub const CLOSER: Self = Self::Zoom { closer: true, pointer: None };
    pub const FURTHER: Self = Self::Zoom { closer: false, pointer: None };
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Arrange {
    AllPanes,
    ChartPane,
    SidePanel,
    Chart(Chart),
    NextChart,
    NextSubject,
    WindowOrWhole,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Panel {
    Picker(Wanted),
    Save,
    Settings,
    Rules,
    GoTo,
    Menu,
    /// The menu's part on them.
    Tools,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    World,
    Rules,
    Agents,
    /// A scenario or a saved run.
    Start,
    /// A bundled scenario or pattern, to run as it was made.
    Exhibit,
    Stamp,
}

/// What a dialog is told.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Input {
    /// By this many rows.
    Move(isize),
    Page {
        down: bool,
    },
    Tab {
        forward: bool,
    },
    /// On a row.
    Click(usize),
    ClickTab(usize),
    /// A row's slider is held at this share of its length, or is let go there.
    Slide {
        row: usize,
        share: f64,
        is_held: bool,
    },
    Nudge {
        up: bool,
    },
    Type(char),
    Backspace,
    ClearText,
    Accept,
    Cancel,
}

impl Input {
    /// Applies typing to a line of text. False if this is other input.
    pub fn edit(self, text: &mut String) -> bool {
        match self {
            Self::Type(symbol) => text.push(symbol),
            Self::Backspace => drop(text.pop()),
            Self::ClearText => text.clear(),
            _ => return false,
        }
        true
    }

    /// Applies a move or a click to the focus of a list.
    pub fn steer(self, focus: &mut usize, rows: usize) {
        let by = match self {
            Self::Move(by) => by,
            Self::Page { down } => 10 * if down { 1 } else { -1 },
            Self::Tab { forward } => {
                if forward {
                    1
                } else {
                    -1
                }
            }
            Self::Click(row) | Self::Slide { row, .. } => return *focus = row.min(rows.max(1) - 1),
            _ => return,
        };
        *focus = focus.saturating_add_signed(by).min(rows.max(1) - 1);
    }
}
