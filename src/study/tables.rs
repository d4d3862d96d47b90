//! The rows of `runs.csv`, `summary.csv` and `series.csv`, for a file or for memory.

use super::{Outcome, Profile, Statistics, Study, Summary, finding::Finding, outcome::AGENT_LIMIT};
use crate::{
    error::{Result, Warning},
    formats::Value,
    model::columns::Measure,
};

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
    /// The runs that stopped before the ticks of `--measure-from` were over, with some unknown.
    cut_short: usize,
}

impl Overview {
    pub fn gaps(&self) -> Option<Warning> {
        (self.cut_short > 0).then(|| {
            let runs = self.cut_short;
            Warning::new(format!("some means are empty, since {runs} of the runs stopped early"))
                .help("without --until, every run is measured to the end")
        })
    }
}

/// Gives `add_row` the rows of every table, holding one run's outcome at a time.
pub(crate) fn tabulate(
    study: &Study,
    mut outcome_of: impl FnMut(usize) -> Result<Outcome>,
    mut add_row: impl FnMut(Table, &[Value]) -> Result<()>,
) -> Result<Overview> {
    let mut overview =
        Overview { profiles: Profile::all(study), stopped_by_limit: 0, cut_short: 0 };
    for number in 0..study.combinations() {
        let (mut summary, combination) = (Summary::new(study), study.combination(number));
        let keys: Vec<Value> = combination.values().map(Value::Text).collect();
        for run in study.runs_of(number) {
            let (outcome, seed) = (outcome_of(run)?, Value::Whole(study.seed(run)));
            let findings = outcome.findings(study);
            let fields = run_fields(study, &outcome, &findings);
            add_row(Table::Runs, &[&keys[..], &[seed], &fields].concat())?;
            for (tick, numbers) in &outcome.series {
                let mut row = [&keys[..], &[seed, Value::Whole(*tick)]].concat();
                row.extend(numbers.iter().map(|number| Value::Real(number.0)));
                add_row(Table::Series, &row)?;
            }
            let drawn = overview.profiles.iter_mut().filter_map(|it| it.summary_of(combination));
            drawn.chain([&mut summary]).for_each(|it| it.add(study, &outcome, &findings));
            overview.stopped_by_limit += usize::from(outcome.ending == AGENT_LIMIT);
            let is_short = findings.iter().any(|it| it.over_time.is_none());
            overview.cut_short += usize::from(is_short && outcome.error.is_none());
        }
        add_row(Table::Summary, &[keys, summary_fields(study, &summary)].concat())?;
    }
    Ok(overview)
}

fn run_fields<'a>(study: &Study, outcome: &'a Outcome, findings: &[Finding]) -> Vec<Value<'a>> {
    let over_time = |part: usize| findings.iter().map(move |it| it.over_time?[part]);
    let extinct =
        places(study, Measure::can_die_out).map(|at| Some(findings[at].extinct_at? as f64));
    let numbers = findings.iter().map(|it| it.last).chain(over_time(0)).chain(extinct);
    let events = (0..study.events.len()).map(|place| Some(*outcome.events.get(place)? as f64));
    let extras = (1..=study.spreads()).flat_map(over_time).chain(events);
    let end = [Value::Whole(outcome.ticks), Value::Text(&outcome.ending)];
    let error = study.uses_formulas.then(|| Value::Text(outcome.error.as_deref().unwrap_or("")));
    numbers.map(Value::Real).chain(end).chain(extras.map(Value::Real)).chain(error).collect()
}

fn summary_fields(study: &Study, summary: &Summary) -> Vec<Value<'static>> {
    let Summary { last, means, extras, survived, all_survived, .. } = summary;
    let both = |it: &Statistics| [it.mean(), it.deviation()];
    let shares = places(study, Measure::is_count).map(|place| &survived[place]);
    let numbers = last.iter().chain(means).flat_map(both);
    let numbers = numbers.chain(shares.chain([all_survived]).map(Statistics::mean));
    let numbers = numbers.chain(extras.iter().flat_map(both)).map(Value::Real);
    let sizes = [last, means]
        .into_iter()
        .flat_map(|all| places(study, Measure::may_be_missing).map(|place| all[place].count));
    let counts = sizes.chain(study.uses_formulas.then_some(summary.failed_runs)).map(Value::Whole);
    [Value::Whole(summary.runs)].into_iter().chain(numbers).chain(counts).collect()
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
        let spreads = &["sd_{}", "min_{}", "max_{}"][..self.0.spreads()];
        let events = events.iter().map(|tallied| tallied.name(protocol.origin.settings()));
        self.all(spreads).into_iter().chain(events).collect()
    }

    fn of_runs(&self) -> Vec<String> {
        let (numbers, fates) =
            (self.all(&["{}", "mean_{}"]), self.each("{}_extinct_at", Measure::can_die_out));
        let (end, error) = (fixed(&["ticks", "ending"]), self.of_failures("error_message"));
        [fixed(&["seed"]), numbers, fates, end, self.extras(), error].concat()
    }

    fn of_summary(&self) -> Vec<String> {
        let both = |names: Vec<String>| {
            names.iter().flat_map(|it| [format!("{it}_mean"), format!("{it}_sd")]).collect()
        };
        let (numbers, fates) =
            (both(self.all(&["{}", "mean_{}"])), self.each("{}_survived", Measure::is_count));
        let sizes = ["{}_n", "mean_{}_n"].map(|it| self.each(it, Measure::may_be_missing)).concat();
        let later = [both(self.extras()), sizes, self.of_failures("failed_runs")].concat();
        [fixed(&["runs"]), numbers, fates, fixed(&["all_survived"]), later].concat()
    }

    fn of_failures(&self, name: &str) -> Vec<String> {
        Vec::from_iter(self.0.uses_formulas.then(|| name.to_owned()))
    }

    fn of_series(&self) -> Vec<String> {
        [fixed(&["seed", "tick"]), self.all(&["{}"])].concat()
    }
}

fn fixed(names: &[&str]) -> Vec<String> {
    names.iter().map(ToString::to_string).collect()
}
