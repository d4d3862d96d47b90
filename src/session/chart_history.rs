//! What a live chart draws: the measures and events of a run that may be rewound and edited.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::{Range, RangeInclusive},
};

use super::prelude::*;

const MAX_ROWS: usize = 1 << 14;
/// So many ticks before the present are never thinned.
const RECENT: u64 = 1 << 11;
/// Acts that are closer than this part of the run so far count as one, which bounds the memory.
const FINEST_ACTS: u64 = 1 << 10;

#[derive(Clone, Copy, PartialEq)]
enum Reading {
    /// Nobody was looking at this measure.
    Skipped,
    /// Such as the mean of no animals.
    Empty,
    Number(f64),
}

#[derive(Clone)]
struct Row {
    /// In the order of the columns.
    values: Box<[Reading]>,
    events: EventTotals,
}

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Measure(Measure),
    Parameter(usize),
}

#[derive(Clone)]
struct Column {
    source: Source,
    name: String,
    is_wanted: bool,
    /// All the ticks at which it was skipped lie within these.
    skipped: Range<u64>,
    /// The first tick at which it is known to be above 0.
    first_seen: Option<u64>,
}

impl Column {
    fn new(source: Source, name: String) -> Self {
        let column = Self { source, name, is_wanted: true, skipped: 0..0, first_seen: None };
        Self { is_wanted: !column.is_costly(), ..column }
    }

    fn see_at(&mut self, tick: Option<u64>) {
        self.first_seen = self.first_seen.into_iter().chain(tick).min();
    }

    /// A formula may go over every cell, and so cost more than the tick.
    fn is_costly(&self) -> bool {
        matches!(self.source, Source::Measure(Measure::Formula(_)))
    }

    /// `known` is what it was when the run last passed this tick.
    fn read(&mut self, view: View, known: Reading) -> Reading {
        let (tick, Range { start, end }) = (view.tick(), self.skipped.clone());
        if !self.is_wanted && known == Reading::Skipped {
            self.skipped =
                if start < end { start.min(tick)..end.max(tick + 1) } else { tick..tick + 1 };
            return Reading::Skipped;
        }
        self.skipped.start += u64::from(start == tick);
        let value = match self.source {
            _ if !self.is_wanted => return known,
            Source::Measure(measure) => view.measure(measure),
            Source::Parameter(place) => Some(view.settings().parameters[place].value.0),
        };
        self.see_at((value > Some(0.0)).then_some(tick));
        value.map_or(Reading::Empty, Reading::Number)
    }
}

/// When the rows run out, the past keeps every second tick, then every fourth, and so on. It may
/// have gaps, and after a rewind it reaches past the present.
#[derive(Clone)]
pub(super) struct ChartHistory {
    columns: Vec<Column>,
    rows: BTreeMap<u64, Row>,
    stride: u64,
    /// The ticks at which an intervention acted, but for those close after another.
    acts: BTreeSet<u64>,
    /// The last tick at which each has died out.
    extinctions: BTreeMap<Population, u64>,
}

impl ChartHistory {
    pub fn new(settings: &Settings) -> Self {
        let measures = Measure::all(settings).map(|it| (Source::Measure(it), it.name(settings)));
        let parameters = (0..).map(Source::Parameter).zip(settings.names.parameters.clone());
        let columns = measures.chain(parameters).map(|it| Column::new(it.0, it.1)).collect();
        Self {
            columns,
            rows: BTreeMap::new(),
            stride: 1,
            acts: BTreeSet::new(),
            extinctions: BTreeMap::new(),
        }
    }

    /// Of the measures that are formulas, only these are recorded from now on. True if one is new.
    pub fn watch(&mut self, names: &[String]) -> bool {
        let mut has_new = false;
        for column in self.columns.iter_mut().filter(|it| it.is_costly()) {
            let was_wanted = std::mem::replace(&mut column.is_wanted, names.contains(&column.name));
            has_new |= column.is_wanted && !was_wanted;
        }
        has_new
    }

    /// Whether a measure that is watched now was skipped before this tick.
    pub fn has_skipped(&self, tick: u64) -> bool {
        self.columns.iter().any(|it| it.is_wanted && it.skipped.start < it.skipped.end.min(tick))
    }

    pub fn record(&mut self, view: View) {
        let known = self.rows.get(&view.tick());
        let read = |(place, column): (usize, &mut Column)| {
            column.read(view, known.map_or(Reading::Skipped, |row| row.values[place]))
        };
        let values: Box<[_]> = self.columns.iter_mut().enumerate().map(read).collect();
        let before = self.rows.get(&view.tick().saturating_sub(1));
        for (place, column) in self.columns.iter().enumerate() {
            if let Source::Measure(Measure::Count(population)) = column.source
                && values[place] == Reading::Number(0.0)
                && before.is_some_and(|row| row.values[place] != values[place])
            {
                self.extinctions.insert(population, view.tick());
            }
        }
        self.rows.insert(view.tick(), Row { values, events: view.events() });
        self.note_acts(view);
        self.thin(view.tick());
    }

