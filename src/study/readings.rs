//! What a program can read off a run.

use std::sync::Arc;

use super::Run;
use crate::{
    error::{Error, Result, clipped},
    grid::Cell,
    model::{
        Agent, Animal, Counts, EventTotals, Events, Individual, Kind, Population, Scenario,
        SpeciesId, classic,
        columns::{Measure, Tallied},
    },
};

impl Run {
    /// How many there are now of `grass`, `zombies` or a species, or of what a zone counts, as in
    /// `sheep_in_reserve`. Fails on an unknown name.
    ///
    /// ```
    /// let run = pasture::Run::new(pasture::Scenario::load("food-chain")?)?;
    /// assert_eq!(run.count("foxes")?, 50);
    /// # Ok::<(), pasture::Error>(())
    /// ```
    pub fn count(&self, name: &str) -> Result<u64> {
        let (state, settings) = (self.simulation(), self.simulation().settings());
        let counts = Measure::all(settings).filter(|measure| measure.is_count());
        let measure = named(name, counts.map(|measure| (measure.name(settings), measure)))?;
        Ok(state.measure(measure).unwrap_or_default() as u64)
    }

    /// Every name that [`count`](Self::count) knows, with its count, in the order of the columns.
    pub fn census(&self) -> Vec<(String, u64)> {
        let (state, settings) = (self.simulation(), self.simulation().settings());
        let counts = Measure::all(settings).filter(|measure| measure.is_count());
        counts.map(|it| (it.name(settings), state.measure(it).unwrap_or_default() as u64)).collect()
    }

    /// The seed of the coming draws: the scenario's, unless [`Edit::Reseed`](crate::Edit::Reseed)
    /// has changed it.
    pub fn seed(&self) -> u64 {
        self.simulation().seed()
    }

    /// The id that the next new animal will get. The animals that an edit adds are numbered from it.
    pub fn next_id(&self) -> u64 {
        self.simulation().next_id()
    }

    /// How often something has happened since tick 0, by the name of its column in
    /// `pasture run --events`, as in `foxes_starved`. Fails on an unknown name.
    pub fn event_count(&self, name: &str) -> Result<u64> {
        let settings = self.simulation().settings();
        let tallied = named(name, Tallied::all(settings).map(|it| (it.name(settings), it)))?;
        Ok(self.simulation().events().get(tallied))
    }

    /// The animals of every species, by id.
    ///
    /// A saved run of version 1 holds no ages, so for one of those this runs it again.
    pub fn animals(&self) -> Vec<Animal> {
        let again = self.simulation().lacks_ages().then(|| self.run_again().ok()).flatten();
        let state = again.as_ref().unwrap_or(self).simulation();
        let settings = state.settings();
        let names: Vec<Arc<str>> =
            settings.names.species.iter().map(|it| it.as_str().into()).collect();
        let animal = |(id, it): (SpeciesId, _)| {
            Animal::new(Arc::clone(&names[id.index()]), &settings[id], it)
        };
        state.animals_by_id().map(animal).collect()
    }

    /// The cells with grass, in reading order.
    pub fn grass(&self) -> impl Iterator<Item = Cell> {
        self.simulation().grass().cells()
    }

    /// A setting's present value, written as for `--set`. Fails on an unknown key.
    pub fn setting(&self, key: &str) -> Result<String> {
        self.simulation().settings().get(key)
    }

    /// The grass, sheep, wolves and zombies now.
    pub fn counts(&self) -> Counts {
        Counts::of(&self.simulation().census(), &self.simulation().settings().names)
    }

    /// All births and deaths of sheep, wolves and zombies since tick 0.
    pub fn events(&self) -> Events {
        Events::of(&self.simulation().events(), &self.simulation().settings().names)
    }

    /// Every sheep, wolf and zombie, in reading order.
    pub fn agents(&self) -> Vec<Agent> {
        let (state, mut agents) = (self.simulation(), Vec::new());
        for kind in Kind::ALL {
            let agent = |Individual { cell, hunger, loneliness, .. }| Agent {
                cell,
                kind,
                hunger,
                loneliness,
            };
            match kind.among(&state.settings().names) {
                Ok(Population::Species(id)) => agents.extend(state.animals(id).map(agent)),
                Ok(_) => agents.extend(
                    state
                        .zombies()
                        .cells()
                        .map(|cell| agent(Individual { cell, ..Individual::default() })),
                ),
                Err(_) => {}
            }
        }
        agents.sort_unstable();
        agents
    }

    /// The start, with the settings that hold now.
    pub(crate) fn present_scenario(&self) -> Scenario {
        Scenario { settings: Arc::clone(self.simulation().settings()), ..self.scenario().clone() }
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
            _ => self.simulation().events(),
        }
    }
}

fn named<T>(name: &str, known: impl Iterator<Item = (String, T)>) -> Result<T> {
    let mut others = Vec::new();
    for (candidate, found) in known {
        if candidate == name {
            return Ok(found);
        }
        others.push(candidate);
    }
    Err(Error::new(format!("`{}` is not counted in this run", clipped(name)))
        .help("use the name of a column of `pasture run --events`")
        .suggest(name, others.iter().map(String::as_str)))
}
