//! What live charts show, apart from how they are drawn.

use std::{collections::BTreeSet, iter::successors, ops::RangeInclusive};

use super::{Ends, Series, prelude::*};
use crate::{
    explain::events::{Flow, flows},
    model::{Quantity, Trait},
    render::related,
};

/// The length of the chart's window, and of the stretch over which births and deaths are counted.
pub(crate) const WINDOW_TICKS: u64 = 100;
const SHORTEST_AXIS: u64 = 50;
/// A line would be flattened on the axis of one whose peak is more than so many times its own.
const WIDEST_RATIO: f64 = 3.0;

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

    /// A column in this run, and then in the previous one if that has it.
    pub(crate) fn compared(self, name: &str) -> impl Iterator<Item = Series<'a>> + use<'a> {
        self.series(name).into_iter().chain(self.previous(name))
    }

    /// The names of the measures and then of the globals, in groups that can share an axis. After them
    /// comes each parameter that changes in the course of the run.
    pub fn groups(self) -> Vec<Vec<String>> {
        let settings = self.0.settings();
        let names = |group: Vec<Measure>| group.iter().map(|it| it.name(settings)).collect();
        let edited = self.0.run.edits_made().iter().filter_map(|made| match &made.edit {
            Edit::Set(key, _) if made.tick > 0 => Some(key),
            _ => None,
        });
        let planned = settings.interventions.iter().flat_map(|it| &it.set.0).map(|it| &it.0);
        let changed: BTreeSet<&String> = edited.chain(planned).collect();
        let parameters = settings.names.parameters.iter().filter(|it| changed.contains(it));
        let groups = related::sharing_axes(settings).into_iter().map(names);
        groups.chain(parameters.map(|name| vec![name.clone()])).collect()
    }

    /// The names of the populations, in groups whose peaks in these ticks are alike enough to share an
    /// axis. Less alike ones share it too where there would be more groups than the `most`.
    pub fn count_groups(self, ticks: RangeInclusive<u64>, most: usize) -> Vec<Vec<String>> {
        let with_peak = |population| {
            let name = self.0.settings().names.of(population);
            let points = self.compared(name).flat_map(|it| it.points(ticks.clone()));
            (name, points.map(|point| point.1).fold(1.0, f64::max))
        };
        let peaks: Vec<(&str, f64)> = self.populations().into_iter().map(with_peak).collect();
        let ratios = successors(Some(WIDEST_RATIO), |ratio| Some(1.5 * ratio));
        let mut groupings = ratios.map(|ratio| grouped(peaks.clone(), ratio));
        groupings.find(|groups| groups.len() <= most.max(1)).unwrap_or_default()
    }

    /// The first tick from this one on at which an intervention has acted, or is sure to.
    pub fn act_from(self, tick: u64) -> Option<u64> {
        let sure = self
            .0
            .settings()
            .interventions
            .iter()
            .filter(|it| !it.is_idle() && !it.when.is_given());
        sure.filter_map(|it| it.next_from(tick)).chain(self.0.history.act_from(tick)).min()
    }

    /// Whether there has been any, or a rule, an intervention or an edit ahead could bring some.
    pub(crate) fn can_occur(self, population: Population) -> bool {
        self.0.history.has_seen(population) || !self.0.run.is_gone_for_good(population)
    }

    /// Those whose counts are shown. Scripts rely on the four counts of the classic model.
    pub(crate) fn counted(self) -> Vec<Population> {
        let settings = self.0.settings();
        let is_counted = |&it: &Population| {
            !settings.declares_species || it.species().is_some() || self.can_occur(it)
        };
        settings.names.populations().filter(is_counted).collect()
    }

    /// The latest tick up to this one that the charts hold.
    pub(crate) fn known_tick(self, tick: u64) -> u64 {
        self.0.history.tick_up_to(tick.min(self.0.run.tick())).unwrap_or(tick)
    }

    /// Those that have been there, or else the first that could be.
    pub(crate) fn populations(self) -> Vec<Population> {
        let all = || self.0.settings().names.populations();
        let seen: Vec<Population> = all().filter(|&it| self.0.history.has_seen(it)).collect();
        if seen.is_empty() { all().take(1).collect() } else { seen }
    }

    pub(crate) fn pairs(self) -> Vec<[Measure; 2]> {
        related::pairs(&self.populations(), self.0.settings())
    }

    /// After the last pair, the numbers go round to the first again.
    pub(crate) fn pair(self, number: usize) -> Option<[Measure; 2]> {
        let pairs = self.pairs();
        Some(pairs[number.checked_rem(pairs.len())?])
    }

    /// Each species' evolving traits and attributes.
    pub(crate) fn traits(self) -> Vec<(SpeciesId, Quantity)> {
        let of_each = self.0.settings().each_species().flat_map(|(id, species)| {
            let evolving = species.evolving().map(|it| Quantity::Field(it.into()));
            let attributes = (0..species.attributes.len()).map(Quantity::Attribute);
            evolving.chain(attributes).map(move |quantity| (id, quantity))
        });
        of_each.collect()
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

/// The highest peak with all that are within a ratio of it, then the same of the rest.
fn grouped(mut peaks: Vec<(&str, f64)>, ratio: f64) -> Vec<Vec<String>> {
    let next_group = || {
        let highest = peaks.iter().map(|it| it.1).reduce(f64::max)?;
        Some(peaks.extract_if(.., |it| it.1 * ratio >= highest).map(|it| it.0.to_owned()).collect())
    };
    std::iter::from_fn(next_group).collect()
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
    let power = 10f64.powf(least.log10().floor().max(-300.0));
    let rung = rungs.iter().map(|rung| rung * power).find(|&it| it >= least);
    rung.unwrap_or(10.0 * power).min(f64::MAX)
}

/// A stretch of ticks across some columns.
#[derive(Debug, Clone, Copy)]
pub(crate) struct TimeAxis {
    first: u64,
    span: u64,
}

impl TimeAxis {
    pub fn up_to(last: u64) -> Self {
        Self { first: 0, span: last.max(1) }
    }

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

/// How an evolving trait or an attribute is spread among the living.
pub(crate) struct Spread {
    pub name: String,
    /// `None` if none lives.
    pub mean: Option<f64>,
    pub ends: Ends,
    values: Vec<f64>,
}

impl Spread {
    pub fn of(view: View, (id, quantity): (SpeciesId, Quantity)) -> Self {
        let (herd, settings) = (view.herd(id), view.settings());
        let values: Vec<f64> = (0..herd.ids().len()).map(|row| herd.get(quantity, row)).collect();
        let count = values.len() as f64;
        let mean = (count > 0.0).then(|| values.iter().map(|it| it / count).sum());
        let (name, feature) = match quantity {
            Quantity::Field(field) => (field.name().replace('_', " "), field.as_trait()),
            Quantity::Attribute(place) => (settings.attributes(id)[place].clone(), None),
        };
        let ends = feature.map_or(Ends::of(values.iter().copied()), |feature| {
            let least_end = if feature == Trait::BirthChance { 0.1 } else { 1.0 };
            let highest = values.iter().copied().fold(1.5 * settings[id].usual(feature), f64::max);
            Ends { low: 0.0, high: round_end(highest.max(least_end)).min(feature.greatest()) }
        });
        Self { name, mean, ends, values }
    }

    /// How many lie in each of so many equal parts between the ends.
    pub fn counts(&self, bins: usize) -> Vec<u64> {
        let mut counts = vec![0; bins.max(1)];
        let bin = |value| ((self.ends.share(value) * bins as f64) as usize).min(bins.max(1) - 1);
        self.values.iter().for_each(|&value| counts[bin(value)] += 1);
        counts
    }
}
