//! What live charts show, apart from how they are drawn.

use std::ops::RangeInclusive;

use crate::{
    model::{Population, Settings, SpeciesId, Trait, columns::Measure},
    run::View,
    session::ChartHistory,
};

/// The next of 1, 2, 5, 10, 20, ... or of their tenths and hundredths.
pub(crate) fn round_step(least: f64) -> f64 {
    rounded_up(least, &[1.0, 2.0, 5.0])
}

/// A round number for the end of an axis, which leaves little of it empty.
pub(crate) fn round_end(least: f64) -> f64 {
    rounded_up(least, &[1.0, 1.2, 1.6, 2.0, 2.4, 3.0, 4.0, 5.0, 6.0, 8.0])
}

fn rounded_up(least: f64, rungs: &[f64]) -> f64 {
    let power = 10f64.powf(least.max(0.01).log10().floor());
    rungs.iter().map(|rung| rung * power).find(|&it| it >= least).unwrap_or(10.0 * power)
}

/// The populations that have been there, or else grass.
pub(crate) fn populations(chart_history: &ChartHistory, settings: &Settings) -> Vec<Population> {
    let seen =
        settings.names.populations().filter(|&it| chart_history.has_seen(Measure::Count(it)));
    let seen: Vec<Population> = seen.collect();
    if seen.is_empty() { vec![Population::Grass] } else { seen }
}

/// Every two of them, those with grass last.
pub(crate) fn pairs(populations: &[Population]) -> Vec<[Population; 2]> {
    let with_later = |(place, &first): (usize, &Population)| {
        populations[place + 1..].iter().map(move |&second| [first, second])
    };
    let mut pairs: Vec<_> = populations.iter().enumerate().flat_map(with_later).collect();
    pairs.sort_by_key(|pair| pair[0] == Population::Grass);
    pairs
}

pub(crate) fn evolving(settings: &Settings) -> Vec<(SpeciesId, Trait)> {
    settings.each_species().flat_map(|(id, it)| it.evolving().map(move |it| (id, it))).collect()
}

/// A stretch of ticks across some columns.
#[derive(Debug, Clone, Copy)]
pub(crate) struct TimeAxis {
    pub first: u64,
    pub span: u64,
}

impl TimeAxis {
    const SHORTEST: u64 = 50;

    /// It grows in steps, so that the lines do not creep. A longer run before is shown only as far
    /// as leaves this one legible.
    pub fn whole(furthest: u64, previous: Option<&ChartHistory>) -> Self {
        let before =
            previous.map_or(0, |it| it.last_tick().min(furthest.saturating_mul(2).max(400)));
        Self { first: 0, span: round_end(furthest.max(before).max(Self::SHORTEST) as f64) as u64 }
    }

    pub fn window(now: u64, span: u64) -> Self {
        Self { first: now.saturating_sub(span), span }
    }

    pub fn ticks_up_to(self, last: u64) -> RangeInclusive<u64> {
        self.first..=last.clamp(self.first, self.first + self.span)
    }

    /// From 0 to 1.
    pub fn share(self, tick: u64) -> f64 {
        (tick - self.first) as f64 / self.span as f64
    }

    pub fn tick_at(self, share: f64) -> u64 {
        self.first + (share * self.span as f64).round() as u64
    }

    /// Round ticks, at most `most` steps apart from end to end.
    pub fn labels(self, most: usize) -> impl Iterator<Item = u64> {
        let step = (round_step(self.span as f64 / most.max(1) as f64) as u64).max(1);
        (self.first.next_multiple_of(step)..=self.first + self.span).step_by(step as usize)
    }
}

/// How an evolving trait is spread among the living.
pub(crate) struct Spread {
    pub counts: Vec<u64>,
    /// The value at the end of the last bin. The first begins at 0.
    pub end: f64,
}

impl Spread {
    pub fn of(state: View, (id, feature): (SpeciesId, Trait), bins: usize) -> Self {
        let values = || state.herd(id).values(feature);
        let usual = state.settings()[id].usual(feature);
        let least_end = if feature == Trait::BirthChance { 0.1 } else { 1.0 };
        let end =
            round_end(values().fold(1.5 * usual, f64::max).max(least_end)).min(feature.greatest());
        let mut counts = vec![0; bins.max(1)];
        let last = counts.len() - 1;
        values().for_each(|value| counts[((value / end * bins as f64) as usize).min(last)] += 1);
        Self { counts, end }
    }
}
