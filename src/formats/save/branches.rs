//! The stored form of a run's other branches.

use serde::{Deserialize, Serialize};

use super::{
    edits::StoredEdit,
    validation::{MAX_COUNTER, check_edit, ensure},
};
use crate::{
    formats::prelude::*,
    model::{BranchRecord, Record, SavedRun},
};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredBranch {
    shared: usize,
    edits: Vec<StoredEdit>,
    last_tick: u64,
}

pub(super) fn pack(record: &Record) -> Vec<StoredBranch> {
    let stored = |branch: &BranchRecord| StoredBranch {
        shared: branch.shared,
        edits: branch.edits.iter().map(|it| StoredEdit::of(it, &record.start)).collect(),
        last_tick: branch.last_tick,
    };
    record.branches.iter().map(stored).collect()
}

/// Checks them, and adds them to their run.
pub(super) fn unpack(branches: Vec<StoredBranch>, mut saved: SavedRun) -> Result<SavedRun> {
    let SavedRun::Whole(record) = &mut saved else {
        return ensure(branches.is_empty(), "it cannot have branches").map(|()| saved);
    };
    let mut ticks: Vec<u64> = record.edits.iter().map(|it| it.tick).collect();
    for StoredBranch { shared, edits, last_tick } in branches {
        let edits = edits.into_iter().map(|it| it.unpack(record.start.size()));
        let edits = edits.collect::<Result<Vec<_>>>()?;
        edits.iter().try_for_each(|it| check_edit(&it.edit, &record.start))?;
        ensure(shared <= ticks.len(), "a branch shares edits that are not there")?;
        ticks.truncate(shared);
        ticks.extend(edits.iter().map(|it| it.tick));
        let own = ticks[shared.saturating_sub(1)..].iter();
        ensure(own.chain([&last_tick, &MAX_COUNTER]).is_sorted(), "a branch is out of order")?;
        record.branches.push(BranchRecord { shared, edits, last_tick });
    }
    Ok(saved)
}
