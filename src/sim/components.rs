//! The three kinds of entity.

use bevy_ecs::prelude::*;

use crate::{grid::Cell, model::Animal};

#[derive(Component, Debug, Clone, Copy)]
pub(super) struct Sheep {
    pub id: u64,
    pub cell: Cell,
    pub hunger: u32,
}

#[derive(Component, Debug, Clone, Copy)]
pub(super) struct Wolf {
    pub id: u64,
    pub cell: Cell,
    pub hunger: u32,
    pub loneliness: u32,
}

/// No two share a cell, so the cell serves as its id.
#[derive(Component, Debug, Clone, Copy)]
pub(super) struct Zombie {
    pub cell: Cell,
}

/// Hunger or loneliness a tick later: 0 if the need `is_met`, and otherwise one more.
#[inline]
pub(super) fn ticks_without(before: u32, is_met: bool) -> u32 {
    // The count is shifted out. Of an `if` or a mask the compiler makes a branch, which is
    // mispredicted half the time.
    (u64::from(before.saturating_add(1)) << (32 * u32::from(is_met))) as u32
}

impl From<Animal> for Sheep {
    #[inline]
    fn from(Animal { id, cell, hunger, .. }: Animal) -> Self {
        Self { id, cell, hunger }
    }
}

impl From<Sheep> for Animal {
    fn from(Sheep { id, cell, hunger }: Sheep) -> Self {
        Self { id, cell, hunger, loneliness: 0 }
    }
}

impl From<Animal> for Wolf {
    #[inline]
    fn from(Animal { id, cell, hunger, loneliness }: Animal) -> Self {
        Self { id, cell, hunger, loneliness }
    }
}

impl From<Wolf> for Animal {
    fn from(Wolf { id, cell, hunger, loneliness }: Wolf) -> Self {
        Self { id, cell, hunger, loneliness }
    }
}
