//! How far a treatment is from its control.

use super::{Estimate, Statistics, response::Known};

/// Of one response.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Effect {
    pub treatment: Statistics,
    pub control: Statistics,
    /// Seed by seed, where the two have the same seeds.
    differences: Option<Statistics>,
}

impl Effect {
    pub(super) fn new(is_paired: bool) -> Self {
        Self { differences: is_paired.then(Statistics::default), ..Self::default() }
    }

    /// A pair in which either has no value is left out whole.
    pub(super) fn add(&mut self, mut treated: Known, mut control: Known) {
        if let Some(differences) = &mut self.differences {
            let pair = treated.zip(control).map(|it| it.0.zip(it.1));
            let part = |of: fn((f64, f64)) -> f64| pair.map(|it| it.map(of));
            differences.add_known(part(|it| it.0 - it.1));
            (treated, control) = (part(|it| it.0), part(|it| it.1));
        }
        self.treatment.add_known(treated);
        self.control.add_known(control);
    }

    pub fn difference(&self) -> Option<Estimate> {
        match &self.differences {
            Some(differences) => Estimate::of_mean(differences),
            None => Estimate::of_difference(&self.treatment, &self.control),
        }
    }

    /// How many the difference is taken from, if it is paired.
    pub fn pairs(&self) -> Option<u64> {
        self.differences.map(|it| if it.is_incomplete { 0 } else { it.count })
    }
}
