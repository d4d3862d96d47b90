//! One run.

use std::{
    collections::BTreeMap,
    num::NonZero,
    path::PathBuf,
    time::{Duration, Instant},
};

use numpy::{IntoPyArray, PyArray1};
use pasture::{Edit, Measure, Update};
use pyo3::{exceptions::PyValueError, prelude::*, types::PyDict};

use crate::{
    animals::animal_columns,
    convert::{Array, arrays, cells, css, exception},
    setup::StartOptions,
    waiting::{SLICE, detached, watched},
};

/// Stepping stays on the caller's thread for this long, since waking another takes microseconds.
const FIRST_SLICE: Duration = Duration::from_millis(5);

type Cells<'py> = (Array<'py, i64>, Array<'py, i64>);

#[pyclass(module = "pasture._native")]
pub struct Run(pasture::Run);

#[pymethods]
impl Run {
    #[staticmethod]
    fn open(py: Python, options: StartOptions) -> PyResult<Self> {
        let mut setup = options.into_setup()?;
        setup.default_seed = pasture::fresh_seed();
        detached(py, || pasture::Run::open(setup)).map(Self)
    }

    fn take_warnings(&mut self) -> Vec<String> {
        self.0.take_warnings().iter().map(ToString::to_string).collect()
    }

    #[staticmethod]
    fn from_json(py: Python, text: &str) -> PyResult<Self> {
        detached(py, || pasture::Run::from_json(text)).map(Self)
    }

