//! The rows of `runs.csv`, `summary.csv` and `series.csv`, for a file or for memory.

use super::{Outcome, Profile, Statistics, Study, Summary, outcome::AGENT_LIMIT};
use crate::{error::Result, formats::Value, model::columns::Measure};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Table {
    Runs,
    Summary,
    Series,
}

impl Table {
    pub fn all(study: &Study) -> &'static [Self] {
        let all = &[Self::Runs, Self::Summary, Self::Series];
        if study.protocol.keeps_series { all } else { &all[..2] }
    }

    pub const fn file_name(self) -> &'static str {
        ["runs.csv", "summary.csv", "series.csv"][self as usize]
    }

    pub fn headings(self, study: &Study) -> Vec<String> {
        let own = match self {
            Self::Runs => Headings(study).of_runs(),
            Self::Summary => Headings(study).of_summary(),
            Self::Series => Headings(study).of_series(),
        };
        study.protocol.keys().map(str::to_owned).chain(own).collect()
    }
}

/// What is kept of the tables once their rows have gone by.
pub(crate) struct Overview {
    pub profiles: Vec<Profile>,
    pub stopped_by_limit: usize,
}

/// Gives `add_row` the rows of every table, holding one run's outcome at a time.
pub(crate) fn tabulate(
    study: &Study,
    mut outcome_of: impl FnMut(usize) -> Result<Outcome>,
    mut add_row: impl FnMut(Table, &[Value]) -> Result<()>,
) -> Result<Overview> {
    let mut overview = Overview { profiles: Profile::all(study), stopped_by_limit: 0 };
    for number in 0..study.combinations() {
        let (mut summary, combination) = (Summary::default(), study.combination(number));
        let keys: Vec<Value> = combination.values().map(Value::Text).collect();
        for run in study.runs_of(number) {
            let (outcome, seed) = (outcome_of(run)?, Value::Whole(study.seed(run)));
            add_row(Table::Runs, &[&keys[..], &[seed], &run_fields(study, &outcome)].concat())?;
            for (tick, numbers) in &outcome.series {
                let mut row = [&keys[..], &[seed, Value::Whole(*tick)]].concat();
                row.extend(numbers.iter().map(|number| Value::Real(number.0)));
                add_row(Table::Series, &row)?;
            }
            summary.add(&outcome, &study.measures);
            for profile in &mut overview.profiles {
                profile.add(combination, &outcome, &study.measures);
            }
            overview.stopped_by_limit += usize::from(outcome.ending == AGENT_LIMIT);
        }
        add_row(Table::Summary, &[keys, summary_fields(study, &summary)].concat())?;
    }
    Ok(overview)
}

fn run_fields<'a>(study: &Study, outcome: &'a Outcome) -> Vec<Value<'a>> {
    let extinct = places(study, Measure::can_die_out).map(|at| Some(outcome.extinct[at]? as f64));
    let numbers = outcome.last.iter().map(|number| number.0).chain(outcome.means()).chain(extinct);
    let end = [Value::Whole(outcome.ticks), Value::Text(&outcome.ending)];
    numbers.map(Value::Real).chain(end).chain(outcome.extras().map(Value::Real)).collect()
}

fn summary_fields(study: &Study, summary: &Summary) -> Vec<Value<'static>> {
    let both = |it: &Statistics| [it.mean(), it.deviation()];
    let shares = places(study, Measure::is_count).map(|place| summary.survived(place));
    let numbers = summary.last.iter().chain(&summary.means).flat_map(both);
    let numbers = numbers.chain(shares.chain([summary.all_survived()]).map(Some));
    let numbers = numbers.chain(summary.extras.iter().flat_map(both)).map(Value::Real);
    [Value::Whole(study.replicates as u64)].into_iter().chain(numbers).collect()
}

fn places(study: &Study, is_wanted: fn(Measure) -> bool) -> impl Iterator<Item = usize> {
    (0..study.measures.len()).filter(move |&place| is_wanted(study.measures[place]))
}

/// The columns after those of the varied keys.
struct Headings<'a>(&'a Study);

impl Headings<'_> {
    /// The pattern, filled in with the name of each measure that is wanted.
    fn each(&self, pattern: &str, is_wanted: fn(Measure) -> bool) -> Vec<String> {
        let name = |place: usize| self.0.measures[place].name(self.0.protocol.origin.settings());
        places(self.0, is_wanted).map(|place| pattern.replace("{}", &name(place))).collect()
    }

    fn all(&self, patterns: &[&str]) -> Vec<String> {
        patterns.iter().flat_map(|pattern| self.each(pattern, |_| true)).collect()
    }

    fn extras(&self) -> Vec<String> {
        let Study { protocol, events, .. } = self.0;
        let spreads =
            if protocol.measure_from.is_some() { &["sd_{}", "min_{}", "max_{}"][..] } else { &[] };
        let events = events.iter().map(|tallied| tallied.name(protocol.origin.settings()));
        self.all(spreads).into_iter().chain(events).collect()
    }

    fn of_runs(&self) -> Vec<String> {
        let (numbers, fates) =
            (self.all(&["{}", "mean_{}"]), self.each("{}_extinct_at", Measure::can_die_out));
        [fixed(&["seed"]), numbers, fates, fixed(&["ticks", "ending"]), self.extras()].concat()
    }

    fn of_summary(&self) -> Vec<String> {
        let both = |names: Vec<String>| {
            names.iter().flat_map(|it| [format!("{it}_mean"), format!("{it}_sd")]).collect()
        };
        let (numbers, fates) =
            (both(self.all(&["{}", "mean_{}"])), self.each("{}_survived", Measure::is_count));
        [fixed(&["runs"]), numbers, fates, fixed(&["all_survived"]), both(self.extras())].concat()
    }

    fn of_series(&self) -> Vec<String> {
        [fixed(&["seed", "tick"]), self.all(&["{}"])].concat()
    }
}

fn fixed(names: &[&str]) -> Vec<String> {
    names.iter().map(ToString::to_string).collect()
}
