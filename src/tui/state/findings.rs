//! What the status says has become of the run: that it has settled, or that a species is gone.

use std::thread::{self, JoinHandle};

use crate::{
    run::{Run, Settled, SettlingWatch},
    session::ChartHistory,
};

#[derive(Default)]
pub(super) struct Findings {
    watch: SettlingWatch,
    /// Confirming runs the history again, which must not hold up the keys.
    confirming: Option<JoinHandle<Option<Settled>>>,
    /// The calm stretch that `confirming` or `settled` is about. `None` once an edit has voided it.
    calm_since: Option<u64>,
    settled: Option<Settled>,
}

impl Findings {
    pub fn watch_for_settling(&mut self, run: &Run) {
        if self.confirming.is_some() || self.settled_in(run).is_some() {
            return;
        }
        if let Some(repeat) = self.watch.observe(run) {
            (self.calm_since, self.settled) = (Some(run.view().calm_since()), None);
            self.confirming = Some(thread::spawn(|| repeat.finish().ok().flatten()));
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

    /// The history has changed.
    pub fn void(&mut self) {
        (self.watch, self.calm_since) = (SettlingWatch::default(), None);
    }

    fn settled_in(&self, run: &Run) -> Option<Settled> {
        self.settled.filter(|_| self.calm_since == Some(run.view().calm_since()))
    }

    /// Ticks are written `t=12`, since `tick 12` on screen always means the present one.
    pub fn describe(&self, run: &Run, chart_history: &ChartHistory) -> Option<String> {
        if let Some(settled) = self.settled_in(run).filter(|settled| settled.since <= run.tick()) {
            let has_never_lived = settled.is_empty && settled.since == 0;
            return Some(if has_never_lived { "empty".to_owned() } else { settled.describe("t=") });
        }
        let (population, tick) = chart_history.last_extinction(run.view())?;
        Some(format!("{} extinct at t={tick}", run.scenario().settings.names.of(population)))
    }
}
