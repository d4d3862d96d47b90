//! What stands where.

use bevy_ecs::{prelude::*, system::SystemParam};

use super::{
    ground::Ground,
    herd::{Herds, Occupancy, OccupancyCache, components::Position},
};
use crate::{
    grid::Plane,
    model::{Population, SpeciesId},
};

/// Reads where the grass, the zombies and the animals of every species are.
#[derive(SystemParam)]
pub(super) struct Surroundings<'w, 's> {
    pub positions: Herds<'w, 's, &'static Position>,
    cache: Res<'w, OccupancyCache>,
    ground: Res<'w, Ground>,
}

impl Surroundings<'_, '_> {
    pub fn occupancy(&self, species: SpeciesId) -> &Occupancy {
        self.cache.get(species, || self.positions.living(species))
    }

    pub fn cells_of(&self, population: impl Into<Population>) -> &Plane {
        match population.into() {
            Population::Grass => self.ground.grass(),
            Population::Species(id) => self.occupancy(id).cells(),
            Population::Zombies => self.ground.zombies(),
        }
    }

    pub fn count(&self, population: Population) -> usize {
        self.positions.census.count(population, &self.ground)
    }

    /// Quicker than a count, for grass.
    pub fn has_any(&self, population: Population) -> bool {
        match population {
            Population::Grass => self.ground.has_grass(),
            other => self.count(other) > 0,
        }
    }
}

/// Moves animals, and keeps [`Surroundings`] from showing where they were.
#[derive(SystemParam)]
pub(super) struct PositionsMut<'w, 's> {
    positions: Herds<'w, 's, &'static mut Position>,
    cache: ResMut<'w, OccupancyCache>,
}

impl PositionsMut<'_, '_> {
    pub fn of_acting(&mut self, species: SpeciesId) -> &mut [Position] {
        self.cache.forget(species);
        self.positions.acting_mut(species)
    }
}
