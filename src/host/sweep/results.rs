//! A finished sweep's tables, made from its journal.

use std::path::PathBuf;

use super::{folder::PICTURE, journal::Journal};
use crate::{
    error::{Result, Warning},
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
    warning: Option<Warning>,
}

impl SweepResults {
    pub(super) fn write(folder: PathBuf, study: Study, fingerprint: u32) -> Result<Self> {
        let results = Self { folder, study, fingerprint, warning: None };
        let (folder, study) = (&results.folder, &results.study);
        let begin = |table: &Table| {
            let mut file = Csv::create(&folder.join(table.file_name()))?;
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
        Ok(Self { warning, ..results })
    }

    /// What came up in the runs: that some stopped at the limit on animals.
    pub fn warnings(&self) -> &[Warning] {
        self.warning.as_slice()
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
