//! Choosing another branch of the run.

use super::*;
use crate::session::BranchSummary;

const ABOUT: &str = "An edit in the past starts a branch, and so does an undo. The one that you \
                     leave is kept here, and a saved run holds them all.";

pub(super) struct Branches {
    branches: Vec<BranchSummary>,
    focus: usize,
}

impl Branches {
    pub fn new(state: &State) -> Self {
        Self { branches: state.session.branches(), focus: 0 }
    }
}

impl Dialog for Branches {
    fn sheet(&self, state: &State, _: Rect) -> Sheet {
        let row = |it: &BranchSummary| {
            Row::pair(state.theme, format!("t={} to t={}", it.fork, it.last_tick), &it.about)
        };
        let sheet = match self.branches.is_empty() {
            true => Sheet {
                rows: vec![Row::text(Style::new(), "This run has no other branch yet.")],
                ..Sheet::new("Branches", &[("Close", Input::Cancel)])
            },
            false => Sheet {
                rows: self.branches.iter().map(row).collect(),
                focus: Some(self.focus),
                ..Sheet::new(
                    "Branches, the latest first",
                    &[("Go there", Input::Accept), ("Cancel", Input::Cancel)],
                )
            },
        };
        Sheet { footer: vec![ABOUT.into()], footer_rows: 2, ..sheet }
    }

    fn handle(&mut self, input: Input, _: &State, _: Rect) -> Reply {
        input.steer(&mut self.focus, self.branches.len());
        match input {
            Input::Accept | Input::Click(_) if !self.branches.is_empty() => {
                Reply::CloseAndDo(Action::Do(Command::Branch(self.focus)))
            }
            Input::Accept | Input::Cancel => Reply::Close,
            Input::Type(_) => Reply::CloseAndPass,
            _ => Reply::Stay,
        }
    }
}
