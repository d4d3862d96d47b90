//! One run.

use std::{
    collections::BTreeMap,
    num::NonZero,
    path::PathBuf,
    time::{Duration, Instant},
};

use numpy::{IntoPyArray, PyArray1};
use pasture::{Edit, Measure};
use pyo3::{prelude::*, types::PyDict};

use crate::{
    animals::{Changes, animal_columns},
    convert::{Array, arrays, cells, exception},
    pictures::{Scale, colouring, css},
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

    fn save_layer(&self, py: Python, name: &str, path: PathBuf) -> PyResult<()> {
        detached(py, || self.0.save_layer(name, path))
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

    fn layers(&self) -> &[String] {
        self.0.view().settings().layers()
    }

    fn setting(&self, key: &str) -> PyResult<String> {
        self.0.setting(key).map_err(exception)
    }

    fn census(&self, py: Python) -> PyResult<Vec<(String, u64)>> {
        let (view, settings) = (self.0.view(), self.0.view().settings());
        let count = |it: Measure| (it.name(settings), view.measure(it).unwrap_or_default() as u64);
        detached(py, || Ok(Measure::all(settings).filter(|it| it.is_count()).map(count).collect()))
    }

    /// The globals and the measures.
    fn measures(&self, py: Python) -> PyResult<Vec<(String, f64)>> {
        let (view, settings) = (self.0.view(), self.0.view().settings());
        let is_named = |it: &Measure| matches!(it, Measure::Global(_) | Measure::Formula(_));
        let value = |it: Measure| (it.name(settings), view.measure(it).unwrap_or(f64::NAN));
        detached(py, || Ok(Measure::all(settings).filter(is_named).map(value).collect()))
    }

    fn measure(&self, py: Python, formula: &str) -> PyResult<f64> {
        detached(py, || Ok(self.0.measure(formula)?.unwrap_or(f64::NAN)))
    }

    fn add_measure(&mut self, py: Python, name: &str, formula: &str) -> PyResult<()> {
        detached(py, || self.0.add_measure(name, formula))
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

    /// Row after row.
    fn layer<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyArray1<f64>>> {
        Ok(detached(py, || self.0.layer(name).map(<[f64]>::to_vec))?.into_pyarray(py))
    }

    fn set_layer(&mut self, py: Python, name: &str, numbers: Array<f64>) -> PyResult<()> {
        self.edit(py, Edit::set_layer(name, numbers.as_slice()?.to_vec()))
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
        at: [Option<Array<i64>>; 2],
        numbers: BTreeMap<String, Array<f64>>,
    ) -> PyResult<()> {
        let [x, y] = at.each_ref().map(|it| it.as_ref().map(Array::as_slice).transpose());
        let numbers = numbers.iter().map(|(name, all)| Ok((name.as_str(), all.as_slice()?)));
        let numbers = numbers.collect::<PyResult<_>>()?;
        let changes = Changes { ids: ids.as_slice()?, species, cell: [x?, y?], numbers };
        let updates = changes.updates(&mut self.0).map_err(exception)?;
        self.edit(py, Edit::Update(updates))
    }

    fn picture(&self, py: Python, layers: Vec<String>) -> PyResult<(Vec<u8>, Vec<Scale>)> {
        let (view, colouring) = (self.0.view(), colouring(self.0.view(), &layers)?);
        let scales = || colouring.scales(view).into_iter().map(Scale::from).collect();
        detached(py, || Ok((colouring.to_png(view), scales())))
    }

    /// Each name, with its colour on the field and on paper.
    fn legend(&self) -> Vec<(String, String, String)> {
        let legend = pasture::legend(self.0.view()).into_iter();
        legend.map(|it| (it.name, css(it.on_field), css(it.on_paper))).collect()
    }

    fn record_gif(
        &mut self,
        py: Python,
        ticks: u64,
        every: NonZero<u64>,
        layers: Vec<String>,
    ) -> PyResult<Vec<u8>> {
        let (colouring, run, mut gif) =
            (colouring(self.0.view(), &layers)?, &mut self.0, Vec::new());
        watched(py, |watch| {
            colouring.record_gif(&mut gif, run, ticks, every, |_| watch.goes_on())
        })?;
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
