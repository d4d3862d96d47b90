//! The columns and rows of a sweep's tables, for a file or for memory.

use super::{Effect, Estimate, Outcome, Response, Risk, Study, Summary, finding::Finding};
use crate::{
    error::{Error, Result},
    formats::Value,
    model::columns::Measure,
};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Table {
    Runs,
    Summary,
    Extinction,
    Series,
    Effects,
}

const OF_EXTINCTION: &str =
    "species tick at_risk extinctions censored extinct extinct_low extinct_high";
const OF_EFFECTS: &str = "outcome difference difference_low difference_high pairs treatment_mean \
                          control_mean compared_with";

impl Table {
    pub const ALL: [Self; 5] =
        [Self::Runs, Self::Summary, Self::Extinction, Self::Series, Self::Effects];

    /// Those that a study has.
    pub fn all(study: &Study) -> Vec<Self> {
        let is_made = |table: &Self| match table {
            Self::Series => study.protocol.keeps_series,
            Self::Effects => study.has_control(),
            _ => true,
        };
        Self::ALL.into_iter().filter(is_made).collect()
    }

    pub const fn file_name(self) -> &'static str {
        ["runs.csv", "summary.csv", "extinction.csv", "series.csv", "effects.csv"][self as usize]
    }

    pub fn headings(self, study: &Study) -> Vec<String> {
        study.protocol.keys().map(str::to_owned).chain(self.own_headings(study)).collect()
    }

    /// Those after the varied keys.
    fn own_headings(self, study: &Study) -> Vec<String> {
        let fixed = |names: &str| names.split(' ').map(str::to_owned).collect::<Vec<_>>();
        let measures = (0..study.measures.len()).map(|place| Response::Last(place).name(study));
        match self {
            Self::Runs => RunColumn::all(study).iter().map(|it| it.heading(study)).collect(),
            Self::Summary => SummaryColumn::all(study).iter().map(|it| it.heading(study)).collect(),
            Self::Extinction => fixed(OF_EXTINCTION),
            Self::Series => fixed("seed tick").into_iter().chain(measures).collect(),
            Self::Effects => fixed(OF_EFFECTS),
        }
    }
}

impl Study {
    /// Fails if a varied parameter has the name of a column.
    pub(super) fn check_headings(&self) -> Result<()> {
        for table in Table::all(self) {
            let own = table.own_headings(self);
            if let Some(key) = self.protocol.keys().find(|&key| own.iter().any(|it| it == key)) {
                let file = table.file_name();
                return Err(Error::new(format!("{file} would have two columns `{key}`"))
                    .help("give the parameter another name"));
            }
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
enum RunColumn {
    Seed,
    Of(Response),
    ExtinctAt(usize),
    Ticks,
    Ending,
    Error,
}

impl RunColumn {
    fn all(study: &Study) -> Vec<Self> {
        let numbers = study.responses.iter().filter(|it| !it.is_share());
        let mut numbers = numbers.map(|&it| Self::Of(it));
        let places = 0..study.measures.len();
        let mut all = vec![Self::Seed];
        all.extend(numbers.by_ref().take(2 * places.len()));
        all.extend(places.filter(|&at| study.measures[at].can_die_out()).map(Self::ExtinctAt));
        all.extend([Self::Ticks, Self::Ending].into_iter().chain(numbers));
        all.extend(study.uses_formulas.then_some(Self::Error));
        all
    }

    fn heading(self, study: &Study) -> String {
        match self {
            Self::Seed => "seed".to_owned(),
            Self::Of(response) => response.name(study),
            Self::ExtinctAt(place) => format!("{}_extinct_at", Response::Last(place).name(study)),
            Self::Ticks => "ticks".to_owned(),
            Self::Ending => "ending".to_owned(),
            Self::Error => "error_message".to_owned(),
        }
    }
}

/// The numbers are places among the responses.
#[derive(Clone, Copy)]
enum SummaryColumn {
    Runs,
    Mean(usize),
    Deviation(usize),
    Size(usize),
    FailedRuns,
    /// With which end of the interval.
    End(usize, usize),
}

impl SummaryColumn {
    fn all(study: &Study) -> Vec<Self> {
        let (mut all, places) = (vec![Self::Runs], 0..study.responses.len());
        for (place, response) in study.responses.iter().enumerate() {
            all.push(Self::Mean(place));
            all.extend((!response.is_share()).then_some(Self::Deviation(place)));
        }
        let measures = study.measures.iter().chain(&study.measures).enumerate();
        all.extend(measures.filter(|it| Measure::may_be_missing(*it.1)).map(|it| Self::Size(it.0)));
        all.extend(study.uses_formulas.then_some(Self::FailedRuns));
        all.extend(places.flat_map(|place| [0, 1].map(|end| Self::End(place, end))));
        all
    }

    fn heading(self, study: &Study) -> String {
        let name = |place: usize| study.responses[place].name(study);
        match self {
            Self::Runs => "runs".to_owned(),
            Self::Mean(place) if study.responses[place].is_share() => name(place),
            Self::Mean(place) => name(place) + "_mean",
            Self::Deviation(place) => name(place) + "_sd",
            Self::Size(place) => name(place) + "_n",
            Self::FailedRuns => "failed_runs".to_owned(),
            Self::End(place, end) => Self::Mean(place).heading(study) + ["_low", "_high"][end],
        }
    }

    fn value(self, study: &Study, summary: &Summary) -> Value<'static> {
        match self {
            Self::Runs => Value::Whole(summary.runs),
            Self::Mean(place) => Value::Real(summary.all[place].mean()),
            Self::Deviation(place) => Value::Real(summary.all[place].deviation()),
            Self::Size(place) => Value::Whole(summary.all[place].count),
            Self::FailedRuns => Value::Whole(summary.failed_runs),
            Self::End(at, end) => fields(study.responses[at].estimate(&summary.all[at]))[1 + end],
        }
    }
}

/// The value and the two ends of its interval.
fn fields(estimate: Option<Estimate>) -> [Value<'static>; 3] {
    let end = |end: usize| Some(estimate?.interval?[end]);
    [estimate.map(|it| it.value), end(0), end(1)].map(Value::Real)
}

/// Makes the rows of one combination.
pub(super) struct Rows<'a> {
    study: &'a Study,
    keys: Vec<Value<'a>>,
    of_runs: Vec<RunColumn>,
    add_row: &'a mut dyn FnMut(Table, &[Value]) -> Result<()>,
}

impl<'a> Rows<'a> {
    pub fn new(
        study: &'a Study,
        number: usize,
        add_row: &'a mut dyn FnMut(Table, &[Value]) -> Result<()>,
    ) -> Self {
        let keys = study.combination(number).values().map(Value::Text).collect();
        Self { study, keys, of_runs: RunColumn::all(study), add_row }
    }

