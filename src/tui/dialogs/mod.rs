//! Dialogs. Each describes itself as a [`Sheet`], which one view draws, and answers [`Input`].

mod messages;
mod picker;
mod save;
mod settings;

use std::path::PathBuf;

pub(super) use messages::{Confirm, Notice};
pub(super) use picker::Wanted;
pub(super) use settings::Field;

use super::{App, action::Panel, keys};
use crate::study::Export;

/// The width of most dialogs, and of the text inside them.
const WIDTH: u16 = 80;
const TEXT_WIDTH: u16 = WIDTH - 4;

pub(super) trait Dialog {
    fn sheet(&self, app: &App) -> Sheet;

    fn handle(&mut self, input: Input, app: &App) -> Reply;

    /// Whether the run waits while it is open.
    fn holds_the_run(&self) -> bool {
        true
    }
}

pub(super) fn open(panel: Panel, app: &App) -> Box<dyn Dialog> {
    match panel {
        Panel::Picker(wanted) => Box::new(picker::Picker::new(wanted)),
        Panel::Save => Box::new(save::SaveAs::new(app)),
        Panel::Settings => Box::new(settings::SettingsPanel::new(app)),
        Panel::GoTo => Box::<messages::GoTo>::default(),
        Panel::Help => Notice::titled("Keys", keys::help()),
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Input {
    /// By this many rows.
    Move(isize),
    Click(usize),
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
    pub const PAGE_UP: Self = Self::Move(-10);
    pub const PAGE_DOWN: Self = Self::Move(10);

    /// Applies typing to a line of text. False if this is other input.
    fn edit(self, text: &mut String) -> bool {
        match self {
            Self::Type(symbol) => text.push(symbol),
            Self::Backspace => drop(text.pop()),
            Self::ClearText => text.clear(),
            _ => return false,
        }
        true
    }

    /// Applies a move or a click to the focus of a list.
    fn steer(self, focus: &mut usize, rows: usize) {
        match self {
            Self::Move(by) => *focus = focus.saturating_add_signed(by).min(rows.max(1) - 1),
            Self::Click(row) => *focus = row,
            _ => {}
        }
    }
}

/// "Pass" hands the input on to whatever lies under the dialog.
pub(super) enum Reply {
    Stay,
    StayAndPass,
    StayAndDo(Command),
    Close,
    CloseAndPass,
    CloseAndDo(Command),
}

#[derive(Clone)]
pub(super) enum Command {
    Load { wanted: Wanted, name: PathBuf, is_bundled: bool },
    Configure(Field, String),
    Save { export: Export, path: PathBuf, may_replace: bool },
    GoTo(String),
}

/// What a dialog shows, from top to bottom.
#[derive(Default)]
pub(super) struct Sheet {
    pub title: &'static str,
    pub prompt: Option<Prompt>,
    pub rows: Vec<String>,
    /// The row whose page is shown.
    pub focus: usize,
    pub marks_focus: bool,
    /// Keeps the size steady while typing filters the rows.
    pub min_rows: usize,
    pub footer: Option<String>,
    pub buttons: &'static [(&'static str, Input)],
    pub width: u16,
    pub is_at_side: bool,
}

pub(super) struct Prompt {
    pub label: &'static str,
    pub typed: String,
    /// Shown while nothing is typed.
    pub placeholder: String,
}

/// A typed path, with `~` for the home folder.
fn typed_path(text: &str) -> PathBuf {
    match (text.strip_prefix("~/"), dirs::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => text.into(),
    }
}
