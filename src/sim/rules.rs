//! The settings, and what follows from them on this grid.

use std::sync::Arc;

use bevy_ecs::prelude::*;

use crate::{
    grid::{Cell, Grid, Plane, Region},
    model::{Parts, Population, Settings, SpeciesId},
};

/// No step of a tick changes it. It is made anew whenever a setting is changed.
#[derive(Resource)]
pub(super) struct Rules {
    pub grid: Grid,
    pub settings: Arc<Settings>,
    /// The cells of each zone.
    pub zones: Vec<Arc<Plane>>,
    /// Whether animals can arrive where there are none.
    pub grass_draws_animals: bool,
    pub species_can_change: bool,
    pub keeps_directions: bool,
    closed_to_grass: Option<Plane>,
    closed_to_species: Vec<Option<Plane>>,
}

impl Rules {
    pub fn new(grid: Grid, settings: Arc<Settings>) -> Self {
        let closed = |population| settings.closed_to(population, grid.size);
        Self {
            grid,
            zones: settings.zones.iter().map(|zone| zone.cells(grid.size)).collect(),
            grass_draws_animals: settings.species.iter().any(|species| {
                species.attractant().is_some_and(|(food, _)| food == Population::Grass)
            }),
            species_can_change: settings
                .species
                .iter()
                .any(|species| !species.infects.0.is_empty() || !species.becomes.0.is_empty()),
            keeps_directions: settings.species.iter().any(|it| it.straight_chance.is_possible()),
            closed_to_grass: closed(Population::Grass),
            closed_to_species: settings
                .names
                .species_ids()
                .map(Population::Species)
                .map(closed)
                .collect(),
            settings,
        }
    }

    pub fn closed_to(&self, population: impl Into<Population>) -> Option<&Plane> {
        match population.into() {
            Population::Grass => self.closed_to_grass.as_ref(),
            Population::Species(id) => self.closed_to_species[id.index()].as_ref(),
            Population::Zombies => None,
        }
    }

    #[inline]
    pub fn is_open(&self, cell: Cell, population: impl Into<Population>) -> bool {
        self.closed_to(population).is_none_or(|closed| !closed.get(cell))
    }

    /// Where a species may be scattered.
    pub fn open_region(&self, species: SpeciesId, within: Option<&Plane>) -> Region {
        Region::new(self.grid.size, within, self.closed_to(species))
    }

    /// The components that each species needs, given those that it has. What a species has, those
    /// that come from it need too.
    pub fn needed_parts(&self, mut parts: Vec<Parts>) -> Vec<Parts> {
        for (parts, species) in parts.iter_mut().zip(&self.settings.species) {
            *parts = parts.with(Parts {
                energy: species.gains_energy() || species.spends_energy(),
                age: species.max_age.is_set() || species.breed_age.0 > 0,
                direction: self.keeps_directions,
                loneliness: species.company_radius().is_some(),
                traits: !species.evolves.0.is_empty(),
            });
        }
        let heirs = |id| self.settings.successors(id).map(move |heir| (id, heir));
        let links: Vec<_> = self.settings.names.species_ids().flat_map(heirs).collect();
        for &(from, heir) in links.iter().cycle().take(links.len() * parts.len()) {
            let handed_on = Parts { traits: false, ..parts[from.index()] };
            parts[heir.index()] = parts[heir.index()].with(handed_on);
        }
        parts
    }
}
