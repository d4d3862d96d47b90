//! What one run of a sweep comes to.

use std::sync::atomic::AtomicBool;

use serde::{Deserialize, Serialize, Serializer};

use super::{Statistics, Study};
use crate::{
    error::{Cause, Error, Result},
    model::columns::Measure,
    run::{Ending, Run, drive},
};

pub(super) const AGENT_LIMIT: &str = "agent_limit";
pub(super) const SETTLED: &str = "settled";
const ERROR: &str = "error";

/// A line of the journal, and so part of the stored format. The lists have an item for each of the
/// study's measures. Version 1 has only the first six fields, and version 2 all but the last two.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Outcome {
    pub ticks: u64,
    pub ending: String,
    pub last: Vec<Number>,
    /// Over the ticks that were measured.
    pub(super) sums: Vec<Number>,
    /// The tick since which there has been none. Before version 3, the first at which what was there
    /// is gone.
    pub extinct: Vec<Option<u64>>,
    pub series: Vec<(u64, Vec<Number>)>,
    /// How many ticks were measured, unless that is every tick from 0.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) measured: Vec<u64>,
    /// The standard deviations, then the least values, then the greatest.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) spreads: Vec<Number>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) events: Vec<u64>,
    /// The populations that need not be there at the end for all to have survived: those that never
    /// were. Before version 3, those that were not there at first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub absent: Vec<usize>,
    /// The measures that would have kept their last values, had the run gone on.
    pub(super) lasting: Option<Vec<usize>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

/// A count, a mean, or null.
#[derive(Debug, Clone, Copy, Default, Deserialize)]
pub(crate) struct Number(pub Option<f64>);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Some(whole) if whole as u64 as f64 == whole => serializer.serialize_u64(whole as u64),
            other => other.serialize(serializer),
        }
    }
}

impl Number {
    pub fn is_positive(self) -> bool {
        self.0 > Some(0.0)
    }
}

impl Outcome {
    /// The run takes the place of the `last` one. Fails if `stop` is set before it ends.
    pub fn of(
        study: &Study,
        number: usize,
        last: &mut Option<Run>,
        stop: &AtomicBool,
    ) -> Result<Self> {
        let blame = |error: Error| study.blame(number, error);
        let (protocol, mut tally) = (&study.protocol, Tally::new(study));
        let run = match study.begin(number, last.take()) {
            Ok(run) => last.insert(run),
            Err(error) if study.uses_formulas && error.cause() != Cause::Memory => {
                return Ok(tally.conclude(protocol.origin.tick(), &Ending::Failed(error)));
            }
            Err(error) => return Err(blame(error)),
        };
        let earlier = run.earlier_events();
        let observe = |run: &mut Run, is_row| {
            tally.observe(run, is_row);
            Ok(())
        };
        let ending = drive(run, &protocol.plan, stop, observe).map_err(blame)?;
        match ending {
            Ending::Interrupted => return Err(Error::interrupted()),
            Ending::Failed(error) if error.cause() == Cause::Memory => return Err(blame(error)),
            _ => tally.add_last_row(run),
        }
        let totals = run.view().events();
        let lasts = |&place: &usize| is_lasting(study.measures[place], run, &ending);
        Ok(Self {
            events: study.events.iter().map(|&it| totals.get(it) - earlier.get(it)).collect(),
            lasting: Some((0..study.measures.len()).filter(lasts).collect()),
            ..tally.conclude(run.tick(), &ending)
        })
    }

    /// Whether it has the columns of this study, as one that has passed its checksum will.
    pub fn fits(&self, study: &Study) -> bool {
        let count = study.measures.len();
        [self.last.len(), self.sums.len(), self.extinct.len()] == [count; 3]
            && self.series.iter().all(|row| study.protocol.keeps_series && row.1.len() == count)
            && self.spreads.len() == study.spreads() * count
            && (self.events.len() == study.events.len() || self.error.is_some())
    }
}

