//! A finished sweep's tables, made from its journal.

use std::path::PathBuf;

use super::{folder::PICTURE, journal::Journal};
use crate::{
    error::{Error, Result, Warning},
    formats::{Column, Value, csv::Csv},
    render::summary_plot,
    study::{Overview, Study, Table, tabulate},
};

/// A finished sweep. Each table is read from the folder when it is asked for, and has the columns
/// of the CSV file of its name.
#[derive(Debug)]
pub struct SweepResults {
    folder: PathBuf,
    study: Study,
    fingerprint: u32,
    warnings: Vec<Warning>,
    failure: Option<Error>,
}

impl SweepResults {
    pub(super) fn write(folder: PathBuf, study: Study, fingerprint: u32) -> Result<Self> {
        let results = Self { folder, study, fingerprint, warnings: Vec::new(), failure: None };
        let (folder, study) = (&results.folder, &results.study);
        let begin = |table: &Table| {
            let mut file = Csv::create(&folder.join(table.file_name()))?;
            file.uses_exponents = study.uses_formulas;
            file.texts(table.headings(study)).end_row().map(|()| file)
        };
        let mut files = Table::all(study).iter().map(begin).collect::<Result<Vec<_>>>()?;
        let overview = results.rows(|table, row| files[table as usize].row(row))?;
        files.into_iter().rev().try_for_each(Csv::finish)?;
        summary_plot(study, &overview.profiles)?.save(&folder.join(PICTURE))?;
        let warning = (overview.stopped_by_limit > 0).then(|| {
            let runs = overview.stopped_by_limit;
            Warning::new(format!("{runs} runs stopped at the limit of 50 million animals"))
        });
        let mut journal = Journal::scan(folder, fingerprint, study.runs())?;
        let failure = journal.failure(0..study.runs(), study)?;
        let notes = [warning, overview.gaps(), failure.clone()];
        Ok(Self { warnings: notes.into_iter().flatten().collect(), failure, ..results })
    }

    /// What came up in the runs: that some stopped at the limit on animals, that some stopped too soon
    /// for a statistic, and any [`failure`](Self::failure).
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// If a formula gave no number in some runs, this says in how many, and why in the first.
    pub fn failure(&self) -> Option<&Error> {
        self.failure.as_ref()
    }

    /// A row for each run.
    pub fn runs(&self) -> Result<Vec<Column>> {
        self.columns(Table::Runs)
    }

    /// A row for each combination.
    pub fn summary(&self) -> Result<Vec<Column>> {
        self.columns(Table::Summary)
    }

    /// A row for each run and tick that [`every`](crate::Sweep::every) asked for; without it, none.
    pub fn series(&self) -> Result<Vec<Column>> {
        self.columns(Table::Series)
    }

    fn columns(&self, wanted: Table) -> Result<Vec<Column>> {
        let mut columns: Vec<_> = wanted.headings(&self.study).iter().map(Column::empty).collect();
        self.rows(|table, row| {
            if table == wanted {
                columns.iter_mut().zip(row).for_each(|(column, &field)| column.push(field));
            }
            Ok(())
        })?;
        Ok(columns)
    }

    fn rows(&self, add_row: impl FnMut(Table, &[Value]) -> Result<()>) -> Result<Overview> {
        let mut journal = Journal::scan(&self.folder, self.fingerprint, self.study.runs())?;
        tabulate(&self.study, |run| journal.outcome(run, &self.study), add_row)
    }
}
