//! The names of a scenario's species, zones and interventions.

use unicode_ident::{is_xid_continue, is_xid_start};

use super::classic;
use crate::error::{Error, Result, clipped};

const MAX_LENGTH: usize = 24;
/// Words that mean something else in a key or a value.
const RESERVED: [&str; 3] = ["grass", "zombies", "none"];

/// A species' place in its scenario's order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SpeciesId(pub(crate) u8);

impl SpeciesId {
    /// That place, from 0.
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Anything that is counted, in the order of the columns.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Population {
    /// The cells with grass.
    Grass,
    /// The animals of one species.
    Species(SpeciesId),
    /// The zombies.
    Zombies,
}

impl Population {
    pub(crate) fn species(self) -> Option<SpeciesId> {
        if let Self::Species(id) = self { Some(id) } else { None }
    }
}

impl From<SpeciesId> for Population {
    fn from(id: SpeciesId) -> Self {
        Self::Species(id)
    }
}

/// No two are alike, even in another letter case.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Names {
    pub species: Vec<String>,
    pub zones: Vec<String>,
    pub interventions: Vec<String>,
}

impl Names {
    pub const MAX_SPECIES: usize = 32;
    const MAX_ZONES: usize = 64;
    const MAX_INTERVENTIONS: usize = 1000;

    pub(super) fn add_species(&mut self, name: &str) -> Result<()> {
        classic::check_species_name(name)?;
        self.check_new(name, &self.species, Self::MAX_SPECIES, "species")?;
        self.species.push(name.to_owned());
        Ok(())
    }

    pub(super) fn add_zone(&mut self, name: &str) -> Result<()> {
        self.check_new(name, &self.zones, Self::MAX_ZONES, "zones")?;
        self.zones.push(name.to_owned());
        Ok(())
    }

    pub(super) fn add_intervention(&mut self, name: &str) -> Result<()> {
        self.check_new(name, &self.interventions, Self::MAX_INTERVENTIONS, "interventions")?;
        self.interventions.push(name.to_owned());
        Ok(())
    }

    fn check_new(&self, name: &str, others: &[String], limit: usize, what: &str) -> Result<()> {
        check_spelling(name)?;
        if others.len() == limit {
            return Err(Error::new(format!("`{name}` is over the limit of {limit} {what}"))
                .help("leave some out"));
        }
        let lower = name.to_lowercase();
        if RESERVED.contains(&lower.as_str()) {
            let help = match lower.as_str() {
                "none" => "choose another name".to_owned(),
                _ => format!("choose another name, or put its settings under [{lower}]"),
            };
            return Err(Error::new(format!("the name `{name}` has a meaning already")).help(help));
        }
        let groups = [
            ("species", &self.species),
            ("zone", &self.zones),
            ("intervention", &self.interventions),
        ];
        let mut given = groups.iter().flat_map(|(kind, all)| all.iter().map(move |it| (kind, it)));
        match given.find(|(_, taken)| taken.to_lowercase() == lower) {
            Some((kind, taken)) => {
                Err(Error::new(format!("the name `{name}` clashes with the {kind} `{taken}`"))
                    .help("give each species, zone and intervention a name of its own"))
            }
            None => Ok(()),
        }
    }

    pub fn species_ids(&self) -> impl DoubleEndedIterator<Item = SpeciesId> + Clone + use<> {
        (0..self.species.len() as u8).map(SpeciesId)
    }

    pub fn populations(&self) -> impl Iterator<Item = Population> + Clone + use<> {
        let species = self.species_ids().map(Population::Species);
        [Population::Grass].into_iter().chain(species).chain([Population::Zombies])
    }

    pub fn of(&self, population: Population) -> &str {
        match population {
            Population::Grass => "grass",
            Population::Species(id) => self.of_species(id),
            Population::Zombies => "zombies",
        }
    }

    pub fn of_species(&self, id: SpeciesId) -> &str {
        &self.species[id.index()]
    }

    pub fn find_species(&self, name: &str) -> Option<SpeciesId> {
        self.species_ids().find(|&id| self.of_species(id) == name)
    }

    pub fn species_named(&self, name: &str) -> Result<SpeciesId> {
        let known = self.species.iter().map(String::as_str);
        self.find_species(name).ok_or_else(|| unknown(name, "a species", known))
    }

    pub fn species_or_grass(&self, name: &str) -> Result<Population> {
        let living = self.populations().filter(|&each| each != Population::Zombies);
        let known = living.clone().map(|each| self.of(each));
        let found = living.clone().find(|&each| self.of(each) == name);
        found.ok_or_else(|| unknown(name, "a species or grass", known))
    }

    pub fn zone_named(&self, name: &str) -> Result<usize> {
        let known = self.zones.iter().map(String::as_str);
        known.clone().position(|zone| zone == name).ok_or_else(|| unknown(name, "a zone", known))
    }
}

/// An error that offers the nearest of the `known` names, or else all of them.
pub(super) fn unknown<'a>(
    name: &str,
    what: &str,
    known: impl Iterator<Item = &'a str> + Clone,
) -> Error {
    let help = match known.clone().collect::<Vec<_>>().join(", ") {
        all if all.is_empty() => "this scenario has none".to_owned(),
        all => format!("choose among {all}"),
    };
    Error::new(format!("`{}` is not {what}", clipped(name))).help(help).suggest(name, known)
}

fn check_spelling(name: &str) -> Result<()> {
    let fault = if !name.starts_with(is_xid_start) {
        "does not begin with a letter"
    } else if !name.chars().all(is_xid_continue) {
        "has more than letters, digits and _"
    } else if name.chars().count() > MAX_LENGTH {
        "is over the limit of 24 characters"
    } else {
        return Ok(());
    };
    Err(Error::new(format!("the name `{}` {fault}", clipped(name)))
        .help("a name is up to 24 letters, digits or _, and begins with a letter"))
}
