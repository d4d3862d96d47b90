//! A finished sweep's tables, made from its journal.

use std::path::PathBuf;

use super::journal::Journal;
use crate::{
    error::{Error, Result, Warning},
    formats::{Column, Value, csv::Csv},
    host::output,
    render::{Figure, study_report},
    study::{Overview, Study, Table, tabulate},
};

/// What is written only if it is asked for.
pub(super) struct Extras {
    pub report: Option<PathBuf>,
    pub png: bool,
}

/// A finished sweep. Each table is read from the folder when it is asked for, and has the columns
/// of the CSV file of its name.
#[derive(Debug)]
pub struct SweepResults {
    folder: PathBuf,
    study: Study,
    fingerprint: u32,
    warnings: Vec<Warning>,
    failure: Option<Error>,
    /// The names of the tables and figures in the folder.
    pub(crate) written: Vec<String>,
}

impl SweepResults {
    pub(super) fn write(
        folder: PathBuf,
        study: Study,
        fingerprint: u32,
        extras: &Extras,
    ) -> Result<Self> {
        let (warnings, failure, written) = Default::default();
        let mut results = Self { folder, study, fingerprint, warnings, failure, written };
        let overview = results.write_tables()?;
        results.write_figures(&overview, extras.png)?;
        let (folder, study) = (&results.folder, &results.study);
        if let Some(path) = &extras.report {
            let page = study_report(study, &overview, path)?;
            output::write(path, |out| out.write_all(page.as_bytes()))?;
        }
        let warning = (overview.stopped_by_limit > 0).then(|| {
            let runs = overview.stopped_by_limit;
            Warning::new(format!("{runs} runs stopped at the limit of 50 million animals"))
        });
        let mut journal = Journal::scan(folder, fingerprint, study.runs())?;
        let failure = journal.failure(0..study.runs(), study)?;
        let notes = [warning, overview.gaps(), failure.clone()];
        Ok(Self { warnings: notes.into_iter().flatten().collect(), failure, ..results })
    }

    fn write_tables(&mut self) -> Result<Overview> {
        let mut files = Table::ALL.map(|_| None);
        for table in Table::all(&self.study) {
            let mut file = Csv::create(&self.folder.join(table.file_name()))?;
            file.uses_exponents = self.study.uses_formulas;
            file.texts(table.headings(&self.study)).end_row()?;
            files[table as usize] = Some(file);
            self.written.push(table.file_name().to_owned());
        }
        let overview = self
            .rows(|table, row| files[table as usize].iter_mut().try_for_each(|it| it.row(row)))?;
        files.into_iter().flatten().rev().try_for_each(Csv::finish).map(|()| overview)
    }

    /// A PNG from before is drawn again, so that none shows other results than the tables do.
    fn write_figures(&mut self, overview: &Overview, wants_png: bool) -> Result<()> {
        for figure in Figure::ALL {
            let Some(drawing) = figure.draw(&self.study, overview)? else { continue };
            let [svg, png] = ["svg", "png"].map(|ending| figure.file_name(ending));
            let has_png = wants_png || self.folder.join(&png).exists();
            for name in [svg].into_iter().chain(has_png.then_some(png)) {
                drawing.save(&self.folder.join(&name))?;
                self.written.push(name);
            }
        }
        Ok(())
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

    /// A row for each outcome of each combination that is not a [`control`](crate::Sweep::control);
    /// without one, none.
    pub fn effects(&self) -> Result<Vec<Column>> {
        self.columns(Table::Effects)
    }

    /// For each combination and species, a row for each tick at which its chance of extinction changes
    /// or a run ends.
    pub fn extinction(&self) -> Result<Vec<Column>> {
        self.columns(Table::Extinction)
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
