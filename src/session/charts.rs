//! What live charts show, apart from how they are drawn.

use std::ops::RangeInclusive;

use super::{Series, prelude::*};
use crate::{
    explain::events::{Flow, flows},
    model::Trait,
};

/// The length of the chart's window, and of the stretch over which births and deaths are counted.
pub(crate) const WINDOW_TICKS: u64 = 100;
const SHORTEST_AXIS: u64 = 50;

/// The data of the charts of a run, and of the run that it is compared with.
#[derive(Clone, Copy)]
pub struct Charts<'a>(pub(super) &'a LiveRun);

impl<'a> Charts<'a> {
    /// A column of the counts, such as `sheep`, up to the present tick.
    pub fn series(self, name: &str) -> Option<Series<'a>> {
        self.0.history.series(name, self.0.run.tick())
    }

    /// The same of the run before, or of the future that an edit cut off.
    pub fn previous(self, name: &str) -> Option<Series<'a>> {
        let previous = self.0.previous.as_ref()?;
        previous.series(name, previous.last_tick())
    }

    /// The count of a population in this run, and then in the previous one if that has it.
    pub(crate) fn compared(self, population: Population) -> impl Iterator<Item = Series<'a>> {
        let name = self.0.settings().names.of(population);
        self.series(name).into_iter().chain(self.previous(name))
    }

    /// Those that have been there, or else grass.
    pub(crate) fn populations(self) -> Vec<Population> {
        let all = self.0.settings().names.populations();
        let seen: Vec<Population> = all.filter(|&it| self.0.history.has_seen(it)).collect();
        if seen.is_empty() { vec![Population::Grass] } else { seen }
    }

    /// Every two of them, those with grass last.
    pub(crate) fn pairs(self) -> Vec<[Population; 2]> {
        let populations = self.populations();
        let with_later = |(place, &first): (usize, &Population)| {
            populations[place + 1..].iter().map(move |&second| [first, second])
        };
        let mut pairs: Vec<_> = populations.iter().enumerate().flat_map(with_later).collect();
        crate::sort::by_key(&mut pairs, |pair| pair[0] == Population::Grass);
        pairs
    }

    /// After the last pair, the numbers go round to the first again.
    pub(crate) fn pair(self, number: usize) -> Option<[Population; 2]> {
        let pairs = self.pairs();
        Some(pairs[number.checked_rem(pairs.len())?])
    }

    pub(crate) fn evolving(self) -> Vec<(SpeciesId, Trait)> {
        let species = self.0.settings().each_species();
        species.flat_map(|(id, it)| it.evolving().map(move |feature| (id, feature))).collect()
    }

    /// For the whole run it grows in steps, so that the lines do not creep. A longer previous run
    /// is shown only as far as leaves this one legible.
    pub(crate) fn time_axis(self, is_window: bool) -> TimeAxis {
        if is_window {
            let first = self.0.run.tick().saturating_sub(WINDOW_TICKS);
            return TimeAxis { first, span: WINDOW_TICKS };
        }
        let furthest = self.0.furthest();
        let before = self.0.previous.as_ref().map_or(0, |it| it.last_tick());
        let last = furthest.max(before.min(furthest.saturating_mul(2).max(400)));
        TimeAxis { first: 0, span: round_end(last.max(SHORTEST_AXIS) as f64) as u64 }
    }

    /// Births and deaths by cause in the last ticks, and how many ticks that is.
    pub(crate) fn flows(self) -> (Vec<(Population, Vec<Flow>)>, u64) {
        let (now, tick) = (self.0.run.view().events(), self.0.run.tick());
        let none = EventTotals::none(now.species.len());
        let earlier = self.0.history.events_from(tick.saturating_sub(WINDOW_TICKS));
        let (since, earlier) =
            earlier.filter(|it| tick > WINDOW_TICKS && it.0 < tick).unwrap_or((0, &none));
        let living = self.populations().into_iter().filter(|&it| it != Population::Grass);
        (living.map(|it| (it, flows(it, earlier, &now))).collect(), tick - since)
    }
}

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

/// A stretch of ticks across some columns.
#[derive(Debug, Clone, Copy)]
pub(crate) struct TimeAxis {
    first: u64,
    span: u64,
}

impl TimeAxis {
    pub fn ticks(self) -> RangeInclusive<u64> {
        self.first..=self.first + self.span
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
    pub fn of(view: View, (id, feature): (SpeciesId, Trait), bins: usize) -> Self {
        let values = || view.herd(id).values(feature);
        let usual = view.settings()[id].usual(feature);
        let least_end = if feature == Trait::BirthChance { 0.1 } else { 1.0 };
        let end =
            round_end(values().fold(1.5 * usual, f64::max).max(least_end)).min(feature.greatest());
        let mut counts = vec![0; bins.max(1)];
        let last = counts.len() - 1;
        values().for_each(|value| counts[((value / end * bins as f64) as usize).min(last)] += 1);
        Self { counts, end }
    }
}
