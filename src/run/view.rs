//! A run at one tick, borrowed.

use std::sync::Arc;

use crate::{
    grid::{Cell, Grid, Plane},
    model::{Animal, EventTotals, Population, Settings, SpeciesId, Trait, columns::Measure},
    sim::Simulation,
};

/// A run at one tick. It borrows the run and copies nothing.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(crate) simulation: &'a Simulation,
}

impl<'a> View<'a> {
    pub(super) fn of(simulation: &'a Simulation) -> Self {
        Self { simulation }
    }

    pub(crate) fn tick(self) -> u64 {
        self.simulation.tick()
    }

    pub(crate) fn seed(self) -> u64 {
        self.simulation.seed()
    }

    pub(crate) fn calm_since(self) -> u64 {
        self.simulation.calm_since()
    }

    pub(crate) fn grid(self) -> Grid {
        self.simulation.grid()
    }

    pub(crate) fn settings(self) -> &'a Arc<Settings> {
        self.simulation.settings()
    }

    /// The cells with grass.
    pub fn grass(self) -> &'a Plane {
        self.simulation.grass()
    }

    /// The cells with a zombie.
    pub fn zombies(self) -> &'a Plane {
        self.simulation.zombies()
    }

    pub(crate) fn zones(self) -> &'a [Arc<Plane>] {
        self.simulation.zones()
    }

    pub(crate) fn is_open(self, cell: Cell, population: Population) -> bool {
        self.simulation.is_open(cell, population)
    }

    pub(crate) fn has_animals(self) -> bool {
        self.simulation.has_animals()
    }

    pub(crate) fn count(self, population: Population) -> u64 {
        self.simulation.count(population)
    }

    pub(crate) fn measure(self, measure: Measure) -> Option<f64> {
        self.simulation.measure(measure)
    }

    pub(crate) fn events(self) -> EventTotals {
        self.simulation.events()
    }

    /// The cell of each animal and zombie, in no meaningful order.
    pub(crate) fn occupants(self) -> impl Iterator<Item = (Cell, Population)> {
        self.simulation.agents()
    }

    pub(crate) fn herd(self, species: SpeciesId) -> Herd<'a> {
        Herd { simulation: self.simulation, species }
    }

    pub(crate) fn animal(self, id: u64) -> Option<Animal> {
        let (species, animal) = self.simulation.animal(id)?;
        let name = self.settings().names.of_species(species).into();
        Some(Animal::new(name, species, &self.settings()[species], animal))
    }
}

/// The animals of one species, in no meaningful order.
#[derive(Clone, Copy)]
pub(crate) struct Herd<'a> {
    simulation: &'a Simulation,
    species: SpeciesId,
}

impl Herd<'_> {
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.simulation.cells(self.species)
    }

    pub fn animals(self) -> impl Iterator<Item = Animal> {
        let (settings, id) = (self.simulation.settings(), self.species);
        let name: Arc<str> = settings.names.of_species(id).into();
        self.simulation.animals(id).map(move |it| Animal::new(name.clone(), id, &settings[id], it))
    }

    pub fn values(self, feature: Trait) -> impl Iterator<Item = f64> {
        self.simulation.animals(self.species).map(move |it| it.traits[feature as usize])
    }
}
