//! Statistics over the runs of one combination.

use super::outcome::{MORTAL, Outcome};
use crate::model::Species;

#[derive(Debug, Clone, Default)]
pub(crate) struct Summary {
    last: [Spread; 4],
    means: [Spread; 4],
    survivors: [u64; 4],
    all_survivors: u64,
}

impl Summary {
    pub(super) fn add(&mut self, outcome: &Outcome) {
        for (species, mean) in outcome.means().into_iter().enumerate() {
            self.last[species].add(outcome.last[species] as f64);
            self.means[species].add(mean);
            self.survivors[species] += u64::from(outcome.last[species] > 0);
        }
        self.all_survivors += u64::from(!outcome.last[..MORTAL].contains(&0));
    }

    pub fn mean_at_end(&self, species: Species) -> f64 {
        self.last[species as usize].mean()
    }

    pub fn mean_over_time(&self, species: Species) -> f64 {
        self.means[species as usize].mean()
    }

    /// The mean and deviation of each final count, and then of each run's mean count.
    pub(super) fn spreads(&self) -> impl Iterator<Item = Option<f64>> {
        self.last.iter().chain(&self.means).flat_map(Spread::columns)
    }

    /// The share of runs that ended with some of a species.
    pub fn survived(&self, species: Species) -> f64 {
        self.survivors[species as usize] as f64 / self.last[0].count
    }

    /// The share of runs that ended with grass, sheep and wolves.
    pub fn all_survived(&self) -> f64 {
        self.all_survivors as f64 / self.last[0].count
    }
}

/// A running mean and standard deviation, by Welford's method.
#[derive(Debug, Clone, Copy, Default)]
struct Spread {
    count: f64,
    sum: f64,
    squares: f64,
}

impl Spread {
    fn add(&mut self, value: f64) {
        let before = self.mean();
        (self.count, self.sum) = (self.count + 1.0, self.sum + value);
        self.squares += ((value - before) * (value - self.mean())).max(0.0);
    }

    fn mean(&self) -> f64 {
        self.sum / self.count.max(1.0)
    }

    /// The mean and the sample's deviation, which one run does not have.
    fn columns(&self) -> [Option<f64>; 2] {
        [Some(self.mean()), (self.count > 1.0).then(|| (self.squares / (self.count - 1.0)).sqrt())]
    }
}
