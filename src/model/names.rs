//! The names that a scenario gives.

use std::sync::Arc;

use unicode_ident::{is_xid_continue, is_xid_start};

use super::{Field, Food, Quantity, Trait, vocabulary};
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

/// A kind of thing that a scenario names. They are in the order in which they are listed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Group {
    Parameters,
    Globals,
    Layers,
    Species,
    Zones,
    Interventions,
    Measures,
}

impl Group {
    pub const ALL: [Self; 7] = {
        use Group::*;
        [Parameters, Globals, Layers, Species, Zones, Interventions, Measures]
    };

    /// Its table in a scenario file, what one of them is called, and how many there may be.
    fn facts(self) -> (&'static str, &'static str, usize) {
        match self {
            Self::Parameters => ("parameters", "parameter", 256),
            Self::Globals => ("globals", "global", 256),
            Self::Layers => ("layers", "layer", 64),
            Self::Species => ("species", "species", Names::MAX_SPECIES),
            Self::Zones => ("zones", "zone", 64),
            Self::Interventions => ("interventions", "intervention", 1000),
            Self::Measures => ("measures", "measure", 256),
        }
    }

    pub fn table(self) -> &'static str {
        self.facts().0
    }

    pub fn singular(self) -> &'static str {
        self.facts().1
    }

    /// Species, zones and interventions may be called as a word of the language is, as long as no
    /// formula uses that word.
    fn keeps_clear_of_the_language(self) -> bool {
        !matches!(self, Self::Species | Self::Zones | Self::Interventions)
    }
}

/// What an animal is called, with what its attributes are.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct AnimalNames {
    pub species: String,
    pub attributes: Vec<String>,
}

impl AnimalNames {
    pub fn attribute(&self, name: &str) -> Option<usize> {
        self.attributes.iter().position(|it| it == name)
    }

    pub fn attribute_named(&self, name: &str) -> Result<usize> {
        let known = self.attributes.iter().map(String::as_str);
        self.attribute(name)
            .ok_or_else(|| unknown(name, &format!("an attribute of {}", self.species), known))
    }

    pub fn of(&self, quantity: Quantity) -> &str {
        match quantity {
            Quantity::Field(field) => field.name(),
            Quantity::Attribute(place) => &self.attributes[place],
        }
    }

    pub fn quantity(&self, name: &str) -> Result<Quantity> {
        let attributes = (0..self.attributes.len()).map(Quantity::Attribute);
        let fields = [Field::Energy, Field::Age].into_iter().chain(Trait::ALL.map(Field::from));
        let mut all = attributes.chain(fields.map(Quantity::Field));
        let known = all.clone().map(|it| self.of(it));
        let what = format!("a number that {} have", self.species);
        all.find(|&it| self.of(it) == name).ok_or_else(|| unknown(name, &what, known))
    }
}

/// No two are alike, even in another letter case, but for the attributes of different species.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Names {
    pub parameters: Vec<String>,
    pub globals: Vec<String>,
    pub layers: Vec<String>,
    pub species: Vec<String>,
    pub zones: Vec<String>,
    pub interventions: Vec<String>,
    pub measures: Vec<String>,
    animals: Vec<Arc<AnimalNames>>,
    /// With `grass = "none"` there are neither grass nor zombies.
    pub lacks_grass: bool,
}

impl Names {
    pub const MAX_SPECIES: usize = 32;
    const MAX_ATTRIBUTES: usize = 64;
    /// The keys above the first table of a scenario file.
    pub const TOP_KEYS: [&str; 18] = [
        "description",
        "about",
        "questions",
        "world",
        "alive",
        "rules",
        "agents",
        "size",
        "edges",
        "seed",
        "ticks",
        "speed",
        "turn_order",
        "stacked_start",
        "cuts_corners",
        "infects_once",
        "becomes_in_order",
        "rounded_shares",
    ];

    pub fn of_group(&self, group: Group) -> &[String] {
        let Self { parameters, globals, layers, species, zones, interventions, measures, .. } =
            self;
        [parameters, globals, layers, species, zones, interventions, measures][group as usize]
    }

    pub(super) fn add(&mut self, group: Group, name: &str) -> Result<()> {
        let (plural, _, limit) = group.facts();
        check_room(name, self.of_group(group), limit, plural)?;
        self.check_new(name, &self.animals)?;
        let is_top_key = matches!(group, Group::Parameters | Group::Measures);
        if group.keeps_clear_of_the_language() {
            check_free(name, if is_top_key { &Self::TOP_KEYS } else { &[] })?;
        } else if group == Group::Species {
            self.animals
                .push(Arc::new(AnimalNames { species: name.into(), attributes: Vec::new() }));
        }
        let Self { parameters, globals, layers, species, zones, interventions, measures, .. } =
            self;
        [parameters, globals, layers, species, zones, interventions, measures][group as usize]
            .push(name.to_owned());
        Ok(())
    }

