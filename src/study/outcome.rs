//! What one run of a sweep comes to.

use std::sync::atomic::AtomicBool;

use serde::{Deserialize, Serialize, Serializer};

use super::{Statistics, Study};
use crate::{
    error::{Error, Result},
    model::columns::Measure,
    run::{Ending, Run, drive},
};

pub(super) const AGENT_LIMIT: &str = "agent_limit";

/// A line of the journal, and so part of the stored format. The lists have an item for each of the
/// study's measures. Version 1 has only the first six fields, and the four classic counts.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Outcome {
    pub ticks: u64,
    pub ending: String,
    pub last: Vec<Number>,
    /// Over the ticks that were measured.
    sums: Vec<Number>,
    /// The first tick at which what was there is gone.
    pub extinct: Vec<Option<u64>>,
    pub series: Vec<(u64, Vec<Number>)>,
    /// How many ticks were measured, unless that is every tick from 0.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    measured: Vec<u64>,
    /// The standard deviations, then the least values, then the greatest.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    spreads: Vec<Number>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    events: Vec<u64>,
    /// The populations that need not be there at the end for all to have survived.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub absent: Vec<usize>,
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
        let run = study.begin(number, last.take())?;
        let (protocol, run) = (&study.protocol, last.insert(run));
        let (count, earlier) = (study.measures.len(), run.earlier_events());
        let mut outcome = Self::beginning(run, &study.measures);
        let mut spreads = vec![Statistics::default(); count];
        let ending = drive(run, protocol.plan, stop, |run, is_row| {
            outcome.observe(run, &study.measures);
            if Some(run.tick()) >= protocol.measure_from {
                spreads.iter_mut().zip(&outcome.last).for_each(|(all, now)| all.add(now.0));
            }
            if is_row && protocol.keeps_series {
                outcome.series.push((run.tick(), outcome.last.clone()));
            }
            Ok(())
        });
        let ending = ending.map_err(|error| {
            let error = error.about(format_args!("the run with seed {}", study.seed(number)));
            study.combination(number).blame(error)
        })?;
        if ending == Ending::Interrupted {
            return Err(Error::interrupted());
        }
        (outcome.ticks, outcome.ending) = (run.tick(), name_of(&ending).to_owned());
        outcome.conclude(&spreads, protocol.measure_from.is_some());
        let totals = run.view().events();
        outcome.events = study.events.iter().map(|&it| totals.get(it) - earlier.get(it)).collect();
        Ok(outcome)
    }

    fn beginning(run: &Run, measures: &[Measure]) -> Self {
        let state = run.view();
        let is_absent = |&place: &usize| match measures[place] {
            Measure::Count(population) => {
                state.settings().declares_species && state.count(population) == 0
            }
            _ => false,
        };
        Self {
            last: vec![Number::default(); measures.len()],
            extinct: vec![None; measures.len()],
            absent: (0..measures.len()).filter(is_absent).collect(),
            ..Self::default()
        }
    }

    fn observe(&mut self, run: &Run, measures: &[Measure]) {
        for ((&measure, last), extinct) in
            measures.iter().zip(&mut self.last).zip(&mut self.extinct)
        {
            let now = Number(run.view().measure(measure));
            if std::mem::replace(last, now).is_positive()
                && !now.is_positive()
                && measure.is_count()
            {
                extinct.get_or_insert(run.tick());
            }
        }
    }

    fn conclude(&mut self, spreads: &[Statistics], keeps_spreads: bool) {
        self.sums = spreads.iter().map(|it| Number(Some(it.sum))).collect();
        if spreads.iter().any(|it| it.count != self.ticks + 1) {
            self.measured = spreads.iter().map(|it| it.count).collect();
        }
        if keeps_spreads {
            let parts = [Statistics::deviation, Statistics::least, Statistics::greatest];
            self.spreads =
                parts.iter().flat_map(|part| spreads.iter().map(part)).map(Number).collect();
        }
    }

    /// Whether it has the columns of this study, as one that has passed its checksum will.
    pub fn fits(&self, study: &Study) -> bool {
        let count = study.measures.len();
        let spreads = if study.protocol.measure_from.is_some() { 3 * count } else { 0 };
        [self.last.len(), self.sums.len(), self.extinct.len()] == [count; 3]
            && self.series.iter().all(|row| study.protocol.keeps_series && row.1.len() == count)
            && (self.spreads.len(), self.events.len()) == (spreads, study.events.len())
    }

    pub fn means(&self) -> impl Iterator<Item = Option<f64>> {
        self.sums.iter().enumerate().map(|(place, sum)| {
            let ticks = self.measured.get(place).copied().unwrap_or(self.ticks.saturating_add(1));
            sum.0.filter(|_| ticks > 0).map(|sum| sum / ticks as f64)
        })
    }

    /// What `--measure-from` and `--events` add.
    pub fn extras(&self) -> impl Iterator<Item = Option<f64>> {
        let events = self.events.iter().map(|&count| Some(count as f64));
        self.spreads.iter().map(|number| number.0).chain(events)
    }
}

fn name_of(ending: &Ending) -> &'static str {
    match ending {
        Ending::OutOfTicks | Ending::Interrupted => "ticks",
        Ending::Settled(_) => "settled",
        Ending::Extinct(_) => "extinct",
        Ending::TooManyAnimals(_) => AGENT_LIMIT,
    }
}
