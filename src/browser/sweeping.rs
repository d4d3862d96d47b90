//! A sweep in memory, a run at a time. The page gives it an engine of its own, which it can end.

use std::{path::Path, sync::atomic::AtomicBool, time::Duration};

use super::{Page, Problem, prelude::*};
use crate::{
    formats::{Opener, csv::Csv, design},
    model::decimal::parse_number,
    render::{Figure, study_report},
    run::Input,
    study::{Outcome, Overview, Study, Sweep, Table, manifest, tabulate},
};

const SLICE: Duration = Duration::from_millis(50);
/// Each one's outcome is held until the end.
const MAX_RUNS: usize = 20_000;
const REPORT: &str = "sweep.html";

/// The options of `pasture sweep`, as they were typed. The files have been added.
#[derive(Deserialize, Tsify)]
pub struct SweepPlan {
    /// A scenario, or the manifest or the report of a sweep.
    pub start: String,
    pub vary: Vec<(String, String)>,
    pub design: Option<String>,
    pub runs: Option<String>,
    pub ticks: Option<String>,
}

/// What a file is to a sweep.
#[derive(Serialize, Tsify)]
pub enum SweepFile {
    Design,
    Study,
}

#[derive(Serialize, Tsify)]
pub struct SweepProgress {
    pub done: usize,
    pub runs: usize,
    pub notes: Vec<Problem>,
    /// At the end: the figures, the report and the tables.
    pub files: Vec<Made>,
}

#[derive(Serialize, Tsify)]
pub struct Made {
    pub name: String,
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    pub bytes: Vec<u8>,
}

pub(super) struct Sweeping {
    study: Study,
    outcomes: Vec<Outcome>,
    last: Option<Run>,
    notes: Vec<Error>,
}

impl Page {
    /// `None` for any other kind of file.
    pub fn sweep_file(&self, name: &str) -> Option<SweepFile> {
        let (mut opener, path) = (Opener::over(self.uploads.clone()), Path::new(name));
        self.uploads.begin_reading();
        if manifest::find(&mut opener, path).ok()?.is_some() {
            return Some(SweepFile::Study);
        }
        let source = opener.read(path).ok()?.into_text().ok()?;
        let key_only = |key: &str, _: Option<&str>| self.session.value(key);
        design::read(&source, key_only).ok().map(|_| SweepFile::Design)
    }

    pub fn begin_sweep(&mut self, plan: SweepPlan) -> Result<()> {
        let number = |text: Option<String>, what: &str| {
            text.map(|it| parse_number(&it).map_err(|error| error.about(what))).transpose()
        };
        let runs = number(plan.runs, "seeds")?.map(|runs: u64| runs.min(1 << 30) as usize);
        let none = || Error::new("a sweep needs one seed at least");
        let sweep = Sweep {
            setup: plan.start.into(),
            vary: plan.vary,
            design: plan.design.map(|name| Input::Named(name.into())),
            runs: runs.map(|runs| runs.try_into().map_err(|_| none())).transpose()?,
            ticks: number(plan.ticks, "ticks")?,
            ..Sweep::default()
        };
        let mut opener = Opener::over(self.uploads.clone());
        let study = sweep.study(&mut opener, None, manifest::VERSION)?;
        if study.runs() > MAX_RUNS {
            return Err(Error::new("this sweep is over the page's limit of 20,000 runs")
                .help("give fewer values or seeds, or use the pasture program"));
        }
        opener.warnings.extend(study.check_memory(1)?);
        let (outcomes, last, notes) = (Vec::new(), None, opener.warnings);
        self.sweeping = Some(Sweeping { study, outcomes, last, notes });
        Ok(())
    }

    pub fn continue_sweep(&mut self) -> Result<SweepProgress> {
        let sweeping = self.sweeping.as_mut().ok_or_else(|| Error::new("no sweep is under way"))?;
        let (end, runs) = (self.device.now() + SLICE, sweeping.study.runs());
        while sweeping.outcomes.len() < runs && self.device.now() < end {
            let Sweeping { study, outcomes, last, .. } = sweeping;
            outcomes.push(Outcome::of(study, outcomes.len(), last, &AtomicBool::new(false))?);
        }
        let done = sweeping.outcomes.len();
        let files = if done == runs { sweeping.finish()? } else { Vec::new() };
        let notes = sweeping.notes.iter().cloned().map(Problem::from).collect();
        self.sweeping.take_if(|_| done == runs);
        Ok(SweepProgress { done, runs, notes, files })
    }
}

impl Sweeping {
    fn finish(&mut self) -> Result<Vec<Made>> {
        let errors = &mut |run: usize| Ok(self.outcomes[run].error.clone());
        self.notes.extend(self.study.failure(0..self.study.runs(), errors)?);
        let ((overview, tables), mut files) = (self.tables()?, Vec::new());
        for figure in Figure::ALL {
            let Some(drawing) = figure.draw(&self.study, &overview)? else { continue };
            let (name, mut bytes) = (figure.file_name("svg"), Vec::new());
            drawing.write(&mut bytes, name.as_ref()).map_err(|it| Error::writing(&name, &it))?;
            files.push(Made { name, bytes });
        }
        let bytes = study_report(&self.study, &overview, REPORT.as_ref())?.into_bytes();
        files.extend([Made { name: REPORT.to_owned(), bytes }].into_iter().chain(tables));
        self.notes.extend(overview.gaps());
        Ok(files)
    }

    fn tables(&mut self) -> Result<(Overview, Vec<Made>)> {
        let (study, tables) = (&self.study, Table::all(&self.study));
        let empty = |table: &Table| Made { name: table.file_name().to_owned(), bytes: Vec::new() };
        let (mut files, mut writers): (Vec<_>, _) =
            (tables.iter().map(empty).collect(), Vec::new());
        for (&table, file) in tables.iter().zip(&mut files) {
            let mut csv = Csv::new(&file.name, &mut file.bytes);
            csv.uses_exponents = study.uses_formulas;
            csv.texts(table.headings(study)).end_row()?;
            writers.push((table, csv));
        }
        let outcome_of = |run: usize| Ok(std::mem::take(&mut self.outcomes[run]));
        let overview = tabulate(study, outcome_of, |table, row| {
            writers.iter_mut().filter(|it| it.0 == table).try_for_each(|it| it.1.row(row))
        })?;
        writers.into_iter().try_for_each(|mut it| it.1.flush())?;
        Ok((overview, files))
    }
}
