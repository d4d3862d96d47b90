//! What the animals stand on.

use std::borrow::Cow;

use super::{bare_times::BareTimes, prelude::*};
use crate::{
    grid::{Automaton, Counters, LifeRule},
    model::{GroundState, Numbers},
};

/// Each cell is bare, grass or a zombie.
#[derive(Resource)]
pub(crate) struct Ground {
    grass: Automaton,
    /// The cell of each [`Zombie`](super::zombies::Zombie).
    zombies: Plane,
    zombie_count: usize,
    bare_times: BareTimes,
    /// Each in cell order, with NaN off the land.
    pub layers: Vec<Numbers>,
    pub globals: Vec<f64>,
}

/// What formulas read of it.
#[derive(Clone, Copy)]
pub(super) struct GroundView<'a> {
    pub grass: &'a Plane,
    pub zombies: &'a Plane,
    pub layers: &'a [Numbers],
    pub globals: &'a [f64],
}

impl<'a> From<&'a GroundState<'a>> for GroundView<'a> {
    fn from(GroundState { grass, zombies, layers, globals, .. }: &'a GroundState) -> Self {
        Self { grass, zombies, layers, globals }
    }
}

impl<'a> From<&'a Ground> for GroundView<'a> {
    fn from(ground @ Ground { zombies, layers, globals, .. }: &'a Ground) -> Self {
        Self { grass: ground.grass(), zombies, layers, globals }
    }
}

impl Ground {
    pub fn new(rules: &Rules, state: GroundState) -> Self {
        let GroundState { grass, zombies, bare_times, layers, globals } = state;
        Self {
            layers,
            globals,
            grass: Automaton::new(rules.grid, rules.settings.grass.rule, grass.into_owned()),
            zombie_count: zombies.count(),
            zombies: zombies.into_owned(),
            bare_times: BareTimes::new(rules.grid.size, bare_times.into_owned()),
        }
    }

    pub fn state(&self) -> GroundState<'_> {
        let (grass, zombies) = (Cow::Borrowed(self.grass()), Cow::Borrowed(&self.zombies));
        let (layers, globals) = (self.layers.clone(), self.globals.clone());
        GroundState { grass, zombies, bare_times: self.bare_times.counters(), layers, globals }
    }

    pub fn into_state(mut self) -> GroundState<'static> {
        let bare_times = Cow::Owned(std::mem::take(self.bare_times.counters_mut()));
        let (grass, zombies) = (Cow::Owned(self.grass.into_cells()), Cow::Owned(self.zombies));
        GroundState { grass, zombies, bare_times, layers: self.layers, globals: self.globals }
    }

    #[inline]
    pub fn grass(&self) -> &Plane {
        self.grass.cells()
    }

    pub fn grass_count(&self) -> usize {
        self.grass.count()
    }

    pub fn has_grass(&self) -> bool {
        !self.grass.is_empty()
    }

    pub fn zombies(&self) -> &Plane {
        &self.zombies
    }

    pub fn zombie_count(&self) -> usize {
        self.zombie_count
    }

    /// Where grass cannot grow.
    fn obstacles<'a>(
        zombies: (&'a Plane, usize),
        rules: &'a Rules,
    ) -> impl Iterator<Item = &'a Plane> {
        (zombies.1 > 0).then_some(zombies.0).into_iter().chain(rules.closed_to(Population::Grass))
    }

    /// One generation of the rule of birth and survival.
    pub fn apply_rule(&mut self, rules: &Rules) {
        self.grass.step();
        for obstacle in Self::obstacles((&self.zombies, self.zombie_count), rules) {
            self.grass.undo_births(obstacle);
        }
    }

    /// Writes into `cells` the bare ones that are open to grass.
    pub fn find_fertile(&self, rules: &Rules, cells: &mut Plane) {
        self.find_open_without(self.grass(), rules, cells);
    }

    /// Writes into `cells` the fertile ones that were bare before the rule was applied, too.
    pub fn find_fallow(&self, rules: &Rules, cells: &mut Plane) {
        self.find_open_without(self.grass.before(), rules, cells);
    }

    fn find_open_without(&self, others: &Plane, rules: &Rules, cells: &mut Plane) {
        cells.set_all_but(self.grass(), others);
        Self::obstacles((&self.zombies, self.zombie_count), rules).for_each(|it| cells.remove(it));
    }

    /// Writes into `cells` the grass that has just died by the rule.
    pub fn find_withered(&self, cells: &mut Plane) {
        cells.clear();
        cells.add(self.grass.before());
        cells.remove(self.grass());
    }

    /// Lets a tick pass on the fallow cells, and regrows those that have been bare for `delay`.
    pub fn regrow_after(&mut self, delay: u32, rules: &Rules, scratch: &mut Plane) {
        let settings = &rules.settings.grass;
        let is_the_only_way = settings.rule == LifeRule::STILL
            && !settings.regrow_chance.is_possible()
            && Self::obstacles((&self.zombies, self.zombie_count), rules).next().is_none();
        if !(is_the_only_way && self.bare_times.regrow_few(delay, &mut self.grass)) {
            self.find_fallow(rules, scratch);
            self.bare_times.counters_mut().count_up_to(delay, scratch);
            self.grass.edit().add(scratch);
        }
    }

    /// `cells` must have no zombie.
    pub fn grow(&mut self, cells: &Plane) {
        self.grass.edit().add(cells);
        self.bare_times.counters_mut().reset(cells);
    }

    pub fn mow(&mut self, cells: &Plane) {
        self.grass.edit().remove(cells);
        self.bare_times.stop_queueing();
    }

    /// Each of `cells` must have grass, but may come more than once.
    #[inline]
    pub fn graze(&mut self, cells: &[Cell]) {
        self.bare_times.note_loss(cells);
        self.grass.set(cells, false);
    }

    /// Makes one cell grass or bare. It must have no zombie.
    pub fn set_grass(&mut self, cell: Cell, has_grass: bool) {
        self.grass.set(&[cell], has_grass);
        self.bare_times.stop_queueing();
        if has_grass {
            self.bare_times.counters_mut().set(cell, 0);
        }
    }

    /// Enters so many new zombies in the index, on cells that had grass in this tick.
    pub fn index_zombies(&mut self, cells: &Plane, count: usize) {
        self.mow(cells);
        self.zombies.add(cells);
        self.zombie_count += count;
    }

    /// Enters one zombie in the index, or takes it out. False if that changes nothing.
    pub fn index_zombie(&mut self, cell: Cell, is_there: bool) -> bool {
        if self.zombies.get(cell) == is_there {
            return false;
        }
        self.zombies.set(cell, is_there);
        self.zombie_count = if is_there { self.zombie_count + 1 } else { self.zombie_count - 1 };
        self.grass.set(&[cell], false);
        self.bare_times.counters_mut().set(cell, 0);
        true
    }

    /// Takes on the rule, and starts, stops or widens the count of bare times.
    pub(super) fn follow_settings(&mut self, rules: &Rules, dice: &Dice) {
        self.grass.set_rule(rules.settings.grass.rule);
        let bare_times = self.bare_times.counters_mut();
        let Some(delay) = rules.settings.grass.regrow_after.0 else {
            return *bare_times = Counters::default();
        };
        let (size, was_counting) = (rules.grid.size, !bare_times.digits().is_empty());
        bare_times.make_room(size, delay);
        if !was_counting {
            let (mut bare, key) = (Plane::new(size), dice.key(Purpose::Bare));
            self.find_fertile(rules, &mut bare);
            let time = move |index| key.below(index, delay as usize) as u32;
            self.bare_times.counters_mut().fill(&bare, time);
        }
    }
}