    fn to_json(&self, py: Python) -> PyResult<String> {
        detached(py, || Ok(self.0.to_json()))
    }

    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        detached(py, || self.0.save(path))
    }

    fn fork(&self, py: Python) -> PyResult<Self> {
        detached(py, || Ok(Self(self.0.clone())))
    }

    fn step(&mut self, py: Python, ticks: u64) -> PyResult<()> {
        let goal = self.0.tick().saturating_add(ticks);
        detached(py, || self.step_towards(goal, FIRST_SLICE))?;
        while self.0.tick() < goal {
            py.check_signals()?;
            detached(py, || pasture::on_threads(|| self.step_towards(goal, SLICE)))?;
        }
        Ok(())
    }

    fn seek(&mut self, py: Python, tick: u64) -> PyResult<()> {
        if tick < self.0.tick() {
            detached(py, || self.0.seek(0))?;
        }
        self.step(py, tick - self.0.tick())
    }

    fn tick(&self) -> u64 {
        self.0.tick()
    }

    fn seed(&self) -> u64 {
        self.0.view().seed()
    }

    fn next_id(&self) -> u64 {
        self.0.view().next_id()
    }

    fn size(&self) -> (usize, usize) {
        let size = self.0.scenario().size();
        (size.width(), size.height())
    }

    fn species(&self) -> Vec<&str> {
        self.0.scenario().species().collect()
    }

    fn setting(&self, key: &str) -> PyResult<String> {
        self.0.setting(key).map_err(exception)
    }

    fn census(&self, py: Python) -> PyResult<Vec<(String, u64)>> {
        let (view, settings) = (self.0.view(), self.0.view().settings());
        let count = |it: Measure| (it.name(settings), view.measure(it).unwrap_or_default() as u64);
        detached(py, || Ok(Measure::all(settings).filter(|it| it.is_count()).map(count).collect()))
    }

    fn event_count(&self, name: &str) -> PyResult<u64> {
        self.0.count(name).map_err(exception)
    }

    fn history<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        arrays(py, watched(py, |watch| self.0.history(|_| watch.goes_on()))?)
    }

    fn animals<'py>(&self, py: Python<'py>, species: Option<&str>) -> PyResult<Bound<'py, PyDict>> {
        arrays(py, detached(py, || animal_columns(self.0.view(), species))?)
    }

    /// Row after row.
    fn grass<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<bool>>> {
        let (width, height) = self.size();
        let grass = detached(py, || {
            let mut grass = vec![false; width * height];
            self.0
                .view()
                .grass()
                .cells()
                .for_each(|it| grass[usize::from(it.y) * width + usize::from(it.x)] = true);
            Ok(grass)
        });
        Ok(grass?.into_pyarray(py))
    }

    fn set_grass(&mut self, py: Python, at: Cells) -> PyResult<()> {
        self.edit(py, Edit::SetGrass(cells(self.0.scenario().size(), &at)?))
    }

    fn set(&mut self, py: Python, key: &str, value: &str) -> PyResult<()> {
        self.edit(py, Edit::set(key, value))
    }

    fn reseed(&mut self, py: Python, seed: u64) -> PyResult<()> {
        self.edit(py, Edit::Reseed(seed))
    }

    fn scatter(&mut self, py: Python, species: String, count: u64) -> PyResult<()> {
        self.edit(py, Edit::Scatter(species, count))
    }

    fn place(&mut self, py: Python, species: String, at: Cells) -> PyResult<()> {
        self.edit(py, Edit::PlaceAnimals(species, cells(self.0.scenario().size(), &at)?))
    }

    fn remove(&mut self, py: Python, ids: Array<u64>) -> PyResult<()> {
        self.edit(py, Edit::Remove(ids.as_slice()?.to_vec()))
    }

    /// Every array is as long as `ids`.
    fn update(
        &mut self,
        py: Python,
        ids: Array<u64>,
        species: Option<Vec<String>>,
        at: Option<Cells>,
        numbers: BTreeMap<String, Array<f64>>,
    ) -> PyResult<()> {
        let mut updates: Vec<Update> = ids.as_slice()?.iter().copied().map(Update::of).collect();
        if let Some(names) = &species {
            updates = with_each(updates, names.iter().map(String::as_str), Update::species);
        }
        if let Some(at) = &at {
            updates = with_each(updates, cells(self.0.scenario().size(), at)?, Update::cell);
        }
        for (name, values) in &numbers {
            updates = with_each(updates, values.as_slice()?.iter().copied(), setter(name)?);
        }
        self.edit(py, Edit::Update(updates))
    }

    fn to_png(&self, py: Python) -> PyResult<Vec<u8>> {
        detached(py, || Ok(pasture::to_png(self.0.view())))
    }

    /// Each name, with its colour on the field and on paper.
    fn legend(&self) -> Vec<(String, String, String)> {
        let legend = pasture::legend(self.0.view()).into_iter();
        legend.map(|it| (it.name, css(it.on_field), css(it.on_paper))).collect()
    }

    fn record_gif(&mut self, py: Python, ticks: u64, every: NonZero<u64>) -> PyResult<Vec<u8>> {
        let (run, mut gif) = (&mut self.0, Vec::new());
        watched(py, |watch| pasture::record_gif(&mut gif, run, ticks, every, |_| watch.goes_on()))?;
        Ok(gif)
    }
}

impl Run {
    fn edit(&mut self, py: Python, edit: Edit) -> PyResult<()> {
        detached(py, || self.0.edit(edit))
    }

    fn step_towards(&mut self, goal: u64, time: Duration) -> pasture::Result<()> {
        let began = Instant::now();
        while self.0.tick() < goal && began.elapsed() < time {
            self.0.step()?;
        }
        Ok(())
    }
}

fn with_each<T>(
    updates: Vec<Update>,
    values: impl IntoIterator<Item = T>,
    set: impl Fn(Update, T) -> Update,
) -> Vec<Update> {
    updates.into_iter().zip(values).map(|(update, value)| set(update, value)).collect()
}

fn setter(name: &str) -> PyResult<fn(Update, f64) -> Update> {
    Ok(match name {
        "energy" => Update::energy,
        "speed" => Update::speed,
        "vision" => Update::vision,
        "birth_chance" => Update::birth_chance,
        "breed_energy" => Update::breed_energy,
        _ => return Err(PyValueError::new_err(format!("an animal has no {name} to update"))),
    })
}
