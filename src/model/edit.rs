//! Changes to a running simulation.

use smallvec::SmallVec;

use super::{Field, Numbers};
use crate::grid::Cell;

/// A change made between two ticks. Clicks, loaded rules and changed settings are all edits.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edit {
    /// Adds a zombie, which replaces the grass. It does nothing where one stands already.
    PlaceZombie(Cell),
    /// Plants grass, unless a zombie stands there.
    Plant(Cell),
    /// Removes the grass and every agent from a cell.
    Erase(Cell),
    /// Gives a setting a value, both written as for `--set`. See [`Edit::set`].
    Set(String, String),
    /// Adds an animal of the named species.
    PlaceAnimal(String, Cell),
    /// Adds this many animals of the named species, on random cells that are open to it.
    Scatter(String, u64),
    /// Removes the animals with these ids, and nothing else.
    Remove(Vec<u64>),
    /// Changes single animals.
    Update(Vec<Update>),
    /// Draws from another seed from now on, which gives the same present another future.
    Reseed(u64),
    /// Plants grass on those of these cells that are open to it and hold no zombie.
    Stamp(Vec<Cell>),
    /// Removes the grass and every agent from the rectangle with these two opposite corners.
    Clear(Cell, Cell),
    /// Adds an animal of the named species on each of these cells, in their order.
    PlaceAnimals(String, Vec<Cell>),
    /// Leaves grass on just those of these cells that are open to it and hold no zombie.
    SetGrass(Vec<Cell>),
    /// Gives every cell a new number in the named layer. See [`Edit::set_layer`].
    SetLayer(String, Numbers),
    /// Removes the grass from these cells, and nothing else.
    Mow(Vec<Cell>),
}

impl Edit {
    /// Gives a setting a value, as in `Edit::set("grass.rule", "B36/S23")`.
    pub fn set(key: &str, value: impl ToString) -> Self {
        Self::Set(key.to_owned(), value.to_string())
    }

    /// Gives a layer new numbers, row by row from the top left. Those off the land are ignored, and
    /// all others must be finite.
    ///
    /// ```
    /// let mut run = pasture::Run::open("sugarscape")?;
    /// let halved = run.layer("sugar")?.iter().map(|sugar| sugar / 2.0).collect();
    /// run.edit(pasture::Edit::set_layer("sugar", halved))?;
    /// assert_eq!(run.measure("highest(cells, sugar)")?, Some(2.0));
    /// # Ok::<(), pasture::Error>(())
    /// ```
    pub fn set_layer(name: &str, numbers: Vec<f64>) -> Self {
        Self::SetLayer(name.to_owned(), numbers.into())
    }

    /// Whether it can add to the population of this name.
    pub(crate) fn may_add(&self, population: &str) -> bool {
        match self {
            Self::PlaceZombie(_) => population == "zombies",
            Self::Plant(_) | Self::Stamp(_) | Self::SetGrass(_) => population == "grass",
            Self::PlaceAnimal(name, _) | Self::PlaceAnimals(name, _) | Self::Scatter(name, _) => {
                name == population
            }
            Self::Update(all) => all.iter().any(|it| it.species.as_deref() == Some(population)),
            Self::Erase(_)
            | Self::Clear(..)
            | Self::Mow(_)
            | Self::Remove(_)
            | Self::Set(..)
            | Self::SetLayer(..)
            | Self::Reseed(_) => false,
        }
    }

    /// The cells that it names, those of updates aside.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> {
        let (cells, corner): (&[Cell], _) = match self {
            Self::PlaceZombie(cell)
            | Self::PlaceAnimal(_, cell)
            | Self::Plant(cell)
            | Self::Erase(cell) => (&[], Some(cell)),
            Self::Clear(one, other) => (std::slice::from_ref(one), Some(other)),
            Self::Stamp(cells)
            | Self::Mow(cells)
            | Self::PlaceAnimals(_, cells)
            | Self::SetGrass(cells) => (cells, None),
            Self::Set(..)
            | Self::SetLayer(..)
            | Self::Scatter(..)
            | Self::Remove(_)
            | Self::Update(_)
            | Self::Reseed(_) => (&[], None),
        };
        cells.iter().chain(corner).copied()
    }
}

