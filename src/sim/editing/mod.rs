//! What each edit does to the world.

mod updating;

use std::sync::Arc;

use super::{
    founders::founders,
    herd::{Census, Herd, HerdStore, Newcomers},
    prelude::*,
    zombies,
};
use crate::{
    error::Result,
    grid::Size,
    model::{Edit, Settings, check_animal_limit, check_settings, closed_error},
};

/// Changes the world at once, for an edit or an intervention.
pub(super) struct Editor<'a> {
    pub world: &'a mut World,
    pub store: &'a mut HerdStore,
    /// A copy, so that they can be read while the world is changed.
    pub rules: Rules,
    /// The tick's own keys. Taking them from here does not leave the tick to chance.
    pub dice: Dice,
}

impl<'a> Editor<'a> {
    pub fn new(world: &'a mut World, store: &'a mut HerdStore) -> Self {
        let Context { rules, dice, .. } = world.resource();
        Self { rules: rules.clone(), dice: Dice::new(dice.seed, dice.tick), world, store }
    }

    /// A refused edit changes nothing. What an edit adds or removes counts as no event.
    pub fn apply(&mut self, edit: &Edit) -> Result<()> {
        let events: Vec<_> = self.census().herds.iter().map(|herd| herd.events).collect();
        self.make(edit)?;
        let herds = &mut self.world.resource_mut::<Census>().into_inner().herds;
        herds.iter_mut().zip(events).for_each(|(herd, events)| herd.events = events);
        Ok(())
    }

    fn make(&mut self, edit: &Edit) -> Result<()> {
        edit.cells().try_for_each(|cell| self.rules.grid.size.check(cell))?;
        match edit {
            Edit::PlaceAnimal(species, cell) => self.place(species, &[*cell])?,
            Edit::PlaceAnimals(species, cells) => self.place(species, cells)?,
            Edit::Scatter(species, count) => {
                let id = self.rules.settings.names.species_named(species)?;
                let count = usize::try_from(*count).unwrap_or(usize::MAX);
                self.check_room(count).map(|()| self.scatter(id, count, None))?;
            }
            Edit::Remove(ids) => updating::remove(self, ids)?,
            Edit::Update(updates) => updating::update(self, updates)?,
            Edit::PlaceZombie(cell) => zombies::place(self.world, *cell),
            Edit::Plant(cell) => {
                self.check_open(Population::Grass, *cell)?;
                self.plant(&[*cell]);
            }
            Edit::Stamp(cells) => self.plant(cells),
            Edit::SetGrass(cells) => self.set_grass(cells),
            Edit::Erase(cell) => self.clear(*cell, *cell),
            Edit::Clear(one, other) => self.clear(*one, *other),
            Edit::Set(key, value) => self.set(key, value, check_settings)?,
            Edit::Reseed(seed) => {
                self.world.resource_mut::<Context>().dice = Dice::new(*seed, self.dice.tick);
            }
        }
        Ok(())
    }

    pub fn herd(&mut self, species: SpeciesId) -> Herd<'_> {
        self.store.refresh(self.world);
        self.store.herd(self.world, species)
    }

    fn census(&self) -> &Census {
        self.world.resource()
    }

    /// Goes on with a setting changed, if the settings then pass the `check`.
    pub fn set(
        &mut self,
        key: &str,
        value: &str,
        check: fn(&Settings, Size) -> Result<()>,
    ) -> Result<()> {
        let mut settings = Settings::clone(&self.rules.settings);
        settings.change(key, value)?;
        check(&settings, self.rules.grid.size)?;
        self.rules = Rules::new(self.rules.grid, Arc::new(settings));
        self.world.resource_mut::<Context>().rules = self.rules.clone();
        self.store.follow_settings(self.world);
        self.world.resource_mut::<Ground>().follow_settings(&self.rules, &self.dice);
        Ok(())
    }

    fn check_room(&self, more: usize) -> Result<()> {
        check_animal_limit(self.census().total().saturating_add(more))
    }

    pub fn check_open(&self, population: Population, cell: Cell) -> Result<()> {
        self.rules.grid.size.check(cell)?;
        match self.rules.is_open(cell, population) {
            true => Ok(()),
            false => Err(closed_error(cell, self.rules.settings.names.of(population))),
        }
    }

    fn place(&mut self, species: &str, cells: &[Cell]) -> Result<()> {
        let id = self.rules.settings.names.species_named(species)?;
        cells.iter().try_for_each(|&cell| self.check_open(id.into(), cell))?;
        self.check_room(cells.len()).map(|()| self.add(id, cells.to_vec()))
    }

    /// Puts `count` on random open cells, if there are any.
    pub fn scatter(&mut self, species: SpeciesId, count: usize, within: Option<&Plane>) {
        let region = self.rules.open_region(species, within);
        if region.len() > 0 && count > self.census().room() {
            self.world.resource_mut::<Census>().turn_away(species, count, Event::Added);
        } else if region.len() > 0 {
            let (key, ids) = (self.dice.key(Purpose::Add), self.census().next_id..);
            let mut cells: Vec<Cell> =
                ids.take(count).filter_map(|id| key.spot(id, &region)).collect();
            cells.sort_unstable();
            self.add(species, cells);
        }
    }

    fn add(&mut self, id: SpeciesId, cells: Vec<Cell>) {
        let animals = founders(&self.rules.settings[id], &self.dice, self.census().next_id, cells);
        self.store.add(self.world, &Newcomers::new(id, animals, Event::Added));
    }

    pub fn remove(&mut self, species: SpeciesId, rows: &Selection) {
        self.store.record(self.world, species, rows, Event::Removed);
        self.store.remove(self.world, species, rows);
    }

    /// On those of the cells that are open to grass and hold no zombie.
    fn plant(&mut self, cells: &[Cell]) {
        let mut ground = self.world.resource_mut::<Ground>();
        for &cell in cells {
            if self.rules.is_open(cell, Population::Grass) && !ground.zombies().get(cell) {
                ground.set_grass(cell, true);
            }
        }
    }

    fn set_grass(&mut self, cells: &[Cell]) {
        let mut ground = self.world.resource_mut::<Ground>();
        let (mut wanted, mut lost) = (Plane::new(self.rules.grid.size), ground.grass().clone());
        cells.iter().for_each(|&cell| wanted.set(cell, true));
        lost.remove(&wanted);
        let obstacles =
            self.rules.closed_to(Population::Grass).into_iter().chain([ground.zombies()]);
        obstacles.for_each(|obstacle| wanted.remove(obstacle));
        ground.mow(&lost);
        ground.grow(&wanted);
    }

    fn clear(&mut self, one: Cell, other: Cell) {
        let (columns, rows) =
            (one.x.min(other.x)..=one.x.max(other.x), one.y.min(other.y)..=one.y.max(other.y));
        let cells = rows.clone().flat_map(|y| columns.clone().map(move |x| Cell::new(x, y)));
        zombies::remove(self.world, cells.clone());
        let mut ground = self.world.resource_mut::<Ground>();
        cells.for_each(|cell| ground.set_grass(cell, false));
        for id in self.census().species_ids() {
            let is_inside = |at: &Position| columns.contains(&at.0.x) && rows.contains(&at.0.y);
            let inside = Selection::of(self.herd(id).positions(), is_inside);
            self.remove(id, &inside);
        }
    }
}
