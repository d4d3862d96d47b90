//! What the systems share besides the entities.

use bevy_ecs::prelude::*;

use super::components::Wolf;
use crate::{
    grid::{Cell, Grid, Plane, Size, Tally, simd::Vectors},
    model::{Animal, Events, Settings},
};

/// What no step changes.
#[derive(Resource)]
pub(super) struct Rules {
    pub grid: Grid,
    pub settings: Settings,
    pub vectors: Vectors,
}

/// The live cells of the Game of Life.
#[derive(Resource)]
pub(super) struct Grass(pub Plane);

/// The cells on which a zombie stands.
#[derive(Resource)]
pub(super) struct Undead(pub Plane);

/// Two planes for a step to work in. They carry nothing from one step to the next.
#[derive(Resource)]
pub(super) struct Scratch(pub [Plane; 2]);

/// Where the sheep stand, from the hunger step until the births.
#[derive(Resource)]
pub(super) struct Flock {
    pub cells: Plane,
    /// The cells whose sheep ate in this tick.
    pub fed: Plane,
    /// How many stand on each of `cells`.
    pub tally: Tally,
}

impl Flock {
    pub fn new(size: Size) -> Self {
        Self { cells: Plane::new(size), fed: Plane::new(size), tally: Tally::new(size) }
    }
}

/// Where the wolves stood when they were last located.
#[derive(Resource)]
pub(super) struct Pack {
    pub cells: Plane,
    /// The cells with more than one.
    pub shared: Plane,
}

impl Pack {
    pub fn new(size: Size) -> Self {
        Self { cells: Plane::new(size), shared: Plane::new(size) }
    }

    pub fn locate(&mut self, wolves: &[Wolf]) {
        self.cells.clear();
        self.shared.clear();
        for wolf in wolves {
            let taken = self.cells.mark(wolf.cell, true);
            self.shared.mark(wolf.cell, taken);
        }
    }
}

/// The register of births and deaths.
#[derive(Resource)]
pub(super) struct Ledger {
    pub events: Events,
    pub next_id: u64,
    /// Whether chance has had a say in this tick.
    pub left_to_chance: bool,
}

impl Ledger {
    /// A new animal, with the next id.
    #[inline]
    pub fn newborn<A: From<Animal>>(&mut self, cell: Cell) -> A {
        self.next_id += 1;
        Animal::newborn(self.next_id - 1, cell).into()
    }
}
