//! A second implementation, written from `docs/model.md` alone to be obvious rather than fast.
//!
//! It must use nothing from `pasture`, or the two could share a mistake.

mod random;
mod settings;
mod space;
mod start;
mod tick;

pub use random::Key;
pub use settings::DEFAULTS;
use settings::Settings;
pub use space::Space;
pub use start::Start;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Sheep,
    Wolf,
    Zombie,
}

#[derive(Debug, Clone)]
pub enum Edit {
    Place(Kind, usize),
    Plant(usize),
    Erase(usize),
    Set(&'static str, String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Agent {
    pub cell: usize,
    pub kind: Kind,
    pub hunger: usize,
    pub loneliness: usize,
}

#[derive(Debug, Clone, Copy)]
pub enum Event {
    SheepBorn,
    SheepStarved,
    SheepEaten,
    WolfBorn,
    WolfArrived,
    WolfStarved,
    WolfLonely,
    ZombieRisen,
    ZombieBitten,
}

/// All that can be seen of a run at one moment.
pub struct State {
    pub tick: u64,
    /// Sorted.
    pub grass: Vec<usize>,
    /// Sorted.
    pub agents: Vec<Agent>,
    /// Grass, sheep, wolves and zombies.
    pub counts: [u64; 4],
    /// The totals since tick 0, in the order of [`Event`].
    pub events: [u64; 9],
}

#[derive(Clone, Copy, PartialEq)]
enum Ground {
    Bare,
    Grass,
    Zombie,
}

struct Animal {
    id: usize,
    cell: usize,
    hunger: usize,
    loneliness: usize,
}

pub struct World {
    space: Space,
    neighbours: Vec<Vec<usize>>,
    seed: u64,
    settings: Settings,
    tick: u64,
    ground: Vec<Ground>,
    sheep: Vec<Animal>,
    wolves: Vec<Animal>,
    next_id: usize,
    events: [u64; 9],
}

impl World {
    pub fn edit(&mut self, edit: &Edit) {
        match *edit {
            Edit::Place(kind, cell) => self.place(kind, cell),
            Edit::Plant(cell) if self.ground[cell] == Ground::Zombie => {}
            Edit::Plant(cell) => self.ground[cell] = Ground::Grass,
            Edit::Erase(cell) => {
                self.ground[cell] = Ground::Bare;
                self.sheep.retain(|sheep| sheep.cell != cell);
                self.wolves.retain(|wolf| wolf.cell != cell);
            }
            Edit::Set(key, ref value) => self.settings.set(key, value),
        }
    }

    pub fn state(&self) -> State {
        let (grass, zombies) = (self.cells_of(Ground::Grass), self.cells_of(Ground::Zombie));
        let counts = [grass.len(), self.sheep.len(), self.wolves.len(), zombies.len()];
        let mut agents = Vec::new();
        for (kind, animals) in [(Kind::Sheep, &self.sheep), (Kind::Wolf, &self.wolves)] {
            for &Animal { cell, hunger, loneliness, .. } in animals {
                agents.push(Agent { cell, kind, hunger, loneliness });
            }
        }
        for cell in zombies {
            agents.push(Agent { cell, kind: Kind::Zombie, hunger: 0, loneliness: 0 });
        }
        agents.sort();
        let counts = counts.map(|count| count as u64);
        State { tick: self.tick, grass, agents, counts, events: self.events }
    }

    fn place(&mut self, kind: Kind, cell: usize) {
        let animals = match kind {
            Kind::Sheep => &mut self.sheep,
            Kind::Wolf => &mut self.wolves,
            Kind::Zombie => {
                self.ground[cell] = Ground::Zombie;
                return;
            }
        };
        animals.push(Animal { id: self.next_id, cell, hunger: 0, loneliness: 0 });
        self.next_id += 1;
    }

    fn place_in_cell_order(&mut self, kind: Kind, mut cells: Vec<usize>) {
        cells.sort();
        for cell in cells {
            self.place(kind, cell);
        }
    }

    fn cells_of(&self, ground: Ground) -> Vec<usize> {
        (0..self.space.cells()).filter(|&cell| self.ground[cell] == ground).collect()
    }
}
