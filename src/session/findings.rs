//! Finding out, a step at a time, that a run has settled for good.

use std::ops::ControlFlow;

use super::prelude::*;
use crate::run::{Confirmation, Settled, SettlingWatch};

#[derive(Default)]
pub(super) struct Findings {
    watch: SettlingWatch,
    pub confirming: Option<Confirmation>,
    /// The start of the calm stretch that `confirming` or `settled` is about.
    calm_since: u64,
    settled: Option<Settled>,
}

impl Findings {
    /// To be called at every tick.
    pub fn observe(&mut self, run: &Run) {
        if self.confirming.is_none() && self.settled_in(run).is_none() {
            self.confirming = self.watch.observe(run);
            if self.confirming.is_some() {
                (self.calm_since, self.settled) = (run.view().calm_since(), None);
            }
        }
    }

    /// Takes one step of the check of a likely cycle. True once that has ended.
    pub fn confirm(&mut self) -> Result<bool> {
        let Some(mut confirmation) = self.confirming.take() else { return Ok(false) };
        match confirmation.step()? {
            ControlFlow::Continue(()) => self.confirming = Some(confirmation),
            ControlFlow::Break(settled) => self.settled = settled,
        }
        Ok(self.confirming.is_none())
    }

    pub fn settled_in(&self, run: &Run) -> Option<Settled> {
        self.settled.filter(|_| self.calm_since == run.view().calm_since())
    }
}
