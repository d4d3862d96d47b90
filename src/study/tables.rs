//! `runs.csv`, `summary.csv` and `series.csv`.

use std::path::Path;

use super::{
    Profile, Study, Summary,
    journal::Journal,
    outcome::{AGENT_LIMIT, Outcome},
    summary::Spread,
};
use crate::{error::Result, formats::csv::Csv, host::output::Output, model::columns::Measure};

pub(super) const RUNS: &str = "runs.csv";
pub(super) const SUMMARY: &str = "summary.csv";
pub(super) const SERIES: &str = "series.csv";

/// What is kept of the tables once they are written.
pub(crate) struct Tables {
    pub profiles: Vec<Profile>,
    pub stopped_by_limit: usize,
}

pub(super) fn write(folder: &Path, study: &Study, journal: &mut Journal) -> Result<Tables> {
    let (names, keeps_series) = (Names(study), study.protocol.keeps_series);
    let open = |name: &str, columns: Vec<String>| {
        let mut table = Csv::create(&folder.join(name))?;
        table.texts(study.protocol.keys()).texts(columns).end_row().map(|()| table)
    };
    let (mut runs, mut summaries) =
        (open(RUNS, names.of_runs())?, open(SUMMARY, names.of_summary())?);
    let mut series = keeps_series.then(|| open(SERIES, names.of_series())).transpose()?;
    let mut tables = Tables { profiles: Profile::all(study), stopped_by_limit: 0 };

    for number in 0..study.combinations() {
        let (mut summary, combination) = (Summary::default(), study.combination(number));
        for run in study.runs_of(number) {
            let outcome = journal.outcome(run, study)?;
            write_run(runs.texts(combination.values()).counts([study.seed(run)]), study, &outcome)?;
            if let Some(series) = &mut series {
                for (tick, numbers) in &outcome.series {
                    series.texts(combination.values()).counts([study.seed(run), *tick]);
                    series.numbers(numbers.iter().map(|number| number.0)).end_row()?;
                }
            }
            summary.add(&outcome, &study.measures);
            tables
                .profiles
                .iter_mut()
                .for_each(|it| it.add(combination, &outcome, &study.measures));
            tables.stopped_by_limit += usize::from(outcome.ending == AGENT_LIMIT);
        }
        write_summary(summaries.texts(combination.values()), study, &summary)?;
    }
    series.into_iter().chain([runs, summaries]).try_for_each(Csv::finish)?;
    Ok(tables)
}

fn write_run(table: &mut Csv<Output>, study: &Study, outcome: &Outcome) -> Result<()> {
    table.numbers(outcome.last.iter().map(|number| number.0)).numbers(outcome.means());
    table.counts(places(study, Measure::can_die_out).map(|place| outcome.extinct[place]));
    table.counts([outcome.ticks]).texts([&outcome.ending]).numbers(outcome.extras()).end_row()
}

fn write_summary(table: &mut Csv<Output>, study: &Study, summary: &Summary) -> Result<()> {
    let both = |spread: &Spread| [spread.mean(), spread.deviation()];
    table
        .counts([study.replicates as u64])
        .numbers(summary.last.iter().chain(&summary.means).flat_map(both));
    table.numbers(places(study, Measure::is_count).map(|place| summary.survived(place)));
    table.numbers([summary.all_survived()]).numbers(summary.extras.iter().flat_map(both)).end_row()
}

fn places(study: &Study, is_wanted: fn(Measure) -> bool) -> impl Iterator<Item = usize> {
    (0..study.measures.len()).filter(move |&place| is_wanted(study.measures[place]))
}

/// The columns after those of the varied keys.
struct Names<'a>(&'a Study);

impl Names<'_> {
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
