//! The counts that led up to a reopened run, which its file does not hold.

use std::time::{Duration, Instant};

use crate::{model::Census, study::Run};

/// A saved run must open at once, so a past that takes longer than this is done without.
const PATIENCE: Duration = Duration::from_millis(200);
/// Past this many cells, even one tick may take that long.
const MAX_CELLS: usize = 1 << 20;

/// The counts of every tick before the present one.
pub(super) fn earlier_counts(run: &Run) -> Option<Vec<Census>> {
    if run.tick() == 0 || run.scenario().size().cells() > MAX_CELLS {
        return None;
    }
    let deadline = Instant::now() + PATIENCE;
    let mut replay = run.replay().ok()?;
    let counts = (0..run.tick()).map(|_| {
        let counts = replay.simulation().census();
        (Instant::now() < deadline && replay.step().is_ok()).then_some(counts)
    });
    counts.collect()
}
