//! What a live chart draws: the measures and events of a run that may be rewound and edited.

use std::{collections::BTreeMap, ops::RangeInclusive};

use super::prelude::*;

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
pub(super) struct ChartHistory {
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
    pub fn new(view: View) -> Self {
        let measures: Vec<Measure> = Measure::all(view.settings()).collect();
        let names = measures.iter().map(|it| it.name(view.settings())).collect();
        let was_seen = vec![false; measures.len()];
        let (rows, extinctions) = Default::default();
        Self { measures, names, rows, stride: 1, was_seen, extinctions }
    }

    pub fn record(&mut self, view: View) {
        let values: Box<[_]> = self.measures.iter().map(|&it| view.measure(it)).collect();
        let before = self.rows.get(&view.tick().saturating_sub(1));
        for (column, &value) in values.iter().enumerate() {
            if let (Measure::Count(population), Some(0.0)) = (self.measures[column], value)
                && before.is_some_and(|row| row.values[column] > Some(0.0))
            {
                self.extinctions.insert(population, view.tick());
            }
            self.was_seen[column] |= value > Some(0.0);
        }
        self.rows.insert(view.tick(), Row { values, events: view.events() });
        self.thin(view.tick());
    }

    /// Takes the recalled ticks that it lacks.
    pub fn fill_from(&mut self, Recall { history: mut other, last_tick, .. }: Recall, now: u64) {
        other.forget_after(last_tick);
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
    pub fn last_extinction(&self, view: View) -> Option<(Population, u64)> {
        let all = self.extinctions.iter().map(|(&population, &tick)| (population, tick));
        all.filter(|&(it, tick)| tick <= view.tick() && view.count(it) == 0).max_by_key(|it| it.1)
    }

    pub fn last_tick(&self) -> u64 {
        self.rows.last_key_value().map_or(0, |(&tick, _)| tick)
    }

    /// Whether there has ever been any.
    pub fn has_seen(&self, population: Population) -> bool {
        let column = self.measures.iter().position(|&it| it == Measure::Count(population));
        column.is_some_and(|column| self.was_seen[column])
    }

    /// By name, since the runs that are compared may number their species differently.
    pub fn series(&self, name: &str, last_tick: u64) -> Option<Series<'_>> {
        let column = self.names.iter().position(|it| it == name)?;
        Some(Series { rows: &self.rows, column, last_tick })
    }

    /// The first known tick from this one on, with its totals.
    pub fn events_from(&self, tick: u64) -> Option<(u64, &EventTotals)> {
        self.rows.range(tick..).next().map(|(&tick, row)| (tick, &row.events))
    }
}

/// One count or mean of one run, over time.
#[derive(Clone, Copy)]
pub struct Series<'a> {
    rows: &'a BTreeMap<u64, Row>,
    column: usize,
    last_tick: u64,
}

impl Series<'_> {
    /// Each of these ticks that is known, with its value. A mean has none while no animal lives.
    pub fn points(self, ticks: RangeInclusive<u64>) -> impl Iterator<Item = (u64, f64)> {
        let last = self.last_tick.min(*ticks.end());
        let rows = self.rows.range(*ticks.start()..).take_while(move |(tick, _)| **tick <= last);
        rows.filter_map(move |(&tick, row)| Some((tick, row.values[self.column]?)))
    }

    /// The point at a tick, or the last one before it if that tick has been thinned out.
    pub fn at(self, tick: u64) -> Option<(u64, f64)> {
        let (&known, row) = self.rows.range(..=tick).next_back()?;
        Some((known, row.values[self.column]?)).filter(|_| tick <= self.last_tick)
    }
}

/// Works out the counts that led up to a reopened run, which its file does not hold.
pub(super) struct Recall {
    replay: Replay,
    history: ChartHistory,
    /// An edit in the past makes the ticks after this one useless.
    pub last_tick: u64,
}

impl Recall {
    pub fn of(run: &Run) -> Self {
        let history = ChartHistory::new(run.view());
        Self { replay: Replay::of(run), history, last_tick: run.tick() }
    }

    /// Records one tick. False if that was the last.
    pub fn step(&mut self) -> Result<bool> {
        self.history.record(self.replay.run().view());
        Ok(self.replay.run().tick() < self.last_tick && self.replay.step()?)
    }
}
