//! A simulation at one moment, and a run's whole record.

use super::{Events, Scenario, Settings, Stamped};
use crate::grid::{Cell, Grid, Plane};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Animal {
    /// Addresses its random draws, and is never used again.
    pub id: u64,
    pub cell: Cell,
    pub hunger: u32,
    pub loneliness: u32,
}

impl Animal {
    #[inline]
    pub fn newborn(id: u64, cell: Cell) -> Self {
        Self { id, cell, hunger: 0, loneliness: 0 }
    }
}

/// All that a simulation needs to go on. The order of the animals has no meaning.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Snapshot {
    pub tick: u64,
    pub seed: u64,
    pub grid: Grid,
    pub settings: Settings,
    pub grass: Plane,
    pub zombies: Plane,
    pub sheep: Vec<Animal>,
    pub wolves: Vec<Animal>,
    pub next_id: u64,
    pub events: Events,
    /// The last tick in which chance or an edit had a say.
    pub calm_since: u64,
}

impl Snapshot {
    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + 2 * size_of_val(self.grass.words())
            + (self.sheep.len() + self.wolves.len()) * size_of::<Animal>()
    }
}

/// What a saved run holds.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Record {
    pub start: Scenario,
    /// In order. Some lie after the present if the run was rewound.
    pub edits: Vec<Stamped>,
    pub present: Snapshot,
}
