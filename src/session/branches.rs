//! Listing a run's other branches, and returning to one.

use std::collections::BTreeMap;

use super::prelude::*;
use crate::{error::printable, explain::words::counted, run::Edits};

/// A course that the run once took: a future that an edit left, or edits that were undone.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct BranchSummary {
    /// The tick at which it parts from the present course.
    pub fork: u64,
    /// How far it was run.
    pub last_tick: u64,
    /// How many edits it has from there on.
    pub edits: usize,
    /// Those in words, such as `2 edits: grass, wolves`.
    pub about: String,
}

impl Session {
    /// The latest first.
    pub fn branches(&self) -> Vec<BranchSummary> {
        let run = self.run();
        let summaries = run.branches().iter().rev().map(|branch| {
            let (own, fork) = (branch.own_edits(run), branch.fork(run));
            let last_tick = branch.last_tick.max(fork);
            BranchSummary { fork, last_tick, edits: own.len(), about: in_words(&own) }
        });
        summaries.collect()
    }

    /// Whether [`Command::Redo`](super::Command::Redo) has anything to bring back.
    pub fn can_redo(&self) -> bool {
        !self.live.undone.is_empty() || !self.undone_runs.is_empty()
    }

    pub(super) fn switch_branch(&mut self, place: usize) -> Result<()> {
        let branch = self.run().branches().iter().rev().nth(place).cloned();
        let mut branch = branch.ok_or_else(|| Error::new("this run has no such branch"))?;
        let fork = branch.fork(self.run());
        branch.last_tick = branch.last_tick.max(fork);
        self.pace.pause();
        self.live.switch_to(&branch);
        self.undone_runs.clear();
        let text = format!("Now on the branch from t={fork}. The one that you left is kept.");
        self.advise(text, Tip::Branches);
        Ok(())
    }
}

fn in_words(edits: &Edits) -> String {
    let (mut drawn, mut settings) = (Vec::new(), BTreeMap::new());
    for made in edits.iter() {
        match &made.edit {
            Edit::Set(key, value) => drop(settings.insert(key, value)),
            edit if !drawn.contains(&subject(edit)) => drawn.push(subject(edit)),
            _ => {}
        }
    }
    let settings = settings.into_iter().map(|(key, value)| format!("{key} = {value}"));
    let parts: Vec<String> = drawn.into_iter().map(str::to_owned).chain(settings).collect();
    match edits.len() {
        0 => "no further edits".to_owned(),
        count => printable(&format!("{}: {}", counted(count as u64, "edit"), parts.join(", "))),
    }
}

fn subject(edit: &Edit) -> &str {
    match edit {
        Edit::PlaceAnimal(name, _) | Edit::PlaceAnimals(name, _) | Edit::Scatter(name, _) => name,
        Edit::Set(name, _) | Edit::SetLayer(name, _) => name,
        Edit::PlaceZombie(_) => "zombies",
        Edit::Plant(_) | Edit::SetGrass(_) => "grass",
        Edit::Stamp(_) => "stamps",
        Edit::Erase(_) | Edit::Clear(..) | Edit::Mow(_) | Edit::Remove(_) => "erasing",
        Edit::Update(_) => "changed animals",
        Edit::Reseed(_) => "a new seed",
    }
}
