//! The zombies, as entities and as cells, kept in step.

use bevy_ecs::{prelude::*, system::SystemParam};

use super::{components::Zombie, herd::Herd, resources::Undead};
use crate::grid::Plane;

#[derive(SystemParam)]
pub(super) struct Horde<'w, 's> {
    undead: ResMut<'w, Undead>,
    zombies: Herd<'w, 's, Zombie>,
}

impl Horde<'_, '_> {
    pub fn len(&self) -> usize {
        self.zombies.len()
    }

    pub fn cells(&self) -> &Plane {
        &self.undead.0
    }

    /// Puts a zombie on each of `cells`, which must have none. Returns the number added.
    pub fn raise(&mut self, cells: &Plane) -> u64 {
        self.undead.0.add(cells);
        self.zombies.add(cells.cells().map(|cell| Zombie { cell }))
    }
}
