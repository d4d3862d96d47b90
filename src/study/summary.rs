//! Statistics over the runs of one combination.

use super::outcome::Outcome;
use crate::model::{Population, columns::Measure};

/// The lists have an item for each of the study's measures.
#[derive(Debug, Clone, Default)]
pub(crate) struct Summary {
    runs: u64,
    pub last: Vec<Spread>,
    /// Of each run's mean over time.
    pub means: Vec<Spread>,
    pub(super) extras: Vec<Spread>,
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

fn add_each(spreads: &mut Vec<Spread>, values: impl Iterator<Item = Option<f64>>) {
    for (place, value) in values.enumerate() {
        if place == spreads.len() {
            spreads.push(Spread::default());
        }
        spreads[place].add(value);
    }
}

/// A running mean and standard deviation, by Welford's method.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Spread {
    pub(super) count: u64,
    pub(super) sum: f64,
    squares: f64,
    extremes: Option<(f64, f64)>,
}

impl Spread {
    /// A missing value is left out.
    pub(super) fn add(&mut self, value: Option<f64>) {
        let Some(value) = value else { return };
        let before = self.mean().unwrap_or(0.0);
        (self.count, self.sum) = (self.count + 1, self.sum + value);
        self.squares += ((value - before) * (value - self.sum / self.count as f64)).max(0.0);
        let (least, greatest) = self.extremes.unwrap_or((value, value));
        self.extremes = Some((least.min(value), greatest.max(value)));
    }

    pub fn mean(&self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / self.count as f64)
    }

    /// That of a sample, which one value does not have.
    pub fn deviation(&self) -> Option<f64> {
        (self.count > 1).then(|| (self.squares / (self.count - 1) as f64).sqrt())
    }

    pub fn least(&self) -> Option<f64> {
        self.extremes.map(|extremes| extremes.0)
    }

    pub fn greatest(&self) -> Option<f64> {
        self.extremes.map(|extremes| extremes.1)
    }
}
