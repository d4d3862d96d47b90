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

pub(crate) use intervention::{Action, Intervention};
pub(crate) use keys::{Owner, Setting};
pub(crate) use looks::Look;
pub(crate) use pending::PendingChanges;
pub(crate) use species::{Breeding, Species, Trait};
pub(crate) use zone::Zone;

use super::{Names, Population, SpeciesId};
use crate::{
    error::Result,
    grid::{Plane, Size},
};

/// A value for every setting. The lists are in the order of `names`.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Settings {
    pub names: Names,
    pub grass: ground::Grass,
    pub zombies: ground::Zombies,
    pub species: Vec<Species>,
    pub zones: Vec<Zone>,
    pub interventions: Vec<Intervention>,
    /// False where the classic species are there only because the scenario declares none.
    pub declares_species: bool,
}

impl Settings {
    /// The traits that any species evolves.
    pub fn evolving(&self) -> impl Iterator<Item = Trait> {
        Trait::ALL.into_iter().filter(|&it| self.species.iter().any(|one| one.does_evolve(it)))
    }

    /// With no species yet.
    pub fn blank() -> Self {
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

    pub fn add_species(&mut self, name: &str) -> Result<()> {
        self.names.add_species(name).map(|()| self.species.push(Species::default()))
    }

    pub fn add_zone(&mut self, name: &str) -> Result<()> {
        self.names.add_zone(name).map(|()| self.zones.push(Zone::default()))
    }

    pub fn add_intervention(&mut self, name: &str) -> Result<()> {
        self.names.add_intervention(name)?;
        self.interventions.push(Intervention::default());
        Ok(())
    }

    pub fn each_species(&self) -> impl Iterator<Item = (SpeciesId, &Species)> + Clone {
        self.names.species_ids().zip(&self.species)
    }

    /// The cells that are closed to a population, if any zone is.
    pub fn closed_to(&self, population: Population, size: Size) -> Option<Plane> {
        let zones = self.zones.iter().filter(|zone| zone.closed_to.0.contains(&population));
        zones.fold(None, |closed: Option<Plane>, zone| {
            let mut closed = closed.unwrap_or_else(|| Plane::new(size));
            closed.add(&zone.cells(size));
            Some(closed)
        })
    }

    /// The species that may come from an animal of another: as its young, or by its changing.
    pub fn successors(&self, id: SpeciesId) -> impl Iterator<Item = SpeciesId> {
        let infectors =
            self.each_species().filter(move |(_, other)| other.infects.get(id).is_some());
        let changes = self[id].becomes.0.iter().map(|entry| entry.0);
        infectors.map(|(other, _)| other).chain(changes).chain(self[id].young.0)
    }
}

impl Index<SpeciesId> for Settings {
    type Output = Species;

    fn index(&self, id: SpeciesId) -> &Species {
        &self.species[id.index()]
    }
}
