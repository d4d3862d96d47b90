//! Going through a run's past again, on any thread.

use super::{Run, history::History};
use crate::{
    error::Result,
    model::{Scenario, Stamped},
};

/// The start and the edits that led up to some tick.
pub(crate) struct Recording {
    start: Scenario,
    edits: Vec<Stamped>,
    last_tick: u64,
}

impl Recording {
    pub fn of(run: &Run) -> Self {
        let (start, edits) = (run.scenario().clone(), run.edits_made().to_vec());
        Self { start, edits, last_tick: run.tick() }
    }

    pub fn start(&self) -> &Scenario {
        &self.start
    }

    pub fn last_tick(&self) -> u64 {
        self.last_tick
    }

    /// Calls `observe` at every tick from 0 to the last, each after its edits, until it fails.
    pub fn play(&self, mut observe: impl FnMut(&Run) -> Result<()>) -> Result<Run> {
        let mut run = Run::from_history(History::new(self.start.clone(), self.edits.clone()), 0)?;
        observe(&run)?;
        while run.tick() < self.last_tick {
            // A run that stopped at the limit on agents fails in its last tick again.
            run.step()
                .or_else(|error| (run.tick() == self.last_tick).then_some(()).ok_or(error))?;
            observe(&run)?;
        }
        Ok(run)
    }
}
