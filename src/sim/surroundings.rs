//! What stands where.

use bevy_ecs::{prelude::*, system::SystemParam};

use super::{
    formulas::Formulas,
    ground::Ground,
    herd::{Herd, Herds, Occupancy, OccupancyCache, WholeAnimals, components::*},
    subjects::{Source, Stock, Subjects},
    turn::Context,
};
use crate::{
    grid::Plane,
    model::{Population, Settings, SpeciesId},
};

/// Reads the ground and the animals of every species: where they are, and all that formulas can.
#[derive(SystemParam)]
pub(super) struct Surroundings<'w, 's> {
    pub positions: Herds<'w, 's, &'static Position>,
    animals: WholeAnimals<'w, 's>,
    cache: Res<'w, OccupancyCache>,
    ground: Res<'w, Ground>,
}

impl Surroundings<'_, '_> {
    pub fn formulas<'a>(&'a self, context: &'a Context) -> Formulas<'a> {
        let Context { rules, dice, failure, .. } = context;
        Formulas::new((rules, dice), ((&*self.ground).into(), self), failure)
    }

    pub fn herd<'a>(&'a self, species: SpeciesId, settings: &'a Settings) -> Herd<'a> {
        self.animals.herd(species, settings, &self.positions.census)
    }

    /// Those whose turn it is.
    pub fn acting<'a>(&'a self, turn: &'a Context) -> Subjects<'a> {
        self.formulas(turn).living(turn.id()).first(self.positions.census[turn.id()].acting())
    }

    /// The direction of each one's last step, if any rule reads it.
    pub fn headings<'a>(&'a self, turn: &'a Context) -> &'a [Heading] {
        let herd = || self.herd(turn.id(), &turn.rules.settings);
        if turn.rules.keeps_directions { herd().headings() } else { &[] }
    }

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

impl Stock for Surroundings<'_, '_> {
    fn source<'a>(&'a self, species: SpeciesId, settings: &'a Settings) -> Source<'a> {
        Source::Living(self.herd(species, settings))
    }
}

/// Moves animals, and keeps [`Surroundings`] from showing where they were.
#[derive(SystemParam)]
pub(super) struct PositionsMut<'w, 's> {
    positions: Herds<'w, 's, (&'static mut Position, Option<&'static mut Heading>)>,
    cache: ResMut<'w, OccupancyCache>,
}

impl PositionsMut<'_, '_> {
    pub fn of_acting(&mut self, species: SpeciesId) -> (&mut [Position], &mut [Heading]) {
        self.cache.forget(species);
        self.positions.acting_mut(species)
    }
}
