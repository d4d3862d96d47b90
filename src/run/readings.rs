//! What a program can read off a run.

use std::sync::Arc;

use super::Run;
use crate::{
    error::{Error, Hint, Result, clipped, phrase},
    model::{
        Animal, EventTotals, Scenario, SpeciesId, classic,
        columns::{Measure, Tallied},
    },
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
        let (view, settings) = (self.view(), self.view().settings());
        let counts = Measure::all(settings).filter(|measure| measure.is_count());
        if let Some(measure) = counts.clone().find(|it| it.name(settings) == name) {
            return Ok(view.measure(measure).unwrap_or_default() as u64);
        }
        if let Some(event) = Tallied::all(settings).find(|it| it.name(settings) == name) {
            return Ok(view.events().get(event));
        }
        let events = Tallied::all(settings).map(|it| it.name(settings));
        let known: Vec<String> = counts.map(|it| it.name(settings)).chain(events).collect();
        Err(Error::new(format!("`{}` is not counted in this run", clipped(name)))
            .help(phrase!["use the name of a column of ", Hint::EventColumns])
            .suggest(name, known.iter().map(String::as_str)))
    }

    /// Every name that [`count`](Self::count) knows, with its count, in the order of the columns.
    pub fn census(&self) -> Vec<(String, u64)> {
        let (state, settings) = (&self.simulation, self.simulation.settings());
        let counts = Measure::all(settings).filter(|measure| measure.is_count());
        counts.map(|it| (it.name(settings), state.measure(it).unwrap_or_default() as u64)).collect()
    }

    /// The seed of the coming draws: the scenario's, unless [`Edit::Reseed`](crate::Edit::Reseed)
    /// has changed it.
    pub fn seed(&self) -> u64 {
        self.simulation.seed()
    }

    /// The id that the next new animal will get. The animals that an edit adds are numbered from it.
    pub fn next_id(&self) -> u64 {
        self.simulation.next_id()
    }

    /// The animals of every species, by id.
    pub fn animals(&self) -> Vec<Animal> {
        let state = &self.simulation;
        let settings = state.settings();
        let names: Vec<Arc<str>> =
            settings.names.species.iter().map(|it| it.as_str().into()).collect();
        let animal = |(id, it): (SpeciesId, _)| {
            Animal::new(Arc::clone(&names[id.index()]), id, &settings[id], it)
        };
        state.animals_by_id().map(animal).collect()
    }

    /// A setting's present value, written as for `--set`. Fails on an unknown key.
    pub fn setting(&self, key: &str) -> Result<String> {
        self.simulation.settings().get(key)
    }

    /// The start, with the settings that hold now.
    pub(crate) fn present_scenario(&self) -> Scenario {
        Scenario { settings: Arc::clone(self.simulation.settings()), ..self.scenario().clone() }
    }

    /// Whether it has only ever had, and will only have, classic sheep and wolves.
    pub(crate) fn is_classic(&self) -> bool {
        let (settings, mut edits) = (&self.scenario().settings, self.history.edits.iter());
        settings.is_classic() && edits.all(|stamped| settings.stays_classic(&stamped.edit))
    }

    /// The columns of `--events`.
    pub(crate) fn event_columns(&self) -> Vec<Tallied> {
        classic::event_columns(&self.scenario().settings, self.is_classic())
    }

    /// The totals that a table which begins now leaves out. What happened at tick 0 belongs in it.
    pub(crate) fn earlier_events(&self) -> EventTotals {
        match self.tick() {
            0 => EventTotals::none(self.scenario().settings.species.len()),
            _ => self.simulation.events(),
        }
    }
}
