//! The animals of one species, as the rules see them.

mod calendar;
mod columns;
mod compaction;
mod components;
mod grouping;
mod occupancy;
mod pool;
mod selection;

use std::ops::{Index, IndexMut};

use bevy_ecs::{prelude::*, system::SystemParam};

pub(super) use calendar::Calendar;
use columns::Tables;
pub(super) use columns::{Columns, Table};
pub(super) use components::{Age, Energy, Hunger, Id, Loneliness, Place};
pub(super) use occupancy::Occupancy;
use occupancy::Whereabouts;
pub(super) use pool::{Reader, equip, restock, settle};
pub(super) use selection::Selection;

use crate::{
    grid::{Cell, Plane, Size, parallel},
    model::{Animals, Event, Individual, LifeEvent, Parts, SpeciesId},
};

/// What is known of a species besides its entities.
pub(super) struct Register {
    species: SpeciesId,
    size: Size,
    parts: Parts,
    /// The living are in the first rows of the table.
    living: usize,
    entities: usize,
    /// How many have been moved to other rows since they were last grouped.
    moved: usize,
    /// Newcomers that found no free entity, until [`settle`].
    waiting: Animals,
    /// Newcomers that were counted but not made, at the limit on agents.
    pub turned_away: u64,
    /// Whether any has a temporary id.
    has_newborn: bool,
    whereabouts: Whereabouts,
    pub events: [u64; Event::ALL.len()],
    /// Kept only while someone follows single lives.
    pub log: Option<Vec<LifeEvent>>,
}

impl Register {
    pub fn new(species: SpeciesId, size: Size, animals: Animals) -> Self {
        Self {
            species,
            size,
            parts: animals.parts(),
            living: 0,
            entities: 0,
            moved: 0,
            waiting: animals,
            turned_away: 0,
            has_newborn: false,
            whereabouts: Whereabouts::default(),
            events: Default::default(),
            log: None,
        }
    }

    pub fn len(&self) -> usize {
        self.living + self.waiting.len() + self.turned_away as usize
    }

    /// Whether [`settle`] has work to do for it.
    fn is_unsettled(&self) -> bool {
        !self.waiting.is_empty() || self.entities > 8 * (self.living + pool::SPARE)
    }

    fn note(&mut self, event: Event, animals: impl Iterator<Item = (u64, Option<u64>)>) {
        let species = self.species;
        if let Some(log) = &mut self.log {
            log.extend(animals.map(|(id, parent)| LifeEvent { id, species, event, parent }));
        }
    }
}

#[derive(Resource)]
pub(super) struct Registers {
    /// In the order of the species.
    pub species: Vec<Register>,
    pub calendar: Calendar,
}

impl Registers {
    pub fn total(&self) -> usize {
        self.species.iter().map(Register::len).sum()
    }
}

/// A system's way to all animals.
#[derive(SystemParam)]
pub(super) struct Fauna<'w, 's> {
    tables: Query<'w, 's, Tables>,
    registers: ResMut<'w, Registers>,
}

impl Fauna<'_, '_> {
    pub fn herds(&mut self) -> Herds<'_> {
        let Registers { species, calendar } = &mut *self.registers;
        let calendar = &*calendar;
        let empty = |register| Herd { table: Table::default(), register, calendar };
        let mut herds: Vec<Herd> = species.iter_mut().map(empty).collect();
        for (species, table) in Table::all(&mut self.tables) {
            herds[species].table = table;
        }
        Herds(herds)
    }
}

pub(super) struct Herds<'a>(Vec<Herd<'a>>);

impl<'a> Herds<'a> {
    pub fn total(&self) -> usize {
        self.0.iter().map(Herd::len).sum()
    }

    /// Whether [`settle`] has work to do.
    pub fn are_unsettled(&self) -> bool {
        self.0.iter().any(|herd| herd.register.is_unsettled())
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Herd<'a>> {
        self.0.iter_mut()
    }
}

impl<'a> Index<SpeciesId> for Herds<'a> {
    type Output = Herd<'a>;

    fn index(&self, species: SpeciesId) -> &Herd<'a> {
        &self.0[species.index()]
    }
}

impl IndexMut<SpeciesId> for Herds<'_> {
    fn index_mut(&mut self, species: SpeciesId) -> &mut Self::Output {
        &mut self.0[species.index()]
    }
}

/// Every arrival and departure goes through here, so that the counts, the events and the occupancy
/// always agree. The order of the rows has no meaning, and changes when any is removed.
pub(super) struct Herd<'a> {
    table: Table<'a>,
    register: &'a mut Register,
    calendar: &'a Calendar,
}

/// The columns that time changes.
pub(super) struct Needs<'a> {
    pub hungers: &'a mut [Hunger],
    pub energies: &'a mut [Energy],
    pub loneliness: &'a mut [Loneliness],
}

