//! What the animals stand on.

use bevy_ecs::prelude::*;

use super::{
    dice::{Dice, Purpose},
    rules::Rules,
};
use crate::{
    grid::{Cell, Counters, Plane},
    model::Population,
};

/// Each cell is bare, grass or a zombie.
#[derive(Resource)]
pub(super) struct Ground {
    pub grass: Plane,
    zombies: Plane,
    zombie_count: usize,
    /// Has digits only while `grass.regrow_after` is a number. It is 0 on all but bare cells.
    pub bare_times: Counters,
}

impl Ground {
    pub fn new(grass: Plane, zombies: Plane, bare_times: Counters) -> Self {
        Self { zombie_count: zombies.count(), grass, zombies, bare_times }
    }

    pub fn into_parts(self) -> (Plane, Plane, Counters) {
        (self.grass, self.zombies, self.bare_times)
    }

    pub fn zombies(&self) -> &Plane {
        &self.zombies
    }

    pub fn zombie_count(&self) -> usize {
        self.zombie_count
    }

    /// Keeps only those of `cells` on which grass could grow: the bare ones that are open to it.
    pub fn keep_fertile(&self, rules: &Rules, cells: &mut Plane) {
        cells.remove(&self.grass);
        if self.zombie_count > 0 {
            cells.remove(&self.zombies);
        }
        rules.closed_to(Population::Grass).inspect(|closed| cells.remove(closed));
    }

    /// `cells` must have no zombie.
    pub fn grow(&mut self, cells: &Plane) {
        self.grass.add(cells);
        self.bare_times.reset(cells);
    }

    /// Puts a zombie on each of `cells`, which had grass in this tick. Returns their number.
    pub fn raise(&mut self, cells: &Plane) -> u64 {
        let count = cells.count();
        self.grass.remove(cells);
        self.zombies.add(cells);
        self.zombie_count += count;
        count as u64
    }

    /// Makes one cell grass or a zombie or, with `None`, bare.
    pub fn put(&mut self, cell: Cell, cover: Option<Population>) {
        let is_zombie = cover == Some(Population::Zombies);
        self.zombie_count += usize::from(is_zombie);
        self.zombie_count -= usize::from(self.zombies.get(cell));
        self.zombies.set(cell, is_zombie);
        self.grass.set(cell, cover == Some(Population::Grass));
        if cover.is_some() {
            self.bare_times.set(cell, 0);
        }
    }

    /// Starts, stops or widens the count of bare times, as `grass.regrow_after` now needs.
    pub fn follow_settings(&mut self, rules: &Rules, dice: &mut Dice) {
        let Some(delay) = rules.settings.grass.regrow_after.0 else {
            return self.bare_times = Counters::default();
        };
        let (size, was_counting) = (rules.grid.size, !self.bare_times.digits().is_empty());
        self.bare_times.make_room(size, delay);
        if !was_counting {
            let (mut bare, key) = (Plane::new(size), dice.key(Purpose::Bare));
            bare.set_all();
            self.keep_fertile(rules, &mut bare);
            for cell in bare.cells() {
                self.bare_times.set(cell, key.below(size.index(cell), delay as usize) as u32);
            }
        }
    }
}
