//! Animals as plain data: one at a time, and a species in columns.

use std::sync::Arc;

use super::{Species, SpeciesId, Trait};
use crate::{
    error::{Cause, Error, Result},
    grid::{Cell, Direction},
};

pub(crate) const MAX_AGENTS: usize = 50_000_000;

pub(crate) fn check_agent_limit(agents: usize) -> Result<()> {
    if agents > MAX_AGENTS {
        return Err(Error::new(format!("{agents} agents are over the limit of 50 million"))
            .help("use a smaller grid, fewer animals or lower chances of birth")
            .caused_by(Cause::Limit));
    }
    Ok(())
}

/// One animal of any species at one moment.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Animal {
    /// No other animal of the run has this id. It stays through a change of species.
    pub id: u64,
    species: Arc<str>,
    species_id: SpeciesId,
    /// Where it stands.
    pub cell: Cell,
    /// Ticks that it has lived.
    pub age: u32,
    /// Its store of energy. It starves if this falls below 0.
    pub energy: f64,
    /// Ticks since it last ate, or since it appeared.
    pub hunger: u32,
    /// Ticks since it last had company, if its species counts them.
    pub loneliness: u32,
    /// Its steps a tick. Like the other traits, this is its own if it evolves, and otherwise its
    /// species' setting.
    pub speed: f64,
    /// How many steps far it sees.
    pub vision: f64,
    /// Its chance of a litter in each tick in which it could have one.
    pub birth_chance: f64,
    /// The energy that it needs for a litter.
    pub breed_energy: f64,
}

impl Animal {
    pub(crate) fn new(
        name: Arc<str>,
        species_id: SpeciesId,
        species: &Species,
        individual: Individual,
    ) -> Self {
        let Individual { id, cell, age, energy, hunger, loneliness, .. } = individual;
        let [speed, vision, birth_chance, breed_energy] =
            Trait::ALL.map(|feature| individual.value_of(feature, species));
        Self {
            id,
            species: name,
            species_id,
            cell,
            age,
            energy,
            hunger,
            loneliness,
            speed,
            vision,
            birth_chance,
            breed_energy,
        }
    }

    /// The name of its species.
    pub fn species(&self) -> &str {
        &self.species
    }

    pub(crate) fn species_id(&self) -> SpeciesId {
        self.species_id
    }
}

/// All that an animal has but its species.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Individual {
    /// Addresses its random draws, and is never used again.
    pub id: u64,
    pub cell: Cell,
    /// Of its last step.
    pub direction: Direction,
    pub age: u32,
    pub hunger: u32,
    pub loneliness: u32,
    pub energy: f64,
    /// In the order of [`Trait::ALL`]. Those that do not evolve are 0.
    pub traits: [f64; 4],
}

impl Individual {
    pub fn value_of(&self, feature: Trait, species: &Species) -> f64 {
        if species.does_evolve(feature) {
            self.traits[feature as usize]
        } else {
            species.usual(feature)
        }
    }

    /// Its traits as one of another species: its own where both evolve, and otherwise the usual.
    pub fn traits_as(&self, from: &Species, to: &Species) -> [f64; 4] {
        Trait::ALL.map(|feature| match (from.does_evolve(feature), to.does_evolve(feature)) {
            (_, false) => 0.0,
            (true, true) => self.traits[feature as usize],
            (false, true) => to.usual(feature),
        })
    }
}

/// What only some species need stored with each animal.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Parts {
    pub energy: bool,
    pub age: bool,
    pub direction: bool,
    pub loneliness: bool,
    pub traits: bool,
}

impl Parts {
    pub fn with(self, other: Self) -> Self {
        Self {
            energy: self.energy | other.energy,
            age: self.age | other.age,
            direction: self.direction | other.direction,
            loneliness: self.loneliness | other.loneliness,
            traits: self.traits | other.traits,
        }
    }
}

