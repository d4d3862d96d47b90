//! A second implementation, written from `docs/model.md` alone to be obvious rather than fast.
//!
//! It must use nothing from `pasture`, or the two could share a mistake.

mod breeding;
mod edits;
mod ground;
mod interventions;
mod movement;
mod random;
mod rules;
mod settings;
mod space;
mod start;
mod state;
mod tick;
mod turn;

pub use edits::{Edit, Kind, Update};
use interventions::Loan;
pub use random::{Key, Keys};
use rules::{Rules, Species, Thing};
pub use settings::{Settings, TRAITS, Table, changes, entries, list};
pub use space::Space;
pub use start::Start;
pub use state::{Agent, CLASSIC_EVENTS, Seen, State, event_names};

// Places in `TRAITS`.
const SPEED: usize = 0;
const VISION: usize = 1;
const BIRTH_CHANCE: usize = 2;
const BREED_ENERGY: usize = 3;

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
    /// Only those that its species evolves.
    traits: [Option<f64>; 4],
    // The rest is forgotten when a tick begins.
    is_newborn: bool,
    steps_taken: u64,
    gain: Option<f64>,
}

impl Animal {
    fn acts_for(&self, species: usize) -> bool {
        self.species == species && !self.is_newborn
    }

    fn value(&self, species: &Species, trait_number: usize) -> f64 {
        self.traits[trait_number].unwrap_or(species.traits[trait_number])
    }
}

pub struct World {
    space: Space,
    neighbours: Vec<Vec<usize>>,
    seed: u64,
    tick: u64,
    keys: Keys,
    settings: Settings,
    rules: Rules,
    ground: Vec<Ground>,
    bare_times: Vec<u64>,
    animals: Vec<Animal>,
    next_id: u64,
    /// How many young wait for their ids.
    queued: u64,
    loans: Vec<Loan>,
    events: std::collections::BTreeMap<String, u64>,
}

impl World {
    /// Adds an animal with no parent.
    fn appear(&mut self, species: usize, cell: usize) -> &mut Animal {
        let id = self.next_id;
        self.next_id += 1;
        let Species { energy: (low, high), traits, drifts, .. } = self.rules.species[species];
        let energy = low + (high - low) * self.keys.energy.unit(id);
        let traits = std::array::from_fn(|n| drifts[n].map(|_| traits[n]));
        self.animals.push(Animal { id, species, cell, energy, traits, ..Animal::default() });
        self.animals.last_mut().unwrap()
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

    fn cells_of(&self, ground: Ground) -> Vec<usize> {
        (0..self.space.cells()).filter(|&cell| self.ground[cell] == ground).collect()
    }

    fn open_cells(&self, species: usize) -> Vec<usize> {
        let is_open = |&cell: &usize| self.rules.is_open(Thing::Species(species), cell);
        (0..self.space.cells()).filter(is_open).collect()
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
