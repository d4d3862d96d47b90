//! What is told of an autosaved run, and which of them may go.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::prelude::*;
use crate::{error::printable, explain::words::counted};

/// A run with more edits than this is never removed.
const FEW_EDITS: usize = 3;
/// A longer value is a formula or a list that took some thought.
const SHORT_VALUE: usize = 12;
const MOST_TRIVIAL: usize = 10;
/// So many kept runs at most are opened to see whether a new one replaces them.
const MOST_OPENED: usize = 3;

/// A run that was kept because its edits were not saved.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct KeptRun {
    scenario: String,
    seed: u64,
    tick: u64,
    edits: usize,
    is_trivial: bool,
    /// Whether it has compared runs or answers.
    has_notebook: bool,
}

impl KeptRun {
    /// It counts the edits of all branches.
    pub fn of(run: &Run) -> Self {
        let is_slight = |edit: &Edit| match edit {
            Edit::Set(_, value) => value.len() <= SHORT_VALUE,
            Edit::Plant(_) | Edit::Erase(_) | Edit::Clear(..) | Edit::Reseed(_) => true,
            Edit::PlaceAnimal(..) | Edit::PlaceZombie(_) => true,
            Edit::Mow(cells) => cells.len() == 1,
            _ => false,
        };
        let edits = run.all_edits().map(|it| it.len()).sum();
        let is_trivial =
            edits <= FEW_EDITS && run.all_edits().flatten().all(|it| is_slight(&it.edit));
        let (scenario, seed) = (run.scenario().name.clone(), run.scenario().seed());
        Self {
            scenario,
            seed,
            tick: run.tick(),
            edits,
            is_trivial,
            has_notebook: !run.notebook.is_empty(),
        }
    }

    /// So that it stays however few its edits are.
    #[cfg(feature = "browser")]
    pub(crate) fn for_good(self) -> Self {
        Self { is_trivial: false, ..self }
    }

    /// Such as `blank at t=40, 212 edits, kept 5 minutes ago`.
    pub fn describe(&self, age: Duration) -> String {
        let units = [("day", 86_400), ("hour", 3600), ("minute", 60)];
        let when = match units.into_iter().find(|unit| age.as_secs() >= unit.1) {
            Some((unit, seconds)) => counted(age.as_secs() / seconds, unit) + " ago",
            None => "just now".to_owned(),
        };
        let (name, edits) = (printable(&self.scenario), counted(self.edits as u64, "edit"));
        let notebook = if self.has_notebook { " and answers or compared runs" } else { "" };
        format!("{name} at t={}, {edits}{notebook}, kept {when}", self.tick)
    }

    /// The places of those that may go once `new` is kept: earlier states of it, and trivial runs
    /// but for the latest. `kept` has the latest first, with `None` for any that cannot be read.
    pub fn surplus(
        new: &Run,
        kept: &[Option<Self>],
        open: impl Fn(usize) -> Option<Run>,
    ) -> Vec<usize> {
        let ours = Self::of(new);
        let kept = kept.iter().enumerate().filter_map(|(place, it)| Some((place, it.as_ref()?)));
        let alike =
            kept.clone().filter(|(_, it)| (&it.scenario, it.seed) == (&ours.scenario, ours.seed));
        let open_if_held = |place| open(place).filter(|old| new.notebook.holds(&old.notebook));
        let is_held =
            |&place: &usize| open_if_held(place).is_some_and(|old| new.holds_edits_of(&old));
        let mut surplus: Vec<_> = alike.take(MOST_OPENED).map(|it| it.0).filter(is_held).collect();
        let trivial = kept.filter(|(place, it)| it.is_trivial && !surplus.contains(place));
        let room = MOST_TRIVIAL - usize::from(ours.is_trivial);
        let (noted, plain): (Vec<_>, Vec<_>) = trivial.skip(room).partition(|it| it.1.has_notebook);
        let noted = noted.into_iter().take(MOST_OPENED).filter(|it| open_if_held(it.0).is_some());
        surplus.extend(plain.into_iter().chain(noted).map(|it| it.0));
        surplus
    }
}