    pub(super) fn add_attribute(&mut self, species: SpeciesId, name: &str) -> Result<()> {
        let own = &self.animals[species.index()..][..1];
        check_room(name, &own[0].attributes, Self::MAX_ATTRIBUTES, "attributes of a species")?;
        self.check_new(name, own)?;
        check_free(name, &["id", "species", "loneliness"])?;
        Arc::make_mut(&mut self.animals[species.index()]).attributes.push(name.to_owned());
        Ok(())
    }

    fn check_new(&self, name: &str, animals: &[Arc<AnimalNames>]) -> Result<()> {
        check_spelling(name)?;
        let lower = name.to_lowercase();
        if RESERVED.contains(&lower.as_str()) {
            let help = match lower.as_str() {
                "none" => "choose another name".to_owned(),
                _ => format!("choose another name, or put its settings under [{lower}]"),
            };
            return Err(Error::new(format!("the name `{name}` has a meaning already")).help(help));
        }
        let groups = Group::ALL.map(|group| (group.singular(), self.of_group(group)));
        let groups =
            groups.into_iter().chain(animals.iter().map(|it| ("attribute", &*it.attributes)));
        let mut given = groups.flat_map(|(kind, all)| all.iter().map(move |it| (kind, it)));
        match given.find(|(_, taken)| taken.to_lowercase() == lower) {
            Some((kind, taken)) => {
                Err(Error::new(format!("the name `{name}` clashes with the {kind} `{taken}`"))
                    .help("give each thing in a scenario a name of its own"))
            }
            None => Ok(()),
        }
    }

    pub fn of_animals(&self, id: SpeciesId) -> &Arc<AnimalNames> {
        &self.animals[id.index()]
    }

    /// The attributes of all species, each name once.
    pub fn attributes(&self) -> Vec<&str> {
        let mut all = Vec::new();
        for name in self.animals.iter().flat_map(|it| &it.attributes) {
            if !all.contains(&name.as_str()) {
                all.push(name.as_str());
            }
        }
        all
    }

    /// Whether it names nothing but species, zones and interventions, on grass.
    pub fn is_plain(&self) -> bool {
        let is_plain =
            |it: Group| !it.keeps_clear_of_the_language() || self.of_group(it).is_empty();
        Group::ALL.into_iter().all(is_plain) && self.attributes().is_empty() && !self.lacks_grass
    }

    pub fn of_food(&self, food: Food) -> &str {
        match food {
            Food::Grass => "grass",
            Food::Prey(id) => self.of_species(id),
            Food::Layer(layer) => &self.layers[layer],
        }
    }

    pub fn species_ids(&self) -> impl DoubleEndedIterator<Item = SpeciesId> + Clone + use<> {
        (0..self.species.len() as u8).map(SpeciesId)
    }

    pub fn populations(&self) -> impl Iterator<Item = Population> + Clone + use<> {
        let species = self.species_ids().map(Population::Species);
        let [grass, zombies] =
            [Population::Grass, Population::Zombies].map(|it| (!self.lacks_grass).then_some(it));
        grass.into_iter().chain(species).chain(zombies)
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
        if name == "grass" && self.lacks_grass {
            return Err(no_grass());
        }
        let living = self.populations().filter(|&each| each != Population::Zombies);
        let known = living.clone().map(|each| self.of(each));
        let found = living.clone().find(|&each| self.of(each) == name);
        found.ok_or_else(|| unknown(name, "a species or grass", known))
    }

    pub fn place_in(&self, group: Group, name: &str) -> Result<usize> {
        let known = self.of_group(group).iter().map(String::as_str);
        let place = known.clone().position(|it| it == name);
        place.ok_or_else(|| unknown(name, &format!("a {}", group.singular()), known))
    }
}

pub(crate) fn no_grass() -> Error {
    Error::new("this scenario has neither grass nor zombies")
        .help("to have them, take `grass = \"none\"` out of its file")
}

fn check_room(name: &str, others: &[String], limit: usize, what: &str) -> Result<()> {
    if others.len() < limit {
        return Ok(());
    }
    Err(Error::new(format!("`{}` is over the limit of {limit} {what}", clipped(name)))
        .help("leave some out"))
}

fn check_free(name: &str, also_taken: &[&str]) -> Result<()> {
    if !vocabulary::is_reserved(name) && !also_taken.contains(&name) {
        return Ok(());
    }
    Err(Error::new(format!("the name `{name}` has a meaning already")).help("choose another name"))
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