    fn add(&mut self, table: Table, parts: &[&[Value]]) -> Result<()> {
        let mut row = self.keys.clone();
        parts.iter().for_each(|part| row.extend_from_slice(part));
        (self.add_row)(table, &row)
    }

    pub fn of_run(&mut self, seed: u64, outcome: &Outcome, findings: &[Finding]) -> Result<()> {
        let value = |column: &RunColumn| match *column {
            RunColumn::Seed => Value::Whole(seed),
            RunColumn::Of(it) => Value::Real(it.of(self.study, outcome, findings).flatten()),
            RunColumn::ExtinctAt(at) => Value::Real(findings[at].extinct_at.map(|it| it as f64)),
            RunColumn::Ticks => Value::Whole(outcome.ticks),
            RunColumn::Ending => Value::Text(&outcome.ending),
            RunColumn::Error => Value::Text(outcome.error.as_deref().unwrap_or("")),
        };
        self.add(Table::Runs, &[&Vec::from_iter(self.of_runs.iter().map(value))])?;
        outcome.series.iter().try_for_each(|(tick, numbers)| {
            let numbers = Vec::from_iter(numbers.iter().map(|number| Value::Real(number.0)));
            self.add(Table::Series, &[&[seed, *tick].map(Value::Whole), &numbers])
        })
    }

    /// `effects` are by response, and `risks` by measure.
    pub fn of_combination(
        &mut self,
        summary: &Summary,
        effects: &[Effect],
        risks: &[Vec<Risk>],
    ) -> Result<()> {
        let study = self.study;
        let row = SummaryColumn::all(study).into_iter().map(|it| it.value(study, summary));
        self.add(Table::Summary, &[&Vec::from_iter(row)])?;
        for (place, curve) in risks.iter().enumerate() {
            let name = Response::Last(place).name(study);
            for it in curve {
                let counts = [it.tick, it.at_risk, it.extinctions, it.censored].map(Value::Whole);
                let chance = fields(Some(it.chance));
                self.add(Table::Extinction, &[&[Value::Text(&name)], &counts, &chance])?;
            }
        }
        let control = study.aim.control.iter().map(|(key, value)| format!("{key}={value}"));
        let control = Vec::from_iter(control).join(" ");
        for (response, it) in study.responses.iter().zip(effects) {
            let pairs = it.pairs().map(|pairs| pairs as f64);
            let rest = [pairs, it.treatment.mean(), it.control.mean()].map(Value::Real);
            let (name, difference) = (response.name(study), fields(it.difference()));
            let [name, control] = [&name, &control].map(|it| [Value::Text(it)]);
            self.add(Table::Effects, &[&name, &difference, &rest, &control])?;
        }
        Ok(())
    }
}
