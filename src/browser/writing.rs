//! What the editor asks.

use super::{Action, Page, Problem, prelude::*};
use crate::session::Slip;

/// A slip or a note, to be marked in the text.
#[derive(Serialize, Tsify)]
pub struct Mark {
    /// The line, counted from 1, with its first character and the one after its last.
    pub place: Option<[usize; 3]>,
    pub problem: Problem,
    pub is_fatal: bool,
}

#[derive(Serialize, Tsify)]
pub struct Suggestion {
    pub word: String,
    pub about: String,
}

impl From<Slip> for Mark {
    fn from(Slip { place, error, is_fatal }: Slip) -> Self {
        let place = place.map(|(line, columns)| [line, columns.start, columns.end]);
        Self { place, problem: error.into(), is_fatal }
    }
}

impl Page {
    /// The scenario as it was written, or else with the present settings.
    pub fn text(&self, as_written: bool) -> Result<String> {
        if as_written { self.session.text() } else { self.session.scenario_text() }
    }

    /// What the editor holds, unless that is the scenario which runs.
    pub fn draft(&self) -> Option<String> {
        self.shelf.draft()
    }

    pub fn marks(&self, text: &str) -> Vec<Mark> {
        self.uploads.begin_reading();
        self.session.slips(text).into_iter().map(Mark::from).collect()
    }

    pub fn suggestions(&self, before: &str, after: &str) -> Vec<Suggestion> {
        let all = self.session.completions(before, after).into_iter();
        all.map(|it| Suggestion { word: it.word, about: it.about }).collect()
    }

    /// Gives the slip that keeps it from running, if there is one.
    pub fn run_text(&mut self, name: String, text: String) -> Option<Mark> {
        let draft = self.shelf.draft();
        self.shelf.set_draft(None);
        let error = self.act(Action::Do(Command::Rewrite { name, text })).err()?;
        self.shelf.set_draft(draft);
        Some(Slip::of(error).into())
    }
}
