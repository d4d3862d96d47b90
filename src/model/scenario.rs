//! The start of a run.

use std::sync::Arc;

use super::{
    Lesson, Numbers, Place, Population, Settings, check_animal_limit, check_settings, columns,
};
use crate::{
    error::{Error, Result, Warning},
    grid::{Cell, Edges, Grid, Plane, Size},
};

/// All that decides a run, edits aside: the grid, what is on it, the settings and the seed.
///
/// Build one from nothing, [`load`](Scenario::load) one, or write one
/// [as TOML](Scenario::from_toml); then change it.
///
/// ```
/// use pasture::{Cell, Edges, Run, Scenario, Size};
///
/// let scenario = Scenario::new(Size::new(20, 10)?)
///     .with_edges(Edges::Wall)
///     .with_grass([Cell::new(4, 5), Cell::new(5, 5), Cell::new(6, 5)])?
///     .with_animal("wolves", Cell::new(0, 0))?
///     .with_setting("wolves.max_lonely", "never")?
///     .with_seed(7);
/// let mut run = Run::new(scenario)?;
/// run.seek(100)?;
/// assert_eq!((run.count("grass")?, run.count("wolves")?), (3, 1));
/// # Ok::<(), pasture::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Scenario {
    pub(crate) name: String,
    pub(crate) grid: Grid,
    /// As large as the grid. Without it the grass is random.
    pub(crate) grass: Option<Arc<Plane>>,
    pub(crate) agents: Arc<Vec<(Cell, Population)>>,
    /// `energy`, `age` or an attribute, with a number for each of the agents. NaN leaves it as usual.
    pub(crate) given: Vec<(String, Numbers)>,
    /// The cells that the world's map lacks.
    pub(crate) off_world: Option<Arc<Plane>>,
    /// Where on Earth its maps lie.
    pub(crate) place: Option<Place>,
    pub(crate) settings: Arc<Settings>,
    pub(crate) seed: u64,
    /// The keys that were changed from its file, each with the value there. That is empty for a file or
    /// a part of the grid. It is `None` if nobody noted them.
    pub(crate) replaced: Option<Vec<(String, String)>>,
    pub(crate) lesson: Arc<Lesson>,
    pub(crate) warnings: Vec<Warning>,
}

/// Two are equal if they give the same run under the same name, whatever their history.
impl PartialEq for Scenario {
    fn eq(&self, other: &Self) -> bool {
        let Self { name, grid, grass, agents, given, off_world, place, settings, seed, .. } = self;
        (name, grid, seed, grass) == (&other.name, &other.grid, &other.seed, &other.grass)
            && (agents, given, off_world) == (&other.agents, &other.given, &other.off_world)
            && (place, settings) == (&other.place, &other.settings)
    }
}

impl Scenario {
    /// The key that is blamed for a listed agent.
    pub(crate) const AGENTS: &str = "agents";

    /// A torus with random grass, the classic sheep and wolves but none of them yet, and the seed 0.
    pub fn new(size: Size) -> Self {
        Self {
            name: "soup".to_owned(),
            grid: Grid { size, edges: Edges::Wrap },
            grass: None,
            agents: Arc::default(),
            given: Vec::new(),
            off_world: None,
            place: None,
            settings: Arc::default(),
            seed: 0,
            replaced: Some(Vec::new()),
            lesson: Arc::default(),
            warnings: Vec::new(),
        }
    }

    /// Sets what lies beyond the grid.
    pub fn with_edges(mut self, edges: Edges) -> Self {
        self.grid.edges = edges;
        self
    }

    /// Sets the seed, from which every random choice follows.
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Gives a setting a value, both written as for `--set`. Fails on an unknown key or a value
    /// out of range.
    pub fn with_setting(mut self, key: &str, value: impl ToString) -> Result<Self> {
        if let Some(replaced) = &mut self.replaced
            && replaced.iter().all(|earlier| earlier.0 != key)
        {
            replaced.push((key.to_owned(), self.settings.get(key)?));
        }
        Arc::make_mut(&mut self.settings).set_at_start(key, &value.to_string())?;
        Ok(self)
    }

    /// Adds a measure, as `--measure` does. Fails if the name is taken, or the formula has a slip.
    ///
    /// ```
    /// let scenario = pasture::Scenario::load("viability")?
    ///     .with_setting("founders", 10)?
    ///     .with_setting("lynxes.count", "2 * founders")?
    ///     .with_measure("pairs", "count(lynxes) / 2")?;
    /// let pairs = pasture::Run::new(scenario)?.history(|_| true)?.pop().unwrap();
    /// assert_eq!(pairs.values, pasture::Values::Real(vec![10.0]));
    /// # Ok::<(), pasture::Error>(())
    /// ```
    pub fn with_measure(mut self, name: &str, formula: &str) -> Result<Self> {
        Arc::make_mut(&mut self.settings).add_measure(name, formula).map(|()| self)
    }