/// What to change of one animal. All else stays.
///
/// ```
/// use pasture::{Cell, Edit, Run, Scenario, Update};
///
/// let mut run = Run::new(Scenario::load("epidemic")?)?;
/// let first = run.animals()[0].id;
/// let patient = Update::of(first).species("sick").cell(Cell::new(0, 0)).energy(9.0);
/// run.edit(Edit::Update(vec![patient]))?;
/// assert_eq!(run.count("sick")?, 31);
/// # Ok::<(), pasture::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[must_use]
pub struct Update {
    pub(crate) id: u64,
    pub(crate) species: Option<String>,
    pub(crate) cell: Option<Cell>,
    /// In the order of the fields, and as bits, so that every update equals itself.
    numbers: SmallVec<[(Field, u64); 1]>,
    attributes: Vec<(String, u64)>,
}

impl Update {
    /// No change yet, to the animal with this id.
    pub fn of(id: u64) -> Self {
        Self { id, species: None, cell: None, numbers: SmallVec::new(), attributes: Vec::new() }
    }

    /// Turns it into another species.
    pub fn species(self, name: &str) -> Self {
        Self { species: Some(name.to_owned()), ..self }
    }

    /// Moves it.
    pub fn cell(self, cell: Cell) -> Self {
        Self { cell: Some(cell), ..self }
    }

    /// Sets its energy. Below 0 it starves in its next turn, unless that turn's meal makes up for it.
    pub fn energy(self, energy: f64) -> Self {
        self.with(Field::Energy, energy)
    }

    /// Sets its own speed. Its species must evolve that trait, as with the three others.
    pub fn speed(self, speed: f64) -> Self {
        self.with(Field::Speed, speed)
    }

    /// Sets its own vision.
    pub fn vision(self, vision: f64) -> Self {
        self.with(Field::Vision, vision)
    }

    /// Sets its own chance of a litter.
    pub fn birth_chance(self, chance: f64) -> Self {
        self.with(Field::BirthChance, chance)
    }

    /// Sets the energy that it needs for a litter.
    pub fn breed_energy(self, energy: f64) -> Self {
        self.with(Field::BreedEnergy, energy)
    }

    /// Sets one of the attributes of its species.
    ///
    /// ```
    /// use pasture::{Edit, Run, Update};
    ///
    /// let mut run = Run::open("sugarscape")?;
    /// run.edit(Edit::Update(vec![Update::of(7).attribute("sight", 9.0)]))?;
    /// assert_eq!(run.animals_with_ids(&[7])?[0].attribute("sight"), Some(9.0));
    /// # Ok::<(), pasture::Error>(())
    /// ```
    pub fn attribute(mut self, name: &str, number: f64) -> Self {
        self.attributes.retain(|given| given.0 != name);
        // A run keeps millions of these.
        self.attributes.reserve_exact(1);
        self.attributes.push((name.to_owned(), number.to_bits()));
        self
    }

    pub(crate) fn attributes(&self) -> impl Iterator<Item = (&str, f64)> {
        self.attributes.iter().map(|(name, bits)| (name.as_str(), f64::from_bits(*bits)))
    }

    pub(crate) fn with(mut self, field: Field, number: f64) -> Self {
        match self.numbers.binary_search_by_key(&field, |given| given.0) {
            Ok(place) => self.numbers[place].1 = number.to_bits(),
            Err(place) => self.numbers.insert(place, (field, number.to_bits())),
        }
        self
    }

    pub(crate) fn numbers(&self) -> impl Iterator<Item = (Field, f64)> {
        self.numbers.iter().map(|&(field, bits)| (field, f64::from_bits(bits)))
    }
}

/// An edit in a run's history. It is made after `tick` has run.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct TimedEdit {
    /// The tick after which it is made.
    pub tick: u64,
    /// What it does.
    pub edit: Edit,
    /// Whether it is undone together with the edit before it, as the cells of one drag are.
    pub(crate) joined: bool,
    /// The later edits that it cut off, which undoing it brings back. A save has them as a branch.
    pub(crate) displaced: Vec<TimedEdit>,
}
