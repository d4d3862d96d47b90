//! Statistics over the runs of one combination.

use super::{Outcome, Statistics};
use crate::model::{Population, columns::Measure};

/// The lists have an item for each of the study's measures.
#[derive(Debug, Clone, Default)]
pub(crate) struct Summary {
    runs: u64,
    pub last: Vec<Statistics>,
    /// Of each run's mean over time.
    pub means: Vec<Statistics>,
    pub(super) extras: Vec<Statistics>,
    survivors: Vec<u64>,
    all_survivors: u64,
}

impl Summary {
    pub(super) fn add(&mut self, outcome: &Outcome, measures: &[Measure]) {
        self.runs += 1;
        add_each(&mut self.last, outcome.last.iter().map(|number| number.0));
        add_each(&mut self.means, outcome.means());
        add_each(&mut self.extras, outcome.extras());
        self.survivors.resize(measures.len(), 0);
        let mut have_all_survived = true;
        for (place, (&measure, last)) in measures.iter().zip(&outcome.last).enumerate() {
            self.survivors[place] += u64::from(last.is_positive());
            let matters = matches!(measure, Measure::Count(it) if it != Population::Zombies);
            have_all_survived &= last.is_positive() || !matters || outcome.absent.contains(&place);
        }
        self.all_survivors += u64::from(have_all_survived);
    }

    /// The share of runs that ended with some of what a measure counts.
    pub fn survived(&self, measure: usize) -> f64 {
        self.survivors[measure] as f64 / self.runs as f64
    }

    /// The share of runs that ended with grass and every species.
    pub fn all_survived(&self) -> f64 {
        self.all_survivors as f64 / self.runs as f64
    }
}

fn add_each(statistics: &mut Vec<Statistics>, values: impl Iterator<Item = Option<f64>>) {
    for (place, value) in values.enumerate() {
        if place == statistics.len() {
            statistics.push(Statistics::default());
        }
        statistics[place].add(value);
    }
}
