//! What a live chart draws: the measures and events of a run that may be rewound and edited.

use std::{collections::BTreeMap, ops::RangeInclusive};

use crate::{
    model::{EventTotals, Population, columns::Measure},
    run::View,
};

const MAX_ROWS: usize = 1 << 14;
/// So many ticks before the present are never thinned.
const RECENT: u64 = 1 << 11;

#[derive(Clone)]
struct Row {
    /// In the order of the measures.
    values: Box<[Option<f64>]>,
    events: EventTotals,
}

/// When the rows run out, the past keeps every second tick, then every fourth, and so on. It may
/// have gaps, and after a rewind it reaches past the present.
#[derive(Clone)]
pub(crate) struct ChartHistory {
    measures: Vec<Measure>,
    names: Vec<String>,
    rows: BTreeMap<u64, Row>,
    stride: u64,
    /// For each measure, whether it has ever been above 0.
    was_seen: Vec<bool>,
    /// The last tick at which each has died out.
    extinctions: BTreeMap<Population, u64>,
}

impl ChartHistory {
    pub fn new(state: View) -> Self {
        let measures: Vec<Measure> = Measure::all(state.settings()).collect();
        let names = measures.iter().map(|it| it.name(state.settings())).collect();
        let was_seen = vec![false; measures.len()];
        Self {
            measures,
            names,
            rows: BTreeMap::new(),
            stride: 1,
            was_seen,
            extinctions: BTreeMap::new(),
        }
    }

    pub fn record(&mut self, state: View) {
        let values: Box<[_]> = self.measures.iter().map(|&it| state.measure(it)).collect();
        for ((&measure, value), &was_seen) in self.measures.iter().zip(&values).zip(&self.was_seen)
        {
            if let (Measure::Count(population), Some(0.0), true) = (measure, value, was_seen)
                && self.value(measure, state.tick().saturating_sub(1)) > Some(0.0)
            {
                self.extinctions.insert(population, state.tick());
            }
        }
        self.was_seen.iter_mut().zip(&values).for_each(|(seen, &it)| *seen |= it > Some(0.0));
        self.rows.insert(state.tick(), Row { values, events: state.events() });
        self.thin(state.tick());
    }

    /// Takes from another chronicle of the same run the ticks up to `last` that this one lacks.
    pub fn fill_from(&mut self, mut other: Self, last: u64, now: u64) {
        other.forget_after(last);
        other.rows.append(&mut self.rows);
        other.extinctions.append(&mut self.extinctions);
        self.extinctions = other.extinctions;
        (self.rows, self.stride) = (other.rows, self.stride.max(other.stride));
        self.was_seen.iter_mut().zip(other.was_seen).for_each(|(ours, theirs)| *ours |= theirs);
        self.thin(now);
    }

    fn thin(&mut self, now: u64) {
        if self.rows.len() <= MAX_ROWS {
            return;
        }
        loop {
            let stride = self.stride;
            self.rows.retain(|&tick, _| tick % stride == 0 || now.wrapping_sub(tick) < RECENT);
            if self.rows.len() <= MAX_ROWS / 2 {
                return;
            }
            self.stride *= 2;
        }
    }

    pub fn forget_after(&mut self, tick: u64) {
        self.rows.split_off(&(tick + 1));
        self.extinctions.retain(|_, gone| *gone <= tick);
    }

    /// Of those that are gone now, the one that went last, with its tick.
    pub fn last_extinction(&self, state: View) -> Option<(Population, u64)> {
        let all = self.extinctions.iter().map(|(&population, &tick)| (population, tick));
        all.filter(|&(it, tick)| tick <= state.tick() && state.count(it) == 0).max_by_key(|it| it.1)
    }

    pub fn last_tick(&self) -> u64 {
        self.rows.last_key_value().map_or(0, |(&tick, _)| tick)
    }

    fn place_of(&self, measure: Measure) -> Option<usize> {
        self.measures.iter().position(|&it| it == measure)
    }

    pub fn has_seen(&self, measure: Measure) -> bool {
        self.place_of(measure).is_some_and(|place| self.was_seen[place])
    }

    /// The measure that has the same name here as `measure` has in another run.
    pub fn counterpart(&self, other: &Self, measure: Measure) -> Option<Measure> {
        let name = &other.names[other.place_of(measure)?];
        self.names.iter().position(|it| it == name).map(|place| self.measures[place])
    }

    /// Those of these ticks that are known and have a value.
    pub fn points(
        &self,
        measure: Measure,
        ticks: RangeInclusive<u64>,
    ) -> impl DoubleEndedIterator<Item = (u64, f64)> + Clone {
        let place = self.place_of(measure);
        self.rows.range(ticks).filter_map(move |(&tick, row)| Some((tick, row.values[place?]?)))
    }

    pub fn value(&self, measure: Measure, tick: u64) -> Option<f64> {
        self.points(measure, tick..=tick).next().map(|point| point.1)
    }

    /// The last known tick up to this one.
    pub fn known_by(&self, tick: u64) -> Option<u64> {
        self.rows.range(..=tick).next_back().map(|(&tick, _)| tick)
    }

    /// The first known tick from this one on, with its totals.
    pub fn events_from(&self, tick: u64) -> Option<(u64, &EventTotals)> {
        self.rows.range(tick..).next().map(|(&tick, row)| (tick, &row.events))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Run, Scenario, Size};

    #[test]
    fn a_long_run_keeps_its_start_and_every_recent_tick() {
        let mut run = Run::new(Scenario::new(Size::new(8, 8).unwrap())).unwrap();
        let mut chart_history = ChartHistory::new(run.view());
        for _ in 0..50_000 {
            chart_history.record(run.view());
            run.step().unwrap();
        }
        let grass = Measure::Count(Population::Grass);
        assert!(chart_history.rows.len() <= MAX_ROWS && chart_history.value(grass, 0).is_some());
        assert_eq!(chart_history.points(grass, 48_000..=49_999).count(), 2000);
    }
}
