//! The other courses that a run has taken from its start, and going over to one of them.

use super::{Edits, Run, edit_log::EditLog};
use crate::model::{BranchRecord, Record};

/// All the edits of one course, and how far it was run.
#[derive(Clone)]
pub(crate) struct Branch {
    edits: EditLog,
    pub last_tick: u64,
}

impl Branch {
    pub(super) fn all_of(records: Vec<BranchRecord>, mut log: EditLog) -> Vec<Self> {
        let branch = |BranchRecord { shared, edits, last_tick }| {
            log.truncate(shared);
            edits.into_iter().for_each(|edit| log.push(edit));
            Self { edits: log.clone(), last_tick }
        };
        records.into_iter().map(branch).collect()
    }

    /// Its edits from where it parts with the present course of the run.
    pub fn own_edits(&self, run: &Run) -> Edits<'_> {
        self.edits.since(self.edits.shared_with(&run.history.edits))
    }

    /// The first tick at which it differs from the present course of the run.
    pub fn fork(&self, run: &Run) -> u64 {
        let shared = self.edits.shared_with(&run.history.edits);
        let firsts = [&self.edits, &run.history.edits].map(|it| it.since(shared).iter().next());
        firsts.into_iter().flatten().map(|it| it.tick).min().unwrap_or(self.last_tick)
    }

    /// Whether it goes through every state that the other does.
    fn covers(&self, other: &Self) -> bool {
        let next_edit = || self.edits.since(other.edits.all().len()).iter().next();
        self.edits.begins_with(&other.edits)
            && other.last_tick <= next_edit().map_or(self.last_tick, |it| it.tick)
    }
}

impl Run {
    /// The oldest first.
    pub(crate) fn branches(&self) -> &[Branch] {
        &self.history.branches
    }

    /// The present course, as having been run up to this tick or to its last edit.
    pub(crate) fn course(&self, reached: u64) -> Branch {
        let edits = self.history.edits.clone();
        let last_tick = edits.all().last().map_or(0, |it| it.tick).max(reached);
        Branch { edits, last_tick }
    }

    /// It takes the place of those that it covers.
    pub(crate) fn keep_branch(&mut self, branch: Branch) {
        if !self.branches().iter().any(|it| it.covers(&branch)) {
            self.history.branches.retain(|it| !branch.covers(it));
            self.history.branches.push(branch);
        }
    }

    /// Keeps it only if no branch has its edits, so that many undos in a row leave one branch.
    pub(crate) fn keep_edits_of(&mut self, branch: Branch) {
        if !self.branches().iter().any(|it| it.edits.begins_with(&branch.edits)) {
            self.keep_branch(branch);
        }
    }

    /// Forgets a branch that has become the present course, and gives its last tick.
    pub(crate) fn absorb_branch(&mut self) -> Option<u64> {
        let (edits, count) = (&self.history.edits, self.history.edits.all().len());
        let is_same =
            |it: &mut Branch| it.edits.all().len() == count && it.edits.begins_with(edits);
        self.history.branches.extract_if(.., is_same).map(|it| it.last_tick).max()
    }

    /// Takes a branch's edits for its own, and goes back to a tick that the two courses share.
    pub(crate) fn switch_to(&mut self, branch: &Branch) {
        let (fork, shared) = (branch.fork(self), branch.edits.shared_with(&self.history.edits));
        self.history.cut(fork, shared);
        self.history.edits = branch.edits.clone();
        self.restore(fork.min(self.tick()));
    }

    fn courses(&self) -> impl Iterator<Item = &EditLog> {
        [&self.history.edits].into_iter().chain(self.branches().iter().map(|it| &it.edits))
    }

    /// The edits of all its courses, of which neighbours do not repeat what they share.
    pub(crate) fn all_edits(&self) -> impl Iterator<Item = Edits<'_>> {
        let pairs = self.courses().zip(self.courses().skip(1));
        let others = pairs.map(|(before, it)| it.since(it.shared_with(before)));
        [self.history.edits.all()].into_iter().chain(others)
    }

    /// Whether it has the start of the other, and the edits of each of its courses.
    pub(crate) fn holds_edits_of(&self, other: &Self) -> bool {
        self.scenario() == other.scenario()
            && other.courses().all(|theirs| self.courses().any(|ours| ours.begins_with(theirs)))
    }

    /// What a save holds.
    pub(super) fn record_with_branches(&self) -> Record {
        let record = |(branch, own): (&Branch, Edits)| BranchRecord {
            shared: branch.edits.all().len() - own.len(),
            edits: own.to_vec(),
            last_tick: branch.last_tick,
        };
        let branches = self.branches().iter().zip(self.all_edits().skip(1)).map(record).collect();
        Record { branches, ..self.record() }
    }
}
