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
pub(in crate::sim) struct Place(pub Cell);

#[derive(Component, Debug, Clone, Copy, Default)]
pub(in crate::sim) struct Hunger(pub u32);

#[derive(Component, Debug, Clone, Copy, Default)]
pub(in crate::sim) struct Energy(pub f64);

/// Kept as the tick at which it was 0, which saves counting it up. An animal without one is as old
/// as the [`Calendar`](super::Calendar) says.
#[derive(Component, Debug, Clone, Copy, Default)]
pub(in crate::sim) struct Age(u32);

impl Age {
    #[inline]
    pub fn new(age: u32, tick: u64) -> Self {
        Self((tick as u32).wrapping_sub(age))
    }

    #[inline]
    pub fn at(self, tick: u64) -> u32 {
        (tick as u32).wrapping_sub(self.0)
    }
}

/// The direction of its last step.
#[derive(Component, Debug, Clone, Copy, Default)]
pub(in crate::sim) struct Heading(pub Direction);

#[derive(Component, Debug, Clone, Copy, Default)]
pub(in crate::sim) struct Loneliness(pub u32);

/// Its own values of the traits that evolve.
#[derive(Component, Debug, Clone, Copy, Default)]
pub(in crate::sim) struct Traits(pub [f64; 4]);

/// One binary digit of the number of its species. The ECS gives each set of components a table, so
/// five such marks give every species a table of its own, with no type made at run time.
#[derive(Component, Debug, Clone, Copy, Default)]
pub(super) struct SpeciesBit<const PLACE: u8>;
