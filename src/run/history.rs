//! A run's past: its start, its edits, and key frames that make any tick quick to reach.

use std::sync::Arc;

use super::{Branch, edit_log::EditLog};
use crate::{
    model::{Scenario, Snapshot, TimedEdit},
    sim::Simulation,
};

const FIRST_SPACING: u64 = 8;
/// Freeing thousands of key frames in one tick would hold up the keys.
const MOST_FREED: usize = 64;

#[derive(Clone)]
pub(super) struct History {
    pub start: Scenario,
    pub edits: EditLog,
    /// The other courses that the run has taken, the oldest first.
    pub branches: Vec<Branch>,
    /// In order of tick.
    frames: Vec<KeyFrame>,
    /// Those that were thinned out, and have yet to be freed.
    spent: Vec<KeyFrame>,
    bytes: usize,
    max_bytes: usize,
    spacing: u64,
}

#[derive(Clone)]
struct KeyFrame {
    state: Arc<Snapshot>,
    edits_made: usize,
}

impl History {
    pub fn new(start: Scenario, edits: impl Into<EditLog>) -> Self {
        Self {
            start,
            edits: edits.into(),
            branches: Vec::new(),
            frames: Vec::new(),
            spent: Vec::new(),
            bytes: 0,
            max_bytes: 0,
            spacing: FIRST_SPACING,
        }
    }

    /// With 0, no more key frames are made.
    pub fn set_memory_cap(&mut self, bytes: usize) {
        self.max_bytes = bytes;
    }

    /// Keeps this state if a key frame is due.
    pub fn observe(&mut self, simulation: &Simulation, edits_made: usize) {
        if self.max_bytes > 0 && simulation.tick().is_multiple_of(self.spacing) {
            self.keep(simulation, edits_made);
        }
    }

    /// Keeps this state. Past the cap, frames are kept half as often from then on.
    pub fn keep(&mut self, simulation: &Simulation, edits_made: usize) {
        let Err(place) =
            self.frames.binary_search_by_key(&simulation.tick(), |frame| frame.state.tick)
        else {
            return;
        };
        let state = Arc::new(simulation.snapshot());
        self.bytes += state.bytes();
        self.frames.insert(place, KeyFrame { state, edits_made });
        while self.bytes > self.max_bytes {
            self.spacing = self.spacing.saturating_mul(2);
            let spacing = self.spacing;
            let is_spent =
                |it: &mut KeyFrame| it.state.tick == 0 || !it.state.tick.is_multiple_of(spacing);
            for frame in self.frames.extract_if(.., is_spent) {
                self.bytes -= frame.state.bytes();
                self.spent.push(frame);
            }
        }
        self.spent.truncate(self.spent.len().saturating_sub(MOST_FREED));
    }

    /// Forgets all that came after `tick` and the first `edits_kept` edits. Returns the others.
    pub fn cut(&mut self, tick: u64, edits_kept: usize) -> Vec<TimedEdit> {
        self.retain(|frame| frame.state.tick <= tick && frame.edits_made <= edits_kept);
        let others = self.edits.since(edits_kept).to_vec();
        self.edits.truncate(edits_kept);
        others
    }

    /// Removes the edit at `first` and those joined to it, and puts back what they displaced.
    pub fn take_back(&mut self, first: usize) {
        let mut later = self.cut(self.edits.get(first).tick, first);
        let group = 1 + later[1..].iter().take_while(|edit| edit.joined).count();
        let mut kept: Vec<_> = later.drain(..group).flat_map(|undone| undone.displaced).collect();
        kept.append(&mut later);
        crate::sort::by_key(&mut kept, |edit| edit.tick);
        kept.into_iter().for_each(|edit| self.edits.push(edit));
    }

    pub fn forget_frames(&mut self) {
        self.retain(|_| false);
        self.spent.clear();
        self.spacing = FIRST_SPACING;
    }

    fn retain(&mut self, keep: impl Fn(&KeyFrame) -> bool) {
        self.frames.retain(keep);
        self.bytes = self.frames.iter().map(|frame| frame.state.bytes()).sum();
    }

    fn frame_before(&self, tick: u64) -> Option<&KeyFrame> {
        self.frames[..self.frames.partition_point(|frame| frame.state.tick <= tick)].last()
    }

    /// The latest tick up to `tick` that can be restored without running anything.
    pub fn restorable_tick(&self, tick: u64) -> u64 {
        self.frame_before(tick).map_or(0, |frame| frame.state.tick)
    }

    /// The state at [`Self::restorable_tick`], and how many edits have been made to it.
    pub fn restore(&self, tick: u64) -> (Simulation, usize) {
        match self.frame_before(tick) {
            Some(frame) => (Simulation::resume(Snapshot::clone(&frame.state)), frame.edits_made),
            None => (Simulation::start(&self.start, false), 0),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::{Cell, Edit, Run, Scenario};

    #[test]
    fn thinned_frames_are_freed_a_few_at_a_time() {
        let mut run = Run::new(Scenario::load("blank").unwrap()).unwrap();
        run.keep_key_frames(400 * run.simulation.snapshot().bytes());
        let mut waiting = Vec::new();
        for _ in 0..3400 {
            run.step().unwrap();
            waiting.push(run.history.spent.len());
        }
        waiting.dedup();
        assert_eq!(waiting, [0, 137, 73, 9, 0]);
    }

    #[test]
    fn every_tick_stays_reachable_under_the_cap() {
        const CAP: usize = 100_000;
        let mut run = Run::new(Scenario::load("meadow").unwrap()).unwrap();
        run.keep_key_frames(CAP);
        let mut seen = vec![run.simulation.snapshot()];
        for tick in 1..=500 {
            run.step().unwrap();
            if tick % 64 == 0 {
                run.edit(Edit::PlaceAnimal("wolves".into(), Cell::new(3, 3))).unwrap();
            }
            seen.push(run.simulation.snapshot());
            assert!(run.history.bytes <= CAP);
        }
        assert!(run.history.spacing > 8 && !run.history.frames.is_empty());
        for tick in [499, 0, 256, 255, 500, 128, 1] {
            run.seek(tick).unwrap();
            assert_eq!(run.simulation.snapshot(), seen[tick as usize]);
        }
    }
}
