//! The rules of an ecosystem, as settings. Each is declared once, in the file of its section, and
//! scenario files, `--set`, `--vary`, saved runs and the settings panel all reach it by its key.

mod checks;
mod contexts;
mod formulas;
mod ground;
mod intervention;
mod keys;
mod looks;
mod named;
mod owners;
mod pending;
mod remarks;
mod section;
mod species;
mod top;
mod zone;

use std::{ops::Index, sync::Arc};

pub(crate) use checks::{check_settings, check_zones};
pub(crate) use intervention::{Action, Intervention};
pub(crate) use keys::Setting;
pub(crate) use looks::{Look, looks};
pub(crate) use named::{Attribute, Global, Layer};
pub(crate) use owners::Owner;
pub(crate) use pending::PendingChanges;
pub(crate) use remarks::{remarks, remarks_on, too_late};
pub use species::Trait;
pub(crate) use species::{Breeding, Species};
pub(crate) use zone::Zone;

use super::{Group, Names, Population, SpeciesId};
use crate::{error::Result, grid::Plane};

/// A value for every setting. The lists are in the order of `names`.
#[derive(Debug, Clone, PartialEq)]
pub struct Settings {
    pub(crate) names: Names,
    pub(crate) top: top::Top,
    pub(crate) parameters: Vec<named::Parameter>,
    pub(crate) globals: Vec<Global>,
    pub(crate) layers: Vec<Layer>,
    pub(crate) measures: Vec<named::Measured>,
    pub(crate) grass: ground::Grass,
    pub(crate) zombies: ground::Zombies,
    pub(crate) species: Vec<Species>,
    pub(crate) zones: Vec<Zone>,
    /// Shared, since every change that one of them makes copies the settings.
    pub(crate) interventions: Arc<Vec<Intervention>>,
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

    /// The names of the layers, in the scenario's order.
    pub fn layers(&self) -> &[String] {
        &self.names.layers
    }

    /// The names of a species' attributes, in the scenario's order.
    pub fn attributes(&self, species: SpeciesId) -> &[String] {
        &self.names.of_animals(species).attributes
    }

    /// With no species yet.
    pub(crate) fn blank() -> Self {
        Self {
            names: Names::default(),
            top: top::Top::default(),
            parameters: Vec::new(),
            globals: Vec::new(),
            layers: Vec::new(),
            measures: Vec::new(),
            grass: ground::Grass::default(),
            zombies: ground::Zombies::default(),
            species: Vec::new(),
            zones: Vec::new(),
            interventions: Arc::default(),
            declares_species: true,
        }
    }

    /// With one of each kind of thing that a scenario can declare.
    pub(crate) fn sample() -> Self {
        let mut all = Self::blank();
        let named = Group::ALL.into_iter().try_for_each(|it| all.declare(it, it.singular()));
        let named = named.and_then(|()| all.declare_attribute(SpeciesId(0), "size"));
        named.map(|()| all).expect("the names are free")
    }

    /// Adds something with every setting at its default.
    pub(crate) fn declare(&mut self, group: Group, name: &str) -> Result<()> {
        self.names.add(group, name)?;
        self.fill_in();
        Ok(())
    }

    pub(crate) fn declare_attribute(&mut self, species: SpeciesId, name: &str) -> Result<()> {
        self.names.add_attribute(species, name)?;
        self.fill_in();
        Ok(())
    }

    /// The same names, with every setting at its default.
    pub(crate) fn defaults(&self) -> Self {
        let (names, declares_species) = (self.names.clone(), self.declares_species);
        let mut defaults = Self { names, declares_species, ..Self::blank() };
        defaults.fill_in();
        defaults
    }

    /// Gives the defaults to all that is named and has no settings yet.
    fn fill_in(&mut self) {
        let names = &self.names;
        self.parameters.resize_with(names.parameters.len(), Default::default);
        self.globals.resize_with(names.globals.len(), Default::default);
        self.layers.resize_with(names.layers.len(), Default::default);
        self.species.resize_with(names.species.len(), Default::default);
        self.zones.resize_with(names.zones.len(), Default::default);
        Arc::make_mut(&mut self.interventions)
            .resize_with(names.interventions.len(), Default::default);
        self.measures.resize_with(names.measures.len(), Default::default);
        for (id, species) in names.species_ids().zip(&mut self.species) {
            species.attributes.resize_with(names.of_animals(id).attributes.len(), Default::default);
        }
    }

    /// How many animals are scattered at the start, as far as no formula decides that.
    pub(crate) fn plain_count(&self) -> usize {
        self.species.iter().map(|species| species.count.number() as usize).sum()
    }

    pub(crate) fn each_species(&self) -> impl Iterator<Item = (SpeciesId, &Species)> + Clone {
        self.names.species_ids().zip(&self.species)
    }

    /// With their names.
    pub(crate) fn each_intervention(&self) -> impl Iterator<Item = (&String, &Intervention)> {
        self.names.interventions.iter().zip(self.interventions.iter())
    }

    pub(crate) fn any_species(&self, holds: impl Fn(&Species) -> bool) -> bool {
        self.species.iter().any(holds)
    }

    /// The cells that are closed to a population, if any are. `zones` has the cells of each zone.
    pub(crate) fn closed_to(
        &self,
        population: Population,
        zones: impl Iterator<Item = Arc<Plane>>,
        off_land: Option<&Plane>,
    ) -> Option<Plane> {
        let closed =
            self.zones.iter().zip(zones).filter(|it| it.0.closed_to.0.contains(&population));
        closed.fold(off_land.cloned(), |all, (_, cells)| {
            let mut all = all.unwrap_or_else(|| Plane::clone(&cells));
            all.add(&cells);
            Some(all)
        })
    }
}

impl Index<SpeciesId> for Settings {
    type Output = Species;

    fn index(&self, id: SpeciesId) -> &Species {
        &self.species[id.index()]
    }
}