impl Herd<'_> {
    pub fn len(&self) -> usize {
        self.register.len()
    }

    /// Those that were added since the last [`settle`] may be missing.
    #[inline]
    pub fn living(&self) -> Columns<'_> {
        self.table.columns().first(self.register.living)
    }

    #[inline]
    pub fn get(&self, row: usize) -> Individual {
        self.table.columns().get(row, self.calendar)
    }

    /// Makes the rules quicker for a great herd, by bringing neighbours together in the table.
    pub fn regroup(&mut self) {
        let Register { size, living, ref mut moved, .. } = *self.register;
        if grouping::is_due(size, *moved, living) {
            grouping::group_by_band(size, self.table.rows(0..living));
            *moved = 0;
        }
    }

    /// Puts those that were born in this tick last, and gives the number of the others.
    pub fn gather_adults(&mut self) -> usize {
        if !self.register.has_newborn {
            return self.register.living;
        }
        let mut adults = 0;
        for row in 0..self.register.living {
            if !self.table.ids[row].is_temporary() {
                self.table.swap(adults, row);
                adults += 1;
            }
        }
        adults
    }

    #[inline]
    pub fn first(&self, rows: usize) -> Columns<'_> {
        self.table.columns().first(rows)
    }

    pub fn occupancy(&self) -> &Occupancy {
        self.register.whereabouts.get(self.register.size, |occupancy| {
            occupancy.of(self.living().places, |place| place.0);
            self.register.waiting.cells.iter().for_each(|&cell| occupancy.add(cell));
        })
    }

    /// The first rows, for moving them.
    #[inline]
    pub fn relocate(&mut self, rows: usize) -> Table<'_> {
        self.register.whereabouts.forget();
        self.table.rows(0..rows)
    }

    #[inline]
    pub fn needs_mut(&mut self, rows: usize) -> Needs<'_> {
        let Table { hungers, energies, loneliness, .. } = self.table.rows(0..rows);
        Needs { hungers, energies, loneliness }
    }

    pub fn replace(&mut self, row: usize, animal: &Individual) {
        self.register.whereabouts.forget();
        self.table.set(row, animal, self.calendar.tick);
    }

    /// The last of the living move into the rows of the dead.
    pub fn remove(&mut self, dead: &Selection, cause: Event) {
        let (deaths, living) = (dead.len(), self.register.living);
        if deaths == 0 {
            return;
        }
        self.register.note(cause, dead.rows().map(|row| (self.table.ids[row].0, None)));
        let end = living - deaths;
        compaction::close_gaps(self.table.rows(0..living), dead, end);
        self.register.living = end;
        self.register.moved += deaths;
        self.register.events[cause as usize] += deaths as u64;
        self.register.whereabouts.forget();
    }

    #[inline]
    pub fn add(&mut self, animal: Individual, cause: Event, parent: Option<u64>) {
        let register = &mut *self.register;
        register.note(cause, [(animal.id, parent)].into_iter());
        register.events[cause as usize] += 1;
        register.has_newborn |= Id(animal.id).is_temporary();
        register.whereabouts.add(animal.cell);
        if register.living < self.table.ids.len() {
            self.table.set(register.living, &animal, self.calendar.tick);
            register.living += 1;
        } else {
            register.waiting.push(animal);
        }
    }

    /// Has one born on each of `cells`, with ids from `first_id` in their order.
    pub fn add_on(
        &mut self,
        cells: &Plane,
        first_id: u64,
        make: impl Fn(u64, Cell) -> Individual + Sync + Copy,
    ) {
        let count = cells.count();
        let Some((table, tick)) = self.make_room(count, first_id, |_| None) else {
            let young = cells.cells().zip(first_id..).map(|(cell, id)| make(id, cell));
            return young.for_each(|animal| self.add(animal, Event::Born, None));
        };
        cells.map_cells(table.places, |_, cell| Place(cell));
        table.renew(tick, move |nth| make(first_id + nth as u64, Cell::default()));
    }

    /// Has `count` born, whose ids follow on each other. `make` and `parent` are given their number.
    pub fn add_young(
        &mut self,
        count: usize,
        make: impl Fn(usize) -> Individual + Sync + Copy,
        parent: impl Fn(usize) -> Option<u64> + Copy,
    ) {
        if count == 0 {
            return;
        }
        let Some((table, tick)) = self.make_room(count, make(0).id, parent) else {
            return (0..count).for_each(|nth| self.add(make(nth), Event::Born, parent(nth)));
        };
        parallel::update(table.places, move |nth, place| place.0 = make(nth).cell);
        table.renew(tick, make);
    }

    /// Counts `count` as born, and gives their rows to be filled in, with the tick; unless too few
    /// entities are free.
    fn make_room(
        &mut self,
        count: usize,
        first_id: u64,
        parent: impl Fn(usize) -> Option<u64>,
    ) -> Option<(Table<'_>, u64)> {
        let register = &mut *self.register;
        let rows = register.living..register.living + count;
        if rows.end > self.table.ids.len() {
            return None;
        }
        register.note(Event::Born, (0..count).map(|nth| (first_id + nth as u64, parent(nth))));
        register.events[Event::Born as usize] += count as u64;
        register.has_newborn |= Id(first_id).is_temporary();
        register.living = rows.end;
        register.whereabouts.forget();
        Some((self.table.rows(rows), self.calendar.tick))
    }

    /// Counts newcomers for whom the limit on agents leaves no room.
    pub fn turn_away(&mut self, count: usize, cause: Event) {
        self.register.turned_away += count as u64;
        self.register.events[cause as usize] += count as u64;
    }

    /// Gives lasting ids, from `first_id` on, in place of the temporary ones.
    pub fn name_newborn(&mut self, first_id: u64) {
        if !std::mem::take(&mut self.register.has_newborn) {
            return;
        }
        let name = move |id: &mut u64| {
            *id = id.checked_sub(Id::FIRST_TEMPORARY).map_or(*id, |place| first_id + place);
        };
        parallel::update(&mut self.table.ids[..self.register.living], move |_, id| name(&mut id.0));
        self.register.waiting.ids.iter_mut().for_each(name);
        self.register.log.iter_mut().flatten().for_each(|happening| name(&mut happening.id));
    }
}
