//! The options of a start and of a sweep, which arrive as dicts.

use std::{num::NonZero, path::PathBuf, str::FromStr};

use pasture::{Input, Scenario, Setup, Sweep, Warning};
use pyo3::{prelude::*, types::PyDict};

use crate::{
    convert::{arrays, exception},
    waiting::{detached, watched},
};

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
    alive: Option<String>,
    seed: Option<u64>,
    settings: Vec<(String, String)>,
    measures: Vec<(String, String)>,
}

impl StartOptions {
    pub fn into_setup(self) -> PyResult<Setup> {
        let mut setup = Setup::default();
        setup.start = input(self.start);
        (setup.world, setup.rules, setup.agents) = (self.world, self.rules, self.agents);
        (setup.size, setup.edges) = (parsed(self.size)?, parsed(self.edges)?);
        (setup.alive, setup.seed) = (self.alive, self.seed);
        (setup.settings, setup.measures) = (self.settings, self.measures);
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
    independent_seeds: bool,
    control: Vec<(String, String)>,
    outcomes: Vec<String>,
    question: Option<String>,
    report: Option<PathBuf>,
    png: bool,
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
        (sweep.independent_seeds, sweep.control) = (self.independent_seeds, self.control);
        (sweep.outcomes, sweep.question) = (self.outcomes, self.question);
        (sweep.report, sweep.png) = (self.report, self.png);
        Ok(sweep)
    }
}

fn input((name, text): NameOrText) -> Option<Input> {
    name.map(Input::Named).or(text.map(Input::Text))
}

fn parsed<T: FromStr<Err = pasture::Error>>(text: Option<String>) -> PyResult<Option<T>> {
    text.map(|text| text.parse()).transpose().map_err(exception)
}

#[pyfunction]
pub fn has_setting(py: Python, options: StartOptions, key: &str) -> PyResult<bool> {
    let setup = options.into_setup()?;
    detached(py, || Ok(Scenario::load(setup)?.setting(key).is_ok()))
}

/// Gives the table of the runs. `warn` is called with each warning, and `report` with the runs that
/// are done and the number of all.
#[pyfunction]
pub fn sweep(
    py: Python,
    options: SweepOptions,
    out: PathBuf,
    warn: Py<PyAny>,
    report: Py<PyAny>,
) -> PyResult<Bound<PyDict>> {
    let warn_of =
        |all: &[Warning]| all.iter().try_for_each(|it| warn.call1(py, (it.to_string(),)).map(drop));
    let sweep = options.into_sweep()?;
    let job = detached(py, || sweep.prepare(out))?;
    warn_of(job.warnings())?;
    let results = watched(py, |watch| {
        job.run(|done, all| watch.goes_on_after(|py| report.call1(py, (done, all)).map(drop)))
    })?;
    warn_of(results.warnings())?;
    arrays(py, detached(py, || results.runs())?)
}
