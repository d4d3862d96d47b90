//! All that a user can ask for, by key or by mouse.

use std::path::PathBuf;

use crossterm::event::KeyEvent;
use ratatui::layout::Position;

use super::state::Chart;
use crate::{
    grid::Cell,
    session::{Command, Product, Session, Tool, Wanted},
};

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Action {
    /// What these two mean depends on whether a dialog is open.
    Key(KeyEvent),
    Paste(String),
    Dialog(Input<'static>),
    Do(Command),
    /// To a tick as it was typed.
    GoTo(String),
    /// It asks before it replaces another file.
    Save(Product, PathBuf),
    Overwrite(Product, PathBuf),
    /// The slider at this place under the field is held at a share of its length, or is let go there.
    Slide {
        slider: usize,
        share: f64,
        is_held: bool,
    },
    Point(Point),
    Look(Look),
    Arrange(Arrange),
    Show(Panel),
    /// Does this only if the answer to the question is yes.
    Ask(String, Command),
    /// Out of whatever is going on, to the plain screen and the usual tool.
    Escape,
    Redraw,
    Suspend,
    Quit,
}

impl Action {
    /// Whether the scenario has what it is about. If not, it is not offered.
    pub fn suits(&self, session: &Session) -> bool {
        let names = &session.run().view().settings().names;
        match self {
            Self::Do(Command::NextLayer) => session.has_other_layers(),
            Self::Do(Command::Choose(Tool::Zombie | Tool::Grass | Tool::Stamp))
            | Self::Do(Command::Cut | Command::AdoptRule)
            | Self::Do(Command::Copy | Command::TurnStamp | Command::FlipStamp)
            | Self::Show(Panel::Picker(Wanted::World | Wanted::Rules | Wanted::Stamp)) => {
                !names.lacks_grass
            }
            Self::Do(Command::Choose(Tool::Follow)) | Self::Show(Panel::Picker(Wanted::Agents)) => {
                names.populations().next().is_some()
            }
            _ => true,
        }
    }
}

/// Using the tool, with the mouse or the cursor.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Point {
    Press(Cell),
    /// `None` while the pointer is off the field.
    Drag(Option<Cell>),
    MoveCursor(i32, i32),
    AtCursor,
    PenUpOrDown,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Look {
    Hover(Position),
    /// These keep still the pointer's place, or else the cursor or the middle.
    ZoomIn(Option<Position>),
    ZoomOut(Option<Position>),
    Fit,
    FitLiving,
    /// By quarters of the view.
    Pan(i32, i32),
    /// By characters.
    Slide(i32, i32),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Arrange {
    AllPanes,
    ChartPane,
    SidePanel,
    Chart(Chart),
    NextChart,
    NextSubject,
    Subject(usize),
    WindowOrWhole,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Panel {
    Picker(Wanted),
    Save,
    Settings,
    Rules,
    Branches,
    Comparison,
    Notebook,
    GoTo,
    Menu,
    /// The menu's part on them.
    Tools,
}

/// What a dialog is told.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Input<'a> {
    /// By this many rows.
    Move(isize),
    /// Down for 1, and up for -1.
    Page(isize),
    /// Forward for 1, and back for -1.
    Tab(isize),
    /// On a row.
    Click(usize),
    /// On a row of text that is being written, in this column.
    ClickText(usize, u16),
    ClickTab(usize),
    /// A row's slider is held at this share of its length, or is let go there.
    Slide {
        row: usize,
        share: f64,
        is_held: bool,
    },
    /// Up for true.
    Nudge(bool),
    /// A word to the right for true, or to the left.
    Word(bool),
    Type(char),
    /// It is never taken for keys. It is one line, unless the dialog edits text.
    Paste(&'a str),
    Backspace,
    Delete,
    DeleteWord,
    ClearText,
    Accept,
    /// Closes the settings, with what has been typed there.
    Close,
    Cancel,
}

impl Input<'_> {
    /// Applies typing to a line of text. False if this is other input.
    pub fn edit(self, text: &mut String) -> bool {
        match self {
            Self::Type(symbol) => text.push(symbol),
            Self::Paste(line) => text.push_str(line),
            Self::Backspace => drop(text.pop()),
            Self::ClearText => text.clear(),
            _ => return false,
        }
        true
    }

    /// Applies a move or a click to the focus of a list.
    pub fn steer(self, focus: &mut usize, rows: usize) {
        let wanted = match self {
            Self::Move(by) | Self::Tab(by) => focus.saturating_add_signed(by),
            Self::Page(by) => focus.saturating_add_signed(10 * by),
            Self::Click(row) | Self::Slide { row, .. } => row,
            _ => return,
        };
        *focus = wanted.min(rows.saturating_sub(1));
    }
}
