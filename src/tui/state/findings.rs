//! What the status says has become of the run: that it has settled, or that a species is gone.

use std::thread::{self, JoinHandle};

use crate::{
    model::{Counts, Species},
    study::{Run, Settled, Watch},
};

#[derive(Default)]
pub(super) struct Findings {
    watch: Watch,
    /// Confirming runs the history again, which must not hold up the keys.
    confirming: Option<JoinHandle<Option<Settled>>>,
    /// The calm stretch that `confirming` or `settled` is about. `None` once an edit has voided it.
    calm_since: Option<u64>,
    settled: Option<Settled>,
    extinctions: [Option<u64>; 4],
}

impl Findings {
    pub fn note_extinctions(&mut self, tick: u64, before: Counts, now: Counts) {
        for species in now.gone_since(before) {
            self.extinctions[species as usize] = Some(tick);
        }
    }

    pub fn watch_for_settling(&mut self, run: &Run) {
        if self.confirming.is_some() || self.settled_in(run).is_some() {
            return;
        }
        if let Some(suspicion) = self.watch.observe(run) {
            (self.calm_since, self.settled) = (Some(run.simulation().calm_since()), None);
            self.confirming = Some(thread::spawn(|| suspicion.confirm().ok().flatten()));
        }
    }

    pub fn is_confirming(&self) -> bool {
        self.confirming.is_some()
    }

    /// True if there is news.
    pub fn collect(&mut self) -> bool {
        let Some(thread) = self.confirming.take_if(|thread| thread.is_finished()) else {
            return false;
        };
        self.settled = thread.join().ok().flatten();
        true
    }

    /// The history has changed from `tick` on.
    pub fn void_from(&mut self, tick: u64) {
        (self.watch, self.calm_since) = (Watch::default(), None);
        self.extinctions = self.extinctions.map(|gone| gone.filter(|&gone| gone < tick));
    }

    fn settled_in(&self, run: &Run) -> Option<Settled> {
        self.settled.filter(|_| self.calm_since == Some(run.simulation().calm_since()))
    }

    /// Ticks are written `t=12`, since `tick 12` on screen always means the present one.
    pub fn describe(&self, run: &Run, now: Counts) -> Option<String> {
        if let Some(settled) = self.settled_in(run).filter(|settled| settled.since <= run.tick()) {
            return Some(settled.describe("t="));
        }
        let gone = Species::ALL.into_iter().filter(|&species| now.of(species) == 0);
        let dated =
            gone.filter_map(|species| Some((self.extinctions[species as usize]?, species.name())));
        let (tick, name) = dated.filter(|&(tick, _)| tick <= run.tick()).max()?;
        Some(format!("{name} extinct at t={tick}"))
    }
}
