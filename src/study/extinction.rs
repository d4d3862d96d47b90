//! The chance of extinction by each tick, as Kaplan and Meier estimate it.

use std::collections::BTreeMap;

use super::Estimate;

/// For each tick at which any did, how many runs lost a population, and how many were last seen with it.
#[derive(Default, Clone)]
pub(super) struct Fates(BTreeMap<u64, (u64, u64)>);

/// A step of the curve, which holds until the next.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Risk {
    pub tick: u64,
    /// The runs that came to this tick with any.
    pub at_risk: u64,
    pub extinctions: u64,
    pub censored: u64,
    pub chance: Estimate,
}

impl Fates {
    pub fn add(&mut self, tick: u64, is_extinct: bool) {
        let (extinctions, censored) = self.0.entry(tick).or_default();
        *(if is_extinct { extinctions } else { censored }) += 1;
    }

    /// From the `first` tick on. It is empty for a population that no run ever had.
    ///
    /// The interval is Wilson's, for as many runs as would give Greenwood's variance. So without
    /// censoring it is that of a plain share.
    pub fn curve(mut self, first: u64) -> Vec<Risk> {
        let runs: u64 = self.0.values().map(|it| it.0 + it.1).sum();
        if self.0.entry(first).or_default().0 == runs {
            return Vec::new();
        }
        // Each censored run hands its weight on to those that remain.
        let (mut at_risk, mut weight, mut lost, mut greenwood) = (runs, 1.0, 0.0, 0.0);
        let step = |(tick, (extinctions, censored)): (u64, (u64, u64))| {
            let (before, after) = (at_risk as f64, (at_risk - extinctions) as f64);
            lost += weight * extinctions as f64;
            greenwood += extinctions as f64 / (before * after);
            let share = if after == 0.0 { 1.0 } else { lost / runs as f64 };
            let trials = match weight == 1.0 || share == 0.0 || share == 1.0 {
                true => runs as f64 / weight,
                false => share / ((1.0 - share) * greenwood),
            };
            let chance = Estimate::of_share(share, trials);
            let risk = Risk { tick, at_risk, extinctions, censored, chance };
            at_risk -= extinctions + censored;
            weight *= after / at_risk as f64;
            risk
        };
        self.0.into_iter().map(step).collect()
    }
}