    fn note_acts(&mut self, view: View) {
        let tick = view.tick();
        let has_acted = (0..view.settings().interventions.len()).any(|it| view.has_acted(it));
        if has_acted && self.act_from(tick - tick / FINEST_ACTS).is_none_or(|it| it > tick) {
            self.acts.insert(tick);
        }
    }

    /// The first tick from this one on at which an intervention is known to have acted.
    pub fn act_from(&self, tick: u64) -> Option<u64> {
        self.acts.range(tick..).next().copied()
    }

    /// Takes the recalled ticks and values that it lacks.
    pub fn fill_from(&mut self, Recall { history: mut other, last_tick, .. }: Recall, now: u64) {
        other.forget_after(last_tick);
        for (tick, theirs) in other.rows {
            let ours = self.rows.entry(tick).or_insert_with(|| theirs.clone());
            let pairs = ours.values.iter_mut().zip(theirs.values);
            pairs.filter(|it| *it.0 == Reading::Skipped).for_each(|(ours, theirs)| *ours = theirs);
        }
        for (ours, theirs) in self.columns.iter_mut().zip(other.columns) {
            ours.see_at(theirs.first_seen.filter(|&tick| tick < last_tick));
            ours.skipped = match theirs.is_wanted {
                true => ours.skipped.start.max(last_tick + 1)..ours.skipped.end,
                false => 0..ours.skipped.end.max(last_tick + 1),
            };
        }
        self.acts.append(&mut other.acts);
        other.extinctions.append(&mut self.extinctions);
        (self.extinctions, self.stride) = (other.extinctions, self.stride.max(other.stride));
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

    /// The present has been edited, and is yet to be recorded.
    pub fn forget_from(&mut self, tick: u64) {
        self.forget_after(tick);
        self.rows.remove(&tick);
        self.extinctions.retain(|_, gone| *gone < tick);
        self.columns
            .iter_mut()
            .for_each(|it| it.first_seen = it.first_seen.filter(|&at| at < tick));
    }

    fn forget_after(&mut self, tick: u64) {
        self.rows.split_off(&(tick + 1));
        self.acts.split_off(&(tick + 1));
        self.columns.iter_mut().for_each(|it| it.skipped.end = it.skipped.end.min(tick + 1));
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

    pub fn tick_up_to(&self, tick: u64) -> Option<u64> {
        self.rows.range(..=tick).next_back().map(|(&tick, _)| tick)
    }

    /// Whether there has ever been any.
    pub fn has_seen(&self, population: Population) -> bool {
        let source = Source::Measure(Measure::Count(population));
        self.columns.iter().any(|it| it.source == source && it.first_seen.is_some())
    }

    /// By name, since the runs that are compared may number their species differently.
    pub fn series(&self, name: &str, last_tick: u64) -> Option<Series<'_>> {
        let column = self.columns.iter().position(|it| it.name == name)?;
        Some(Series { rows: &self.rows, column, last_tick })
    }

    /// The first known tick from this one on, with its totals.
    pub fn events_from(&self, tick: u64) -> Option<(u64, &EventTotals)> {
        self.rows.range(tick..).next().map(|(&tick, row)| (tick, &row.events))
    }
}

/// One column or parameter of one run, over time.
#[derive(Clone, Copy)]
pub struct Series<'a> {
    rows: &'a BTreeMap<u64, Row>,
    column: usize,
    last_tick: u64,
}

impl Series<'_> {
    /// Each of these ticks that is known and has a value, with that. A mean has none while no animal
    /// lives.
    pub fn points(self, ticks: RangeInclusive<u64>) -> impl Iterator<Item = (u64, f64)> {
        self.readings(ticks).filter_map(|(tick, value)| Some((tick, value?)))
    }

    /// The same with the ticks that have no value, at which a line breaks.
    pub fn readings(self, ticks: RangeInclusive<u64>) -> impl Iterator<Item = (u64, Option<f64>)> {
        let last = self.last_tick.min(*ticks.end());
        let rows = self.rows.range(*ticks.start()..).take_while(move |(tick, _)| **tick <= last);
        rows.filter_map(move |(&tick, row)| match row.values[self.column] {
            Reading::Skipped => None,
            Reading::Empty => Some((tick, None)),
            Reading::Number(value) => Some((tick, Some(value))),
        })
    }

    /// The point at a tick, or the last one before it if that tick has been thinned out.
    pub fn at(self, tick: u64) -> Option<(u64, f64)> {
        let (&known, _) = self.rows.range(..=tick).next_back()?;
        self.points(known..=known).next().filter(|_| tick <= self.last_tick)
    }
}

/// Works out a past that the chart lacks: that of a reopened run, or of a measure that was skipped.
pub(super) struct Recall {
    replay: Replay,
    history: ChartHistory,
    /// An edit in the past makes the ticks after this one useless.
    pub last_tick: u64,
}

impl Recall {
    pub fn of(run: &Run, watched: &[String]) -> Self {
        let mut history = ChartHistory::new(run.view().settings());
        history.watch(watched);
        Self { replay: Replay::of(run), history, last_tick: run.tick() }
    }

    /// Records one tick. False if that was the last.
    pub fn step(&mut self) -> Result<bool> {
        self.history.record(self.replay.run().view());
        Ok(self.replay.run().tick() < self.last_tick && self.replay.step()?)
    }
}
