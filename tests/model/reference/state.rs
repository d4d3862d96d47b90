//! All that can be seen of a run at one moment.

use std::collections::{BTreeMap, BTreeSet};

use super::{Animal, Formula, Ground, Settings, Table, Thing, World};

const EVENTS: &str =
    "born arrived starved eaten lonely aged died_by_chance added removed gained lost";

/// The events that the classic sheep, wolves and zombies have.
pub const CLASSIC_EVENTS: [&str; 9] = [
    "sheep_born",
    "sheep_starved",
    "sheep_eaten",
    "wolves_born",
    "wolves_arrived",
    "wolves_starved",
    "wolves_lonely",
    "zombies_risen",
    "zombies_bitten",
];

pub fn event_names(species: &[String]) -> Vec<String> {
    let mut names = vec!["zombies_risen".to_owned(), "zombies_bitten".to_owned()];
    for name in species {
        names.extend(EVENTS.split(' ').map(|event| format!("{name}_{event}")));
    }
    names
}

#[derive(Debug, Clone, PartialEq)]
pub struct State {
    pub tick: u64,
    pub species: Vec<String>,
    /// Sorted.
    pub grass: Vec<usize>,
    /// Sorted.
    pub zombies: Vec<usize>,
    /// Sorted by id.
    pub animals: Vec<Seen>,
    /// The totals since tick 0.
    pub events: BTreeMap<String, u64>,
}

/// An animal. Two are equal only if their doubles are the same bit for bit.
#[derive(Debug, Clone, Copy)]
pub struct Seen {
    pub id: u64,
    pub species: usize,
    pub cell: usize,
    pub age: u64,
    pub hunger: u64,
    pub loneliness: u64,
    pub energy: f64,
    pub meal: f64,
    pub traits: [f64; 4],
}

impl Seen {
    pub fn words(&self) -> [u64; 11] {
        let Self { id, species, cell, age, hunger, loneliness, energy, traits, .. } = *self;
        let [a, b, c, d] = traits.map(f64::to_bits);
        [id, species as u64, cell as u64, age, hunger, loneliness, energy.to_bits(), a, b, c, d]
    }
}

impl PartialEq for Seen {
    fn eq(&self, other: &Self) -> bool {
        self.words() == other.words() && self.meal.to_bits() == other.meal.to_bits()
    }
}

/// A sheep, a wolf or a zombie, which are the kinds 0, 1 and 2.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Agent {
    pub cell: usize,
    pub kind: usize,
    pub hunger: u64,
    pub loneliness: u64,
}

impl State {
    /// The zombies and the species called `sheep` and `wolves`, sorted.
    pub fn agents(&self) -> Vec<Agent> {
        let zombie = |&cell| Agent { cell, kind: 2, hunger: 0, loneliness: 0 };
        let mut agents: Vec<Agent> = self.zombies.iter().map(zombie).collect();
        for &Seen { species, cell, hunger, loneliness, .. } in &self.animals {
            let kind = ["sheep", "wolves"].iter().position(|&name| name == self.species[species]);
            agents.extend(kind.map(|kind| Agent { cell, kind, hunger, loneliness }));
        }
        agents.sort();
        agents
    }
}

/// Numbers that a scenario gives a name to.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quantity {
    Global(String),
    Layer(String),
    Attribute(String),
    Measure(String),
}

impl Settings {
    pub fn quantities(&self) -> BTreeSet<Quantity> {
        let names = |table| self.names(table).map(|it| it.rsplit('.').next().unwrap().to_owned());
        (names(Table::Global).map(Quantity::Global))
            .chain(names(Table::Layer).map(Quantity::Layer))
            .chain(names(Table::Attribute).map(Quantity::Attribute))
            .chain(names(Table::Measure).map(Quantity::Measure))
            .collect()
    }
}

impl World {
    pub fn quantities(&self) -> BTreeSet<Quantity> {
        self.settings.quantities()
    }

    pub fn state(&self) -> State {
        let seen = self.animals.iter().map(|animal| Seen {
            id: animal.id,
            species: animal.species,
            cell: animal.cell,
            age: animal.age,
            hunger: animal.hunger,
            loneliness: animal.loneliness,
            energy: animal.energy,
            meal: animal.meal,
            traits: std::array::from_fn(|n| {
                animal.traits[n].unwrap_or(self.rules.species[animal.species].setting(n))
            }),
        });
        State {
            tick: self.tick,
            species: self.settings.species.clone(),
            grass: self.cells_of(Ground::Grass),
            zombies: self.cells_of(Ground::Zombie),
            animals: seen.collect(),
            events: self.events.clone(),
        }
    }

    /// Of grass, zombies, each species, and what each zone counts.
    pub fn counts(&self) -> BTreeMap<String, u64> {
        let name = |thing| match thing {
            Thing::Grass => "grass".to_owned(),
            Thing::Species(s) => self.settings.species[s].clone(),
        };
        let mut counts = vec![("zombies".to_owned(), self.cells_of(Ground::Zombie).len())];
        for thing in (0..self.rules.species.len()).map(Thing::Species).chain([Thing::Grass]) {
            counts.push((name(thing), self.amounts(thing).iter().sum()));
        }
        for zone in &self.rules.zones {
            for &thing in &zone.counts {
                let inside = self.amounts(thing).into_iter().zip(&zone.has_cell).filter(|c| *c.1);
                counts
                    .push((format!("{}_in_{}", name(thing), zone.name), inside.map(|c| c.0).sum()));
            }
        }
        counts.retain(|(name, _)| self.rules.has_grass || !["grass", "zombies"].contains(&&**name));
        counts.into_iter().map(|(name, count)| (name, count as u64)).collect()
    }

    /// In the order of the cells or the ids. NaN stands for no number.
    pub fn numbers(&self, quantity: &Quantity) -> Vec<f64> {
        match quantity {
            Quantity::Global(name) => vec![self.globals[name]],
            Quantity::Layer(name) => self.layers[name].clone(),
            Quantity::Attribute(name) => {
                let value = |animal: &Animal| animal.attributes.get(name).copied();
                self.animals.iter().map(|animal| value(animal).unwrap_or(f64::NAN)).collect()
            }
            Quantity::Measure(name) => {
                let formula = Formula::new(name, &self.settings.get(name));
                vec![self.read_once(&formula).unwrap_or(f64::NAN)]
            }
        }
    }
}