/// Animals of one species, in no meaningful order. A column that is all 0 may be empty.
#[derive(Debug, Clone, Default)]
pub(crate) struct Animals {
    pub ids: Vec<u64>,
    pub cells: Vec<Cell>,
    pub directions: Vec<Direction>,
    pub ages: Vec<u32>,
    pub hungers: Vec<u32>,
    pub loneliness: Vec<u32>,
    pub energies: Vec<f64>,
    pub traits: Vec<[f64; 4]>,
}

impl Animals {
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ids.is_empty()
    }

    /// The parts that any of them has.
    pub fn parts(&self) -> Parts {
        Parts {
            energy: !self.energies.is_empty(),
            age: !self.ages.is_empty(),
            direction: !self.directions.is_empty(),
            loneliness: !self.loneliness.is_empty(),
            traits: !self.traits.is_empty(),
        }
    }

    pub fn push(&mut self, animal: Individual) {
        let row = self.len();
        self.ids.push(animal.id);
        self.cells.push(animal.cell);
        push_unless_zero(&mut self.directions, row, animal.direction);
        push_unless_zero(&mut self.ages, row, animal.age);
        push_unless_zero(&mut self.hungers, row, animal.hunger);
        push_unless_zero(&mut self.loneliness, row, animal.loneliness);
        push_unless_zero(&mut self.energies, row, animal.energy);
        push_unless_zero(&mut self.traits, row, animal.traits);
    }

    pub fn get(&self, row: usize) -> Individual {
        fn at<T: Copy + Default>(column: &[T], row: usize) -> T {
            column.get(row).copied().unwrap_or_default()
        }
        Individual {
            id: self.ids[row],
            cell: self.cells[row],
            direction: at(&self.directions, row),
            age: at(&self.ages, row),
            hunger: at(&self.hungers, row),
            loneliness: at(&self.loneliness, row),
            energy: at(&self.energies, row),
            traits: at(&self.traits, row),
        }
    }

    /// The rows, in the order of their ids.
    pub fn rows_by_id(&self) -> Vec<u32> {
        let mut rows: Vec<(u64, u32)> = self.ids.iter().copied().zip(0..).collect();
        rows.sort_unstable();
        rows.into_iter().map(|(_, row)| row).collect()
    }

    /// Keeps the first `rows`, and gives back the memory of the others.
    pub fn shrink_to(&mut self, rows: usize) {
        fn shrink<T>(column: &mut Vec<T>, rows: usize) {
            column.truncate(rows);
            column.shrink_to_fit();
        }
        shrink(&mut self.ids, rows);
        shrink(&mut self.cells, rows);
        shrink(&mut self.directions, rows);
        shrink(&mut self.ages, rows);
        shrink(&mut self.hungers, rows);
        shrink(&mut self.loneliness, rows);
        shrink(&mut self.energies, rows);
        shrink(&mut self.traits, rows);
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.ids)
            + size_of_val(&*self.cells)
            + size_of_val(&*self.directions)
            + size_of_val(&*self.ages)
            + size_of_val(&*self.hungers)
            + size_of_val(&*self.loneliness)
            + size_of_val(&*self.energies)
            + size_of_val(&*self.traits)
    }
}

fn push_unless_zero<T: Copy + Default + PartialEq>(column: &mut Vec<T>, row: usize, value: T) {
    if value != T::default() || !column.is_empty() {
        column.resize(row, T::default());
        column.push(value);
    }
}

impl FromIterator<Individual> for Animals {
    fn from_iter<I: IntoIterator<Item = Individual>>(individuals: I) -> Self {
        let mut animals = Self::default();
        individuals.into_iter().for_each(|animal| animals.push(animal));
        animals
    }
}

/// The same animals, in whatever order.
impl PartialEq for Animals {
    fn eq(&self, other: &Self) -> bool {
        let ours = self.rows_by_id().into_iter().map(|row| self.get(row as usize));
        ours.eq(other.rows_by_id().into_iter().map(|row| other.get(row as usize)))
    }
}
