//! Going through a run's past again, a tick at a time.

use super::{Run, history::History};
use crate::error::{Cause, Result};

/// A second run that begins at tick 0 and ends where the first one stands.
pub(crate) struct Replay {
    pub(super) run: Run,
    last_tick: u64,
}

impl Replay {
    pub fn of(run: &Run) -> Self {
        let mut edits = run.history.edits.clone();
        edits.truncate(run.edits_made);
        let mut replay = Self::up_to(run.tick(), History::new(run.scenario().clone(), edits));
        replay.run.notebook = run.notebook.clone();
        replay
    }

    pub(super) fn up_to(last_tick: u64, history: History) -> Self {
        Self { run: Run::restored(history, 0), last_tick }
    }

    /// After the edits of the tick that it has reached.
    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn last_tick(&self) -> u64 {
        self.last_tick
    }

    /// Runs one tick. False if there was none left.
    pub fn step(&mut self) -> Result<bool> {
        if self.run.tick() == self.last_tick {
            return Ok(false);
        }
        match self.run.step() {
            // A run that stopped at the limit on animals fails in its last tick again.
            Err(error) if error.cause() == Cause::Limit && self.run.tick() == self.last_tick => {
                Ok(true)
            }
            stepped => stepped.map(|()| true),
        }
    }

    /// Calls `observe` at every tick from the present one to the last, until it fails.
    pub fn play(mut self, mut observe: impl FnMut(&Run) -> Result<()>) -> Result<Run> {
        observe(&self.run)?;
        while self.step()? {
            observe(&self.run)?;
        }
        Ok(self.run)
    }
}
