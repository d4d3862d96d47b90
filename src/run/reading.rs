//! Reading a run by the names that users write.

use std::sync::Arc;

use super::{Run, tables};
use crate::{
    error::Result,
    formats::Column,
    model::{Animal, EventTotals, Group, Scenario, Settings, classic, columns::EventColumn},
    sim::Herd,
};

impl Run {
    /// How many there are now of `grass`, `zombies` or a species, or of what a zone counts, as in
    /// `sheep_in_reserve`; or how often something has happened since tick 0, as in `foxes_starved`.
    /// The names are the columns of `pasture run --events`. Fails on an unknown name.
    ///
    /// ```
    /// let run = pasture::Run::new(pasture::Scenario::load("food-chain")?)?;
    /// assert_eq!(run.count("foxes")?, 50);
    /// # Ok::<(), pasture::Error>(())
    /// ```
    pub fn count(&self, name: &str) -> Result<u64> {
        tables::count(self.view(), name)
    }

    /// A layer's numbers, row by row from the top left, with NaN off the land. Fails on an unknown name.
    ///
    /// ```
    /// let toml = "size = '5x3'\nlayers.depth.start = 'x + 10 * y'";
    /// let run = pasture::Run::new(pasture::Scenario::from_toml(toml)?)?;
    /// let (x, y, width) = (4, 1, run.scenario().size().width());
    /// assert_eq!(run.layer("depth")?[y * width + x], 14.0);
    /// # Ok::<(), pasture::Error>(())
    /// ```
    pub fn layer(&self, name: &str) -> Result<&[f64]> {
        Ok(self.view().layer(self.view().settings().names.place_in(Group::Layers, name)?))
    }

    /// Works a formula out for the world as it is now, as a measure is. `None` if that gives no
    /// number. Fails on a slip in the formula.
    ///
    /// ```
    /// let run = pasture::Run::new(pasture::Scenario::load("food-chain")?)?;
    /// assert_eq!(run.measure("count(foxes, energy >= 0) / 2")?, Some(25.0));
    /// assert_eq!(run.measure("mean(foxes, energy, false)")?, None);
    /// # Ok::<(), pasture::Error>(())
    /// ```
    pub fn measure(&self, formula: &str) -> Result<Option<f64>> {
        Ok(self.simulation.measure(&self.view().settings().question("the measure", formula)?))
    }

    /// Adds a measure to the whole run, its past included. Fails if the name is taken, or if the
    /// formula has a slip.
    ///
    /// ```
    /// let mut run = pasture::Run::open("viability")?;
    /// run.seek(2)?;
    /// run.add_measure("year", "2000 + tick")?;
    /// let column = run.history(|_| true)?.pop().unwrap();
    /// assert_eq!(column.values, pasture::Values::Real(vec![2000.0, 2001.0, 2002.0]));
    /// # Ok::<(), pasture::Error>(())
    /// ```
    pub fn add_measure(&mut self, name: &str, formula: &str) -> Result<()> {
        let start = self.scenario().clone().with_measure(name, formula)?;
        start.check()?;
        let mut present = Settings::clone(self.view().settings());
        present.add_measure(name, formula)?;
        let notes_more = present.keeps_meals() && !self.view().settings().keeps_meals();
        (self.history.start, self.unremarked) = (start, None);
        self.history.forget_frames();
        if !notes_more {
            self.simulation.adopt(present);
            return Ok(());
        }
        let tick = self.tick();
        self.restore(0);
        self.seek(tick)
    }

    /// The animals of every species, by id.
    pub fn animals(&self) -> Vec<Animal> {
        let herds: Vec<Herd> = self.view().herds().collect();
        Herd::by_id(&herds).into_iter().map(|(herd, row)| herd.animal(row)).collect()
    }

    /// The animals with these ids, in that order. Fails if one is not alive. The first call in a tick
    /// makes an index, so that later ones take no longer in a large herd than in a small one.
    pub fn animals_with_ids(&mut self, ids: &[u64]) -> Result<Vec<Animal>> {
        self.simulation.animals_with_ids(ids)
    }

    /// A setting's present value, written as for `--set`. Fails on an unknown key.
    pub fn setting(&self, key: &str) -> Result<String> {
        self.view().settings().get(key)
    }

    /// The start, with the settings that hold now.
    pub fn present_scenario(&self) -> Scenario {
        Scenario { settings: Arc::clone(self.view().settings()), ..self.scenario().clone() }
    }

    /// The events that `pasture run --events` counts. They are fewer if it has only ever had, and
    /// will only have, classic sheep and wolves.
    pub fn event_columns(&self) -> Vec<EventColumn> {
        let (settings, mut edits) = (&self.scenario().settings, self.history.edits.all().iter());
        let is_classic = classic::is_classic(settings)
            && edits.all(|it| classic::stays_classic(settings, &it.edit));
        classic::event_columns(settings, is_classic)
    }

    /// The totals that a table which begins now leaves out. What happened at tick 0 belongs in it.
    pub fn earlier_events(&self) -> EventTotals {
        match self.tick() {
            0 => EventTotals::none(self.scenario().settings.species.len()),
            _ => self.view().events(),
        }
    }

    /// The columns of `pasture run` for every tick from 0 to now, each after its edits. A run does
    /// not keep them, so this goes through it again. `go_on` is told each tick; if it answers false,
    /// this fails as [interrupted](crate::ErrorKind::Interrupted).
    pub fn history(&self, go_on: impl FnMut(u64) -> bool) -> Result<Vec<Column>> {
        tables::history(self, go_on)
    }
}
