//! What a sweep is to run.

use super::Axis;
use crate::{
    error::{Error, Result},
    model::Scenario,
    sim::derived_seed,
    study::Plan,
};

const MAX_RUNS: usize = 10_000_000;

/// Runs are numbered replicate by replicate, so that adding replicates renumbers none.
#[derive(Debug, Clone)]
pub(crate) struct Study {
    /// Its seed is the one from which the runs' seeds are derived.
    pub start: Scenario,
    pub axes: Vec<Axis>,
    pub plan: Plan,
    pub keeps_series: bool,
    pub replicates: usize,
}

impl Study {
    /// Finds, before the first run, all that would make a run fail to start.
    pub fn check(&self) -> Result<()> {
        for (place, axis) in self.axes.iter().enumerate() {
            if self.axes[..place].iter().any(|earlier| earlier.key == axis.key) {
                return Err(Error::new(format!("{} is varied twice", axis.key))
                    .help("give all its values to one --vary"));
            }
        }
        let runs = self
            .axes
            .iter()
            .try_fold(self.replicates, |runs, axis| runs.checked_mul(axis.values.len()));
        if runs.is_none_or(|runs| runs > MAX_RUNS) {
            return Err(Error::new("this sweep is over the limit of 10 million runs")
                .help("give fewer values, or lower --runs"));
        }
        (0..self.combinations()).try_for_each(|run| self.scenario(run)?.check_limits())
    }

    pub fn combinations(&self) -> usize {
        self.axes.iter().map(|axis| axis.values.len()).product()
    }

    pub fn runs(&self) -> usize {
        self.combinations() * self.replicates
    }

    /// The runs of one combination.
    pub(super) fn runs_of(&self, combination: usize) -> impl Iterator<Item = usize> {
        (combination..self.runs()).step_by(self.combinations())
    }

    /// A run's value on each axis. The last axis changes fastest.
    pub(super) fn values(&self, run: usize) -> impl Iterator<Item = &str> {
        self.axes.iter().scan(self.combinations(), move |block, axis| {
            *block /= axis.values.len();
            Some(axis.values[run / *block % axis.values.len()].as_str())
        })
    }

    /// Every combination uses the same seeds, so that differences come from the settings.
    pub(super) fn seed(&self, run: usize) -> u64 {
        derived_seed(self.start.seed, (run / self.combinations()) as u64)
    }

    pub(super) fn scenario(&self, run: usize) -> Result<Scenario> {
        let start = self.start.clone().with_seed(self.seed(run));
        let mut varied = self.axes.iter().zip(self.values(run));
        varied.try_fold(start, |scenario, (axis, value)| scenario.with_setting(axis.key, value))
    }
}
