//! A second implementation, written from `docs/model.md` alone to be obvious rather than fast.
//!
//! It must use nothing from `pasture`, or the two could share a mistake.

mod breeding;
mod changes;
mod edits;
mod feeding;
mod formula;
mod ground;
mod interventions;
mod jumps;
mod layers;
mod movement;
mod newcomers;
mod random;
mod reader;
mod rules;
mod settings;
mod space;
mod start;
mod state;
mod tick;
mod turn;

use std::{collections::BTreeMap, rc::Rc};

pub use edits::{Edit, Kind, Update};
use formula::Formula;
use interventions::Loan;
pub use random::{Key, Keys};
use rules::{Rules, Species, Thing};
use settings::real;
pub use settings::{FORMER_RULES, Settings, TRAITS, Table, changes, entries, list};
pub use space::Space;
pub use start::Start;
pub use state::{Agent, CLASSIC_EVENTS, Quantity, Seen, State, event_names};

// Places in `TRAITS`.
const SPEED: usize = 0;
const VISION: usize = 1;
const BIRTH_CHANCE: usize = 2;
const BREED_ENERGY: usize = 3;

/// The key of the setting that could not be followed.
#[derive(Debug)]
pub struct Stop(pub String);

type Result<T> = std::result::Result<T, Stop>;

#[derive(Clone, Copy, PartialEq)]
enum Ground {
    Bare,
    Grass,
    Zombie,
}

#[derive(Clone, Default)]
struct Animal {
    id: u64,
    species: usize,
    cell: usize,
    age: u64,
    hunger: u64,
    loneliness: u64,
    direction: Option<space::Direction>,
    energy: f64,
    meal: f64,
    attributes: BTreeMap<String, f64>,
    /// Only those that its species evolves.
    traits: [Option<f64>; 4],
    // The rest is forgotten when a tick begins.
    is_newborn: bool,
    vision: f64,
    steps_taken: u64,
    gain: Option<f64>,
}

impl Animal {
    fn acts_for(&self, species: usize) -> bool {
        self.species == species && !self.is_newborn
    }
}

#[derive(Clone)]
pub struct World {
    space: Space,
    neighbours: Rc<[Vec<usize>]>,
    seed: u64,
    tick: u64,
    keys: Keys,
    settings: Rc<Settings>,
    rules: Rc<Rules>,
    globals: BTreeMap<String, f64>,
    layers: BTreeMap<String, Vec<f64>>,
    ground: Vec<Ground>,
    bare_times: Vec<u64>,
    /// In the order of their ids.
    animals: Vec<Animal>,
    next_id: u64,
    /// How many young wait for their ids.
    queued: u64,
    loans: Vec<Loan>,
    events: BTreeMap<String, u64>,
}

impl World {
    fn all_or_nothing(&mut self, change: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let mut world = self.clone();
        change(&mut world)?;
        *self = world;
        Ok(())
    }

    /// The places in the list of animals of those who act in the turn of the species.
    fn actors(&self, species: usize) -> Vec<usize> {
        (0..self.animals.len()).filter(|&place| self.animals[place].acts_for(species)).collect()
    }

    /// Returns how many there were.
    fn remove(&mut self, goes: impl Fn(&Animal) -> bool) -> usize {
        let before = self.animals.len();
        self.animals.retain(|animal| !goes(animal));
        before - self.animals.len()
    }

    fn record(&mut self, species: usize, event: &str, times: usize) {
        let name = format!("{}_{event}", self.rules.species[species].name);
        self.record_named(&name, times);
    }

    fn record_named(&mut self, name: &str, times: usize) {
        *self.events.get_mut(name).expect("a documented event") += times as u64;
    }

    fn is_set(&self, key: &str) -> bool {
        self.settings.get(key) == "true"
    }

    /// Whether the step between two neighbours does so for a species.
    fn squeezes(&self, s: usize, from: usize, to: usize) -> bool {
        let ((x, y), (to_x, to_y)) = (self.space.coordinates(from), self.space.coordinates(to));
        let beside = [y * self.space.width + to_x, to_y * self.space.width + x];
        let is_closed = |&cell: &usize| !self.rules.is_open(Thing::Species(s), cell);
        x != to_x && y != to_y && beside.iter().all(is_closed) && !self.is_set("cuts_corners")
    }

    fn land(&self) -> impl Iterator<Item = usize> {
        (0..self.space.cells()).filter(|&cell| self.rules.is_land[cell])
    }

    fn cells_of(&self, ground: Ground) -> Vec<usize> {
        self.land().filter(|&cell| self.ground[cell] == ground).collect()
    }

    /// How much of it is on each cell.
    fn amounts(&self, thing: Thing) -> Vec<usize> {
        match thing {
            Thing::Grass => self.ground.iter().map(|&g| (g == Ground::Grass).into()).collect(),
            Thing::Species(species) => self.per_cell(|animal| animal.species == species),
        }
    }

    fn per_cell(&self, counts: impl Fn(&Animal) -> bool) -> Vec<usize> {
        let mut amounts = vec![0; self.space.cells()];
        for animal in self.animals.iter().filter(|animal| counts(animal)) {
            amounts[animal.cell] += 1;
        }
        amounts
    }

    fn sum_around(&self, cell: usize, per_cell: &[usize]) -> usize {
        self.neighbours[cell].iter().map(|&neighbour| per_cell[neighbour]).sum()
    }
}