    /// Starts with grass on exactly these cells. Fails if one is off the grid.
    pub fn with_grass(mut self, cells: impl IntoIterator<Item = Cell>) -> Result<Self> {
        let mut grass = Plane::new(self.grid.size);
        for cell in cells {
            self.grid.size.check(cell)?;
            grass.set(cell, true);
        }
        self.grass = Some(Arc::new(grass));
        Ok(self)
    }

    /// Adds a zombie. Fails if the cell is off the grid.
    pub fn with_zombie(self, cell: Cell) -> Result<Self> {
        self.with_listed(Population::Zombies, cell)
    }

    /// Adds an animal. Fails if the cell is off the grid, or if there is no such species.
    pub fn with_animal(self, species: &str, cell: Cell) -> Result<Self> {
        let id = self.settings.names.species_named(species)?;
        self.with_listed(Population::Species(id), cell)
    }

    pub(crate) fn with_listed(mut self, population: Population, cell: Cell) -> Result<Self> {
        self.grid.size.check(cell)?;
        Arc::make_mut(&mut self.agents).push((cell, population));
        self.given.iter_mut().for_each(|column| column.1.push(f64::NAN));
        Ok(self)
    }

    /// The names of its species, in the order in which they take their turns.
    pub fn species(&self) -> impl Iterator<Item = &str> {
        self.settings.names.species.iter().map(String::as_str)
    }

    /// A setting's value, written as for `--set`. Fails on an unknown key.
    pub fn setting(&self, key: &str) -> Result<String> {
        self.settings.get(key)
    }

    /// The size of the grid.
    pub fn size(&self) -> Size {
        self.grid.size
    }

    /// What lies beyond the grid.
    pub fn edges(&self) -> Edges {
        self.grid.edges
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The paragraph that its file gives as `about`, which may be empty.
    pub fn about(&self) -> &str {
        &self.lesson.about
    }

    /// The `questions` of its file.
    pub fn questions(&self) -> &[String] {
        &self.lesson.questions
    }

    /// What was skipped or read with a caveat as it was loaded, and the settings that do nothing.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Finds all that would keep it from starting.
    pub(crate) fn check(&self) -> Result<()> {
        self.check_room_for(0)?;
        check_settings(&self.settings, self.grid.size)?;
        let Settings { declares_species, zones, names, .. } = &*self.settings;
        if *declares_species || !zones.is_empty() || !names.is_plain() {
            columns::check_distinct(&self.settings)?;
        }
        let has_zombies = || self.agents.iter().any(|agent| agent.1 == Population::Zombies);
        if names.lacks_grass && (self.grass.is_some() || has_zombies()) {
            return Err(super::no_grass().about("a world or a zombie is given"));
        }
        self.check_listed()
    }

    /// Whether its grass comes with more than a pattern can say.
    pub(crate) fn has_world_map(&self) -> bool {
        self.grass.is_some() && (self.place.is_some() || self.off_world.is_some())
    }

    /// The cells that some map lacks, if any does.
    pub(crate) fn off_land(&self) -> Option<Arc<Plane>> {
        let of_layers = self.settings.layers.iter().filter_map(|it| it.off_land(self.size()));
        of_layers.map(Arc::new).chain(self.off_world.clone()).reduce(|mut all, more| {
            Arc::make_mut(&mut all).add(&more);
            all
        })
    }

    pub(crate) fn check_room_for(&self, more: usize) -> Result<()> {
        let animals = self.listed_animals() + self.settings.plain_count() + more;
        check_animal_limit(animals).map_err(|error| {
            let largest = self.settings.each_species().max_by_key(|it| it.1.count.number() as u32);
            let name = largest.map_or("", |(id, _)| self.settings.names.of_species(id));
            error.on_key(format!("{name}.count"))
        })
    }

    pub(crate) fn listed_animals(&self) -> usize {
        self.agents.iter().filter(|agent| agent.1 != Population::Zombies).count()
    }

    fn check_listed(&self) -> Result<()> {
        self.shut_out().map_or(Ok(()), |(_, error)| Err(error.about_key(Self::AGENTS.to_owned())))
    }

    /// The place of a listed agent that stands where it may not. The zones must be on the grid.
    pub(crate) fn shut_out(&self) -> Option<(usize, Error)> {
        self.agents.first()?;
        let (names, off_land) = (&self.settings.names, self.off_land());
        names.populations().find_map(|population| {
            let zones = self.settings.zones.iter().map(|zone| zone.cells(self.size()));
            let closed = self.settings.closed_to(population, zones, off_land.as_deref())?;
            let place = self.agents.iter().position(|it| it.1 == population && closed.get(it.0))?;
            let cell = self.agents[place].0;
            Some((place, closed_error(cell, names.of(population), off_land.as_deref())))
        })
    }
}

pub(crate) fn closed_error(cell: Cell, name: &str, off_land: Option<&Plane>) -> Error {
    if off_land.is_some_and(|cells| cells.get(cell)) {
        return Error::new(format!("{cell} is off the land, since a map lacks it"))
            .help("choose another cell, or give that cell a value in every map");
    }
    Error::new(format!("{cell} is in a zone that is closed to {name}"))
        .help("choose another cell, or change the zone's `closed_to`")
}
