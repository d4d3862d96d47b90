//! The intervals have SciPy's quantiles, and hold the truth 95 times in 100.

use super::{Effect, Estimate, Statistics, extinction::Fates};
use crate::random::Key;

const TRIALS: u64 = 4000;

struct Dice(Key, u64);

impl Dice {
    fn unit(&mut self) -> f64 {
        self.1 += 1;
        self.0.unit(self.1)
    }

    fn normal(&mut self) -> f64 {
        (-2.0 * (1.0 - self.unit()).ln()).sqrt() * (std::f64::consts::TAU * self.unit()).cos()
    }
}

/// The share of the trials whose interval holds the `truth` that they give with it.
fn coverage(trial: impl Fn(&mut Dice) -> (Option<Estimate>, f64)) -> f64 {
    let is_covered = |&number: &u64| {
        let (estimate, truth) = trial(&mut Dice(Key(Key(1).draw(number)), 0));
        let [low, high] = estimate.unwrap().interval.unwrap();
        (low..=high).contains(&truth)
    };
    (0..TRIALS).filter(is_covered).count() as f64 / TRIALS as f64
}

/// Three standard errors are 0.01.
#[track_caller]
fn assert_95(coverage: f64) {
    assert!((0.938..0.963).contains(&coverage), "{coverage}");
}

#[test]
fn margins_are_those_of_scipy() {
    // From `scipy.stats.t.ppf(0.975, runs - 1)`.
    let quantiles = [
        (2, 12.706204736),
        (3, 4.302652730),
        (4, 3.182446305),
        (5, 2.776445105),
        (10, 2.262157163),
        (1000, 1.962341461),
        (100_000, 1.959987708),
        (10_000_000, 1.959964222),
    ];
    for (runs, quantile) in quantiles {
        let sample = Statistics::of(runs, 0.0, Some((runs as f64).sqrt()), None);
        let [_, high] = Estimate::of_mean(&sample).unwrap().ends();
        assert!((high / quantile - 1.0).abs() < 1e-8, "{runs}: {high}");
    }
}

#[test]
fn the_intervals_of_means_and_effects_cover_the_truth() {
    for runs in [2, 5, 30] {
        let effect = |dice: &mut Dice, is_paired: bool| {
            let mut effect = Effect::new(is_paired);
            for _ in 0..runs {
                let shared = if is_paired { 10.0 * dice.normal() } else { 0.0 };
                let (treated, control) = (3.0 + 2.0 * dice.normal(), dice.normal());
                effect.add(Some(Some(shared + treated)), Some(Some(shared + control)));
            }
            effect
        };
        assert_95(coverage(|dice| (Estimate::of_mean(&effect(dice, true).treatment), 3.0)));
        assert_95(coverage(|dice| (effect(dice, true).difference(), 3.0)));
        // Welch's is an approximation, and too wide for two runs.
        if runs > 2 {
            assert_95(coverage(|dice| (effect(dice, false).difference(), 3.0)));
        }
    }
}

/// A count of runs is whole, so the coverage swings about 95% from one true share to the next.
#[test]
fn the_intervals_of_shares_cover_the_truth_on_average() {
    for runs in [10, 100] {
        assert_95(coverage(|dice| {
            let truth = dice.unit();
            let count = (0..runs).filter(|_| dice.unit() < truth).count() as f64;
            (Some(Estimate::of_share(count / f64::from(runs), runs.into())), truth)
        }));
    }
}

#[test]
fn the_intervals_of_extinction_cover_the_truth_when_runs_are_censored() {
    assert_95(coverage(|dice| {
        let (mut fates, hazard) = (Fates::default(), 0.01 + 0.06 * dice.unit());
        for _ in 0..60 {
            let [lost, stopped] =
                [hazard, 0.03].map(|it| (dice.unit().ln() / (1.0 - it).ln()) as u64 + 1);
            fates.add(lost.min(stopped), lost <= stopped);
        }
        let step = fates.curve(0).into_iter().rfind(|it| it.tick <= 20);
        (step.map(|it| it.chance), 1.0 - (1.0 - hazard).powi(20))
    }));
}
