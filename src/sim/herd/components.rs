//! What an animal has. Every animal has the first three, and the others only if its species needs
//! them.

use bevy_ecs::prelude::*;

use crate::grid::{Cell, Direction};

/// Names the animal, which its `Entity` does not: see [`super::pool`].
#[derive(Component, Debug, Clone, Copy, Default)]
pub(in crate::sim) struct Id(pub u64);

impl Id {
    /// The young of a single parent have ids from here up until the births of their tick are over.
    pub const FIRST_TEMPORARY: u64 = 1 << 63;

    #[inline]
    pub fn is_temporary(self) -> bool {
        self.0 >= Self::FIRST_TEMPORARY
    }
}

#[derive(Component, Debug, Clone, Copy, Default)]
pub(in crate::sim) struct Place {
    pub cell: Cell,
    /// Of the step that led there.
    pub direction: Direction,
}

/// Any animal's age and hunger can be asked for, and a rule that reads them can be turned on at any
/// tick, so all have them. The ECS keeps eight bytes beside each component, so they share one.
#[derive(Component, Debug, Clone, Copy, Default)]
pub(in crate::sim) struct Vitals {
    pub hunger: u32,
    /// The tick at which its age was 0, which saves counting the age up.
    born: u32,
}

impl Vitals {
    #[inline]
    pub fn new(hunger: u32, age: u32, tick: u64) -> Self {
        Self { hunger, born: (tick as u32).wrapping_sub(age) }
    }

    #[inline]
    pub fn age(self, tick: u64) -> u32 {
        (tick as u32).wrapping_sub(self.born)
    }
}

#[derive(Component, Debug, Clone, Copy, Default)]
pub(in crate::sim) struct Energy(pub f64);

#[derive(Component, Debug, Clone, Copy, Default)]
pub(in crate::sim) struct Loneliness(pub u32);

/// Its own values of the traits that evolve.
#[derive(Component, Debug, Clone, Copy, Default)]
pub(in crate::sim) struct Traits(pub [f64; 4]);

/// One binary digit of the number of its species. The ECS gives each set of components a table, so
/// five such marks give every species a table of its own, with no type made at run time.
#[derive(Component, Debug, Clone, Copy, Default)]
pub(super) struct SpeciesBit<const PLACE: u8>;
