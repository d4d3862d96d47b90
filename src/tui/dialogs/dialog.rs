//! What every dialog is given, and what it can ask for.

use std::path::PathBuf;

use ratatui::layout::Size;

use super::sheet::Sheet;
use crate::{
    model::Setting,
    run::Export,
    session::Results,
    tui::{
        action::{Action, Input, Wanted},
        state::State,
    },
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
    StayAndDo(Command),
    Close,
    CloseAndPass,
    CloseAndDo(Command),
}

#[derive(Clone)]
pub(in crate::tui) enum Command {
    Act(Action),
    Load { wanted: Wanted, name: PathBuf, is_bundled: bool },
    Configure(Field, String),
    Save { product: Product, path: PathBuf, may_replace: bool },
    GoTo(String),
}

/// What the settings panel can change.
#[derive(Debug, Clone, PartialEq)]
pub(in crate::tui) enum Field {
    Speed,
    Limit,
    Seed,
    Size,
    Edges,
    Setting(Setting),
}

/// What Save can write.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::tui) enum Product {
    Export(Export),
    Results(Results),
    Picture,
    Scenario,
}

/// A typed path, with `~` for the home folder.
pub(in crate::tui) fn typed_path(text: &str) -> PathBuf {
    match (text.strip_prefix("~/"), dirs::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => text.into(),
    }
}