impl Study {
    /// Says in how many of these runs a formula gave no number, and why in the first.
    pub fn failure(
        &self,
        runs: impl Iterator<Item = usize>,
        error_of: &mut dyn FnMut(usize) -> Result<Option<String>>,
    ) -> Result<Option<Error>> {
        let (mut first, mut failed, mut all) = (None, 0, 0);
        for run in runs.take_while(|_| self.uses_formulas) {
            if let Some(message) = error_of(run)? {
                first.get_or_insert_with(|| self.blame(run, Error::new(message)));
                failed += 1;
            }
            all += 1;
        }
        Ok(first.map(|first| {
            first.about(format_args!("{failed} of {all} runs ended as `error`; the first")).help(
                "runs.csv has each one's `error_message`, and `pasture run` with its settings and seed shows more",
            )
        }))
    }
}

fn is_lasting(measure: Measure, run: &Run, ending: &Ending) -> bool {
    match (ending, measure) {
        (Ending::OutOfTicks | Ending::Failed(_), _) => false,
        // A measure may read the tick.
        (_, Measure::Formula(_)) => false,
        (Ending::Settled(settled), _) if settled.period == 1 => true,
        _ => measure.population().is_some_and(|it| run.is_gone_for_good(it)),
    }
}

/// An outcome in the making.
struct Tally<'a> {
    study: &'a Study,
    outcome: Outcome,
    spreads: Vec<Statistics>,
}

impl<'a> Tally<'a> {
    fn new(study: &'a Study) -> Self {
        let count = study.measures.len();
        let (last, extinct) = (vec![Number::default(); count], vec![None; count]);
        let outcome = Outcome { last, extinct, lasting: Some(Vec::new()), ..Outcome::default() };
        Self { study, outcome, spreads: vec![Statistics::default(); count] }
    }

    fn observe(&mut self, run: &Run, is_row: bool) {
        let (protocol, tick) = (&self.study.protocol, run.tick());
        let is_measured = Some(tick) >= protocol.measure_from;
        let is_kept = is_row && protocol.keeps_series;
        self.read(run, is_measured || is_kept);
        if is_measured {
            self.spreads.iter_mut().zip(&self.outcome.last).for_each(|(all, now)| all.add(now.0));
        }
        if is_kept {
            self.outcome.series.push((tick, self.outcome.last.clone()));
        }
    }

    /// Counts are always read, since they tell of extinctions.
    fn read(&mut self, run: &Run, reads_all: bool) {
        let Outcome { last, extinct, .. } = &mut self.outcome;
        for ((&measure, last), extinct) in self.study.measures.iter().zip(last).zip(extinct) {
            if reads_all || measure.is_count() {
                *last = Number(run.view().measure(measure));
            }
            let is_gone = measure.is_count() && !last.is_positive();
            *extinct = is_gone.then(|| extinct.unwrap_or(run.tick()));
        }
    }

    fn add_last_row(&mut self, run: &Run) {
        self.read(run, true);
        let Outcome { series, last, .. } = &mut self.outcome;
        if series.last().is_some_and(|row| row.0 < run.tick()) {
            series.push((run.tick(), last.clone()));
        }
    }

    fn conclude(self, ticks: u64, ending: &Ending) -> Outcome {
        let Self { study, mut outcome, spreads } = self;
        let (origin, measures) = (&study.protocol.origin, &study.measures);
        let was_never_there = |&place: &usize| {
            matches!(measures[place], Measure::Count(_))
                && outcome.extinct[place] == Some(origin.tick())
        };
        if origin.settings().declares_species {
            outcome.absent = (0..measures.len()).filter(was_never_there).collect();
        }
        outcome.sums = spreads.iter().map(|it| Number(Some(it.sum))).collect();
        if spreads.iter().any(|it| it.count != ticks + 1) {
            outcome.measured = spreads.iter().map(|it| it.count).collect();
        }
        if study.protocol.measure_from.is_some() {
            let parts = [Statistics::deviation, Statistics::least, Statistics::greatest];
            outcome.spreads =
                parts.iter().flat_map(|part| spreads.iter().map(part)).map(Number).collect();
        }
        let error = if let Ending::Failed(error) = ending { Some(error.headline()) } else { None };
        Outcome { ticks, ending: name_of(ending).to_owned(), error, ..outcome }
    }
}

fn name_of(ending: &Ending) -> &'static str {
    match ending {
        Ending::OutOfTicks | Ending::Interrupted => "ticks",
        Ending::Settled(_) => SETTLED,
        Ending::Extinct(_) => "extinct",
        Ending::Reached => "until",
        Ending::TooManyAnimals(_) => AGENT_LIMIT,
        Ending::Failed(_) => ERROR,
    }
}
