//! What the settings mean.

use std::collections::BTreeMap;

use super::{Formula, space::Direction};

/// A threshold that is never reached.
pub const NEVER: u64 = u64::MAX;

#[derive(Clone, Copy, PartialEq)]
pub enum Thing {
    Grass,
    Species(usize),
}

pub struct Rules {
    pub is_land: Vec<bool>,
    pub has_grass: bool,
    pub stacked_start: bool,
    pub birth_counts: Vec<usize>,
    pub survival_counts: Vec<usize>,
    pub regrow_chance: Formula,
    pub regrow_after: u64,
    pub density: Formula,
    pub patches: Option<u64>,
    pub rise_chance: Formula,
    pub bite_chance: Formula,
    pub parameters: BTreeMap<String, f64>,
    pub globals: Vec<Global>,
    pub layers: Vec<Layer>,
    pub species: Vec<Species>,
    pub zones: Vec<Zone>,
    pub interventions: Vec<Intervention>,
}

impl Rules {
    pub fn is_open(&self, thing: Thing, cell: usize) -> bool {
        self.is_land[cell]
            && (self.has_grass || thing != Thing::Grass)
            && !self.zones.iter().any(|zone| zone.has_cell[cell] && zone.closed_to.contains(&thing))
    }

    pub fn keeps_directions(&self) -> bool {
        self.species.iter().any(|species| {
            !species.straight_chance.is_zero() || species.prefers.iter().any(|it| it.reads("turn"))
        })
    }
}

pub struct Global {
    pub name: String,
    pub start: Formula,
    pub next: Option<Formula>,
    pub data: Option<Vec<f64>>,
    pub repeats: bool,
}

pub struct Layer {
    pub name: String,
    pub start: Formula,
    /// NaN where it puts a cell off the land.
    pub map: Option<Vec<f64>>,
    pub next: Option<Formula>,
    pub diffuse: Formula,
}

pub struct Species {
    pub name: String,
    pub count: Formula,
    pub scatter_on: Option<Formula>,
    pub energy: Energy,
    pub attributes: Vec<Attribute>,
    pub traits: [Formula; 4],
    pub drifts: [Option<f64>; 4],
    pub gait: Gait,
    pub directions: Vec<Direction>,
    pub straight_chance: Formula,
    pub seeks: Vec<Thing>,
    pub flees: Vec<Thing>,
    pub prefers: Option<Formula>,
    pub one_per_cell: bool,
    pub eats: Vec<(Food, Formula)>,
    pub bite: Option<Formula>,
    pub shares_food: bool,
    pub leaves: Vec<(String, Formula)>,
    pub cost: Formula,
    pub step_cost: f64,
    pub vision_cost: f64,
    pub max_energy: Option<Formula>,
    pub starve_after: u64,
    pub max_age: u64,
    pub death_chance: Formula,
    pub pack_radius: Option<u64>,
    pub max_lonely: u64,
    pub breeding: Breeding,
    pub arrivals: Formula,
    pub arrive_above: u64,
    pub infects: Vec<(usize, Formula)>,
    pub becomes: Vec<(usize, Formula)>,
}

impl Species {
    /// NaN if it is a formula.
    pub fn setting(&self, trait_number: usize) -> f64 {
        self.traits[trait_number].plain().unwrap_or(f64::NAN)
    }

    /// The traits that it evolves: as given, or else at its setting.
    pub fn evolving(&self, given: [Option<f64>; 4]) -> [Option<f64>; 4] {
        std::array::from_fn(|n| self.drifts[n].map(|_| given[n].unwrap_or(self.setting(n))))
    }

    pub fn has(&self, attribute: &str) -> bool {
        self.attributes.iter().any(|own| own.name == attribute)
    }
}

pub struct Breeding {
    pub is_single: bool,
    pub fed_parents: bool,
    pub parents: u64,
    pub age: Formula,
    pub mate: Option<Formula>,
    pub mate_radius: u64,
    pub litter: Formula,
    pub young: usize,
    pub young_energy: Option<Formula>,
}

pub enum Energy {
    Between(f64, f64),
    Formula(Formula),
}

pub struct Attribute {
    pub name: String,
    pub start: Formula,
    pub next: Option<Formula>,
    pub born: Option<Formula>,
}

#[derive(PartialEq)]
pub enum Gait {
    Steps,
    JumpsInLines,
    JumpsInArea,
}

#[derive(PartialEq)]
pub enum Food {
    Thing(Thing),
    Layer(String),
}

pub struct Zone {
    pub name: String,
    pub has_cell: Vec<bool>,
    pub condition: Option<Formula>,
    pub closed_to: Vec<Thing>,
    pub counts: Vec<Thing>,
}

pub struct Intervention {
    pub at: u64,
    pub every: u64,
    pub until: u64,
    pub lasts: u64,
    pub when: Option<Formula>,
    pub zone: Option<usize>,
    pub condition: Option<Formula>,
    pub amount: Amount,
    pub remove: Option<Thing>,
    pub add: Option<Thing>,
    pub set: Vec<(String, String)>,
}

pub enum Amount {
    /// A numerator and a denominator.
    Share(u128, u128),
    Number(Formula),
}
