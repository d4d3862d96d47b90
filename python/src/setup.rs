//! The options of a start and of a sweep, which arrive as dicts.

use std::{num::NonZero, path::PathBuf, str::FromStr, sync::mpsc};

use pasture::{Input, Setup, Sweep};
use pyo3::prelude::*;

use crate::{convert::exception, waiting::watched};

/// A name or a path, or else the text of a file.
type NameOrText = (Option<PathBuf>, Option<String>);

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct StartOptions {
    start: NameOrText,
    world: Option<PathBuf>,
    rules: Option<PathBuf>,
    agents: Option<PathBuf>,
    size: Option<String>,
    edges: Option<String>,
    seed: Option<u64>,
    settings: Vec<(String, String)>,
}

impl StartOptions {
    pub fn into_setup(self) -> PyResult<Setup> {
        let mut setup = Setup::default();
        setup.start = input(self.start);
        (setup.world, setup.rules, setup.agents) = (self.world, self.rules, self.agents);
        (setup.size, setup.edges) = (parsed(self.size)?, parsed(self.edges)?);
        (setup.seed, setup.settings) = (self.seed, self.settings);
        Ok(setup)
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct SweepOptions {
    setup: StartOptions,
    vary: Vec<(String, String)>,
    design: NameOrText,
    runs: Option<NonZero<usize>>,
    ticks: Option<u64>,
    until: Option<String>,
    every: Option<NonZero<u64>>,
    measure_from: Option<u64>,
    events: bool,
    threads: Option<NonZero<usize>>,
}

impl SweepOptions {
    fn into_sweep(self) -> PyResult<Sweep> {
        let mut sweep = Sweep::default();
        sweep.setup = self.setup.into_setup()?;
        (sweep.vary, sweep.design) = (self.vary, input(self.design));
        (sweep.runs, sweep.ticks, sweep.until) = (self.runs, self.ticks, parsed(self.until)?);
        (sweep.every, sweep.measure_from) = (self.every, self.measure_from);
        (sweep.events, sweep.threads) = (self.events, self.threads);
        Ok(sweep)
    }
}

fn input((name, text): NameOrText) -> Option<Input> {
    name.map(Input::Named).or(text.map(Input::Text))
}

fn parsed<T: FromStr<Err = pasture::Error>>(text: Option<String>) -> PyResult<Option<T>> {
    text.map(|text| text.parse()).transpose().map_err(exception)
}

/// `report` is called with the new notes, the runs that are done, and the number of all.
#[pyfunction]
pub fn sweep(py: Python, options: SweepOptions, out: PathBuf, report: Py<PyAny>) -> PyResult<()> {
    let sweep = options.into_sweep()?;
    watched(py, |watch| {
        let (sender, warnings) = mpsc::channel();
        let on_note = |note: &str| _ = sender.send(note.to_owned());
        sweep.run(out, on_note, |done, all| {
            let warnings: Vec<String> = warnings.try_iter().collect();
            watch.goes_on_after(|py| report.call1(py, (warnings, done, all)).map(drop))
        })
    })
}
