//! The rules of an ecosystem, as settings. Each is declared once, in the file of its section, and
//! scenario files, `--set`, `--vary`, saved runs and the settings panel all reach it by its key.

mod checks;
mod ground;
mod intervention;
mod keys;
mod looks;
mod pending;
mod remarks;
mod section;
mod species;
mod zone;

use std::ops::Index;

pub(crate) use checks::{check_settings, check_zones};
pub(crate) use intervention::{Action, Intervention};
pub(crate) use keys::{Owner, Setting};
pub(crate) use looks::{Look, looks};
pub(crate) use pending::PendingChanges;
pub(crate) use remarks::remarks;
pub use species::Trait;
pub(crate) use species::{Breeding, Species};
pub(crate) use zone::Zone;

use super::{Names, Population, SpeciesId};
use crate::{
    error::Result,
    grid::{Plane, Size},
};

/// A value for every setting. The lists are in the order of `names`.
#[derive(Debug, Clone, PartialEq)]
pub struct Settings {
    pub(crate) names: Names,
    pub(crate) grass: ground::Grass,
    pub(crate) zombies: ground::Zombies,
    pub(crate) species: Vec<Species>,
    pub(crate) zones: Vec<Zone>,
    pub(crate) interventions: Vec<Intervention>,
    /// False where the classic species are there only because the scenario declares none.
    pub(crate) declares_species: bool,
}

impl Settings {
    /// Fails on an unknown name.
    pub fn species_named(&self, name: &str) -> Result<SpeciesId> {
        self.names.species_named(name)
    }

    /// The grass, each species and the zombies, with their names.
    pub fn populations(&self) -> impl Iterator<Item = (Population, &str)> {
        self.names.populations().map(|population| (population, self.names.of(population)))
    }

    /// With no species yet.
    pub(crate) fn blank() -> Self {
        Self {
            names: Names::default(),
            grass: ground::Grass::default(),
            zombies: ground::Zombies::default(),
            species: Vec::new(),
            zones: Vec::new(),
            interventions: Vec::new(),
            declares_species: true,
        }
    }

    pub(crate) fn add_species(&mut self, name: &str) -> Result<()> {
        self.names.add_species(name).map(|()| self.species.push(Species::default()))
    }

    pub(crate) fn add_zone(&mut self, name: &str) -> Result<()> {
        self.names.add_zone(name).map(|()| self.zones.push(Zone::default()))
    }

    pub(crate) fn add_intervention(&mut self, name: &str) -> Result<()> {
        self.names.add_intervention(name)?;
        self.interventions.push(Intervention::default());
        Ok(())
    }

    pub(crate) fn each_species(&self) -> impl Iterator<Item = (SpeciesId, &Species)> + Clone {
        self.names.species_ids().zip(&self.species)
    }

    pub(crate) fn any_species(&self, holds: impl Fn(&Species) -> bool) -> bool {
        self.species.iter().any(holds)
    }

    /// The cells that are closed to a population, if any zone is.
    pub(crate) fn closed_to(&self, population: Population, size: Size) -> Option<Plane> {
        let zones = self.zones.iter().filter(|zone| zone.closed_to.0.contains(&population));
        zones.fold(None, |closed: Option<Plane>, zone| {
            let mut closed = closed.unwrap_or_else(|| Plane::new(size));
            closed.add(&zone.cells(size));
            Some(closed)
        })
    }

    /// Whether animals remember the direction of their last step. All do if any rule reads it, since
    /// one may change its species.
    pub(crate) fn keeps_directions(&self) -> bool {
        self.any_species(|species| species.straight_chance.is_possible())
    }
}

impl Index<SpeciesId> for Settings {
    type Output = Species;

    fn index(&self, id: SpeciesId) -> &Species {
        &self.species[id.index()]
    }
}
