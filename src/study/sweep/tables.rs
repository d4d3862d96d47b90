//! `runs.csv`, `summary.csv` and `series.csv`.

use std::path::Path;

use super::{
    Study, Summary,
    journal::Journal,
    outcome::{AGENT_LIMIT, MORTAL, Outcome},
};
use crate::{
    error::Result,
    formats::{csv::Csv, output::Output},
    model::Species,
};

pub(super) const RUNS: &str = "runs.csv";
pub(super) const SUMMARY: &str = "summary.csv";
pub(super) const SERIES: &str = "series.csv";

/// A picture has no room for more values of a key than this.
const MAX_DRAWN: usize = 100;

/// What is kept of the tables once they are written.
pub(crate) struct Tables {
    /// The values drawn for the first two varied keys.
    pub labels: [Vec<String>; 2],
    /// For each pair of those, the second changing fastest. Other keys are averaged over.
    pub summaries: Vec<Summary>,
    pub stopped_by_limit: usize,
}

pub(super) fn write(folder: &Path, study: &Study, journal: &mut Journal) -> Result<Tables> {
    let open = |name: &str, columns: Vec<String>| {
        let mut table = Csv::create(&folder.join(name))?;
        table.all(study.axes.iter().map(|axis| axis.key)).all(columns).end_row().map(|()| table)
    };
    let (mut runs, mut summaries) = (open(RUNS, run_columns())?, open(SUMMARY, summary_columns())?);
    let series_columns = columns(&["seed", "tick"], &["{}"], 4).collect();
    let mut series = study.keeps_series.then(|| open(SERIES, series_columns)).transpose()?;
    let mut tables = Tables::new(study);

    for combination in 0..study.combinations() {
        let mut summary = Summary::default();
        for run in study.runs_of(combination) {
            let outcome = journal.outcome(run)?;
            write_run(&mut runs, study, run, &outcome)?;
            if let Some(series) = &mut series {
                for (tick, counts) in &outcome.series {
                    series
                        .all(study.values(run))
                        .all([study.seed(run), *tick])
                        .all(counts)
                        .end_row()?;
                }
            }
            summary.add(&outcome);
            tables.add(study, combination, &outcome);
        }
        write_summary(summaries.all(study.values(combination)).all([study.replicates]), &summary)?;
    }
    series.into_iter().chain([runs, summaries]).try_for_each(Csv::finish)?;
    Ok(tables)
}

/// The `first` names, then each pattern filled in with the names of the first `species`.
fn columns(first: &[&str], patterns: &[&str], species: usize) -> impl Iterator<Item = String> {
    let named = Species::ALL.into_iter().take(species);
    let named = named.flat_map(|species| {
        patterns.iter().map(move |pattern| pattern.replace("{}", species.name()))
    });
    first.iter().map(ToString::to_string).chain(named)
}

fn run_columns() -> Vec<String> {
    columns(&["seed"], &["{}"], 4)
        .chain(columns(&[], &["mean_{}"], 4))
        .chain(columns(&[], &["{}_extinct_at"], MORTAL))
        .chain(columns(&["ticks", "ending"], &[], 0))
        .collect()
}

fn write_run(table: &mut Csv<Output>, study: &Study, run: usize, outcome: &Outcome) -> Result<()> {
    table.all(study.values(run)).all([study.seed(run)]).all(outcome.last).all(outcome.means());
    table.some(outcome.extinct[..MORTAL].iter().copied());
    table.all([outcome.ticks]).all([&outcome.ending]).end_row()
}

fn summary_columns() -> Vec<String> {
    columns(&["runs"], &["{}_mean", "{}_sd"], 4)
        .chain(columns(&[], &["mean_{}_mean", "mean_{}_sd"], 4))
        .chain(columns(&[], &["{}_survived"], 4))
        .chain(["all_survived".to_owned()])
        .collect()
}

fn write_summary(table: &mut Csv<Output>, summary: &Summary) -> Result<()> {
    table.some(summary.spreads());
    table
        .all(Species::ALL.map(|species| summary.survived(species)))
        .all([summary.all_survived()])
        .end_row()
}

impl Tables {
    fn new(study: &Study) -> Self {
        let labels = [0, 1].map(|axis| match study.axes.get(axis) {
            Some(axis) => {
                axis.values.iter().step_by(axis.values.len().div_ceil(MAX_DRAWN)).cloned().collect()
            }
            None => vec![String::new()],
        });
        let summaries = vec![Summary::default(); labels[0].len() * labels[1].len()];
        Self { labels, summaries, stopped_by_limit: 0 }
    }

    fn add(&mut self, study: &Study, combination: usize, outcome: &Outcome) {
        self.stopped_by_limit += usize::from(outcome.ending == AGENT_LIMIT);
        let mut values = study.values(combination);
        let [first, second] = self.labels.each_ref().map(|labels| {
            let value = values.next().unwrap_or_default();
            labels.iter().position(|label| label == value)
        });
        if let Some((first, second)) = first.zip(second) {
            self.summaries[first * self.labels[1].len() + second].add(outcome);
        }
    }
}
