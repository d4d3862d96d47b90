//! Adding and removing animals.

use bevy_ecs::prelude::{Entity, QueryState, With};

use super::{
    Census, Herd, OccupancyCache,
    birth_ticks::BirthTicks,
    census::HerdCounts,
    columns::{Table, TableQuery},
    compaction, grouping, pool,
    query::{DENSE, Rows, first_rows},
    row_index::RowIndex,
};
use crate::{
    grid::Size,
    model::{Animals, Field, Settings},
    sim::{
        prelude::*,
        subjects::{Source, Stock},
    },
};

/// Every arrival and departure goes through here, so that the tables, the counts, the events and the
/// occupancy always agree. The order of the rows has no meaning, and changes when any is removed.
#[derive(Default)]
pub(in crate::sim) struct HerdStore {
    /// For each species, a query that finds its table alone. They are made as they are needed.
    queries: Vec<Option<TableQuery>>,
    /// Finding one column costs a small world much less than finding all.
    energies: Option<QueryState<(Entity, &'static mut Energy), With<Id>>>,
    pub(super) index: Option<RowIndex>,
}

/// Animals that join a species.
pub(in crate::sim) struct Newcomers {
    pub species: SpeciesId,
    pub animals: Animals,
    /// `None` if it is no event in their lives.
    pub cause: Option<Event>,
    /// For the young of single parents, who get temporary ids. It may be empty if there is no log.
    pub parents: Option<Vec<u64>>,
}

impl Newcomers {
    pub fn new(species: SpeciesId, animals: Animals, cause: impl Into<Option<Event>>) -> Self {
        Self { species, animals, cause: cause.into(), parents: None }
    }
}

impl HerdStore {
    /// To be called before [`Self::herd`], after anything that may have made a table.
    pub fn refresh(&mut self, world: &mut World) {
        for id in world.resource::<Census>().species_ids() {
            self.query(world, id).update_archetypes(world);
        }
    }

    pub fn herd<'a>(&'a self, world: &'a World, id: SpeciesId) -> Herd<'a> {
        let query = self.queries[id.index()].as_ref().expect("the store has been refreshed");
        let (census, query) = (world.resource::<Census>(), query.query_manual(world));
        let columns = query.contiguous_iter_inner().expect(DENSE).next().first(census[id].living);
        Herd::new(id, &world.resource::<Context>().rules.settings, columns.into(), census)
    }

    fn query(&mut self, world: &mut World, id: SpeciesId) -> &mut TableQuery {
        if self.queries.len() <= id.index() {
            self.queries.resize_with(id.index() + 1, || None);
        }
        self.queries[id.index()].get_or_insert_with(|| pool::query_of(world, id))
    }

    pub(super) fn living<'a>(&'a mut self, world: &'a mut World, species: SpeciesId) -> Table<'a> {
        let living = world.resource::<Census>()[species].living;
        self.table(world, species, living)
    }

    fn table<'a>(&'a mut self, world: &'a mut World, id: SpeciesId, rows: usize) -> Table<'a> {
        let mut tables =
            self.query(world, id).query_mut(world).contiguous_iter_inner().expect(DENSE);
        Table::of(tables.next(), rows)
    }

    pub fn add(&mut self, world: &mut World, newcomers: &Newcomers) {
        let Newcomers { species, ref animals, cause, ref parents } = *newcomers;
        let count = animals.len();
        let herd = &world.resource::<Census>()[species];
        if herd.living + count > herd.entities
            || animals.fields().any(|it| !herd.fields.contains(&it))
        {
            animals.fields().for_each(|field| self.keep(world, species, field));
            pool::reserve(world, species, count);
        }

        let census = world.resource_mut::<Census>().into_inner();
        let first_id = census.take_ids(count - animals.ids.len(), parents.is_some());
        let id_of = |nth: usize| animals.ids.get(nth).copied().unwrap_or(first_id + nth as u64);
        census[species].living += count;
        let columns = census[species].attributes.iter_mut().zip(&animals.attributes);
        columns.for_each(|(column, more)| column.extend(more));
        census[species].has_newborn |= parents.is_some();
        if let Some(cause) = cause {
            let parent_of = |nth| parents.as_ref()?.get(nth).copied();
            let lives = (0..count).map(|nth| (id_of(nth), parent_of(nth)));
            census[species].events[cause as usize] += count as u64;
            census.log_each(species, cause, lives);
        }
        let living = census[species].living;
        let mut rows = self.table(world, species, living).split_at(living - count).1;
        rows.fill(animals, first_id);
        world.resource_mut::<OccupancyCache>().forget(species);
    }

    /// Notes what has happened to some animals, before they are [removed](Self::remove).
    pub fn record(
        &mut self,
        world: &mut World,
        species: SpeciesId,
        rows: &Selection,
        cause: Event,
    ) {
        let census = world.resource_mut::<Census>().into_inner();
        census[species].events[cause as usize] += rows.len() as u64;
        if census.log.is_some() {
            let ids = self.living(world, species).ids;
            let lives: Vec<_> = rows.rows().map(|row| (ids[row].0, None)).collect();
            world.resource_mut::<Census>().log_each(species, cause, lives.into_iter());
        }
    }

    /// The last of the living move into the rows of the `dead`.
    pub fn remove(&mut self, world: &mut World, species: SpeciesId, dead: &Selection) {
        self.forget_rows();
        let herd = &mut world.resource_mut::<Census>().into_inner()[species];
        let (before, survivors, sitting_out) =
            (herd.living, herd.living - dead.len(), herd.sitting_out);
        (herd.living, herd.moved) = (survivors, herd.moved + before - survivors);
        compaction::close_gaps_beside(&mut herd.attributes, dead, survivors);
        compaction::close_gaps(self.table(world, species, before), dead, survivors);
        world.resource_mut::<OccupancyCache>().forget(species);
        if sitting_out > 0 {
            self.put_newborn_last(world, species);
        }
    }

    /// Orders a species' rows for its turn, and gives the number of those that act.
    pub fn line_up(&mut self, world: &mut World, species: SpeciesId, size: Size) -> usize {
        let HerdCounts { living, moved, has_newborn, .. } = world.resource::<Census>()[species];
        if grouping::is_due(size, moved, living) {
            if world.resource::<Census>()[species].attributes.is_empty() {
                grouping::group_by_band(size, self.living(world, species));
            } else {
                let bands = grouping::bands(size, self.living(world, species).positions);
                self.sort_by_group(world, species, &bands);
            }
            world.resource_mut::<Census>()[species].moved = 0;
        }
        living - if has_newborn { self.put_newborn_last(world, species) } else { 0 }
    }

    /// Returns their number.
    fn put_newborn_last(&mut self, world: &mut World, species: SpeciesId) -> usize {
        let ids = self.living(world, species).ids;
        let is_newborn: Vec<u8> = ids.iter().map(|id| id.is_temporary().into()).collect();
        self.sort_by_group(world, species, &is_newborn);
        let newborn = is_newborn.iter().filter(|&&it| it == 1).count();
        world.resource_mut::<Census>()[species].sitting_out = newborn;
        newborn
    }

    fn sort_by_group(&mut self, world: &mut World, species: SpeciesId, groups: &[u8]) {
        let starts = grouping::starts(groups);
        self.living(world, species).deal(groups, &starts);
        let attributes = &mut world.resource_mut::<Census>().into_inner()[species].attributes;
        attributes.iter_mut().for_each(|column| grouping::deal(column, groups, &starts));
    }

    /// Gives a species' animals in some rows a new energy.
    pub fn set_energies(&mut self, world: &mut World, species: SpeciesId, new: &[(u32, f64)]) {
        let HerdCounts { first, living, .. } = world.resource::<Census>()[species];
        let query = self.energies.get_or_insert_with(|| QueryState::new(world));
        let energies = first_rows(query.query_mut(world), first, living);
        new.iter().for_each(|&(row, energy)| energies[row as usize].0 = energy);
    }

    /// Gives each species the components that its rules need.
    pub fn follow_settings(&mut self, world: &mut World) {
        let settings = world.resource::<Context>().rules.settings.clone();
        for (id, species) in settings.each_species() {
            let attributes = &mut world.resource_mut::<Census>().into_inner()[id].attributes;
            attributes.resize(species.attributes.len(), Vec::new());
            let needed = Field::ALL.iter().filter(|field| field.is_kept(species, &settings));
            needed.for_each(|&field| self.keep(world, id, field));
        }
    }

    /// Has a species store a field from now on.
    fn keep(&mut self, world: &mut World, species: SpeciesId, field: Field) {
        if pool::add_field(world, species, field) && field == Field::Age {
            let ids = self.living(world, species).ids.to_vec();
            let births = &world.resource::<Census>().birth_ticks;
            let ages: Vec<Age> = ids.into_iter().map(|id| Age(births.age_of(id))).collect();
            self.living(world, species).age.copy_from_slice(&ages);
        }
    }

    /// Forgets every animal, and keeps the entities for those that are to be added at `tick`.
    pub fn clear(world: &mut World, tick: u64) {
        let census = world.resource_mut::<Census>().into_inner();
        census.birth_ticks = BirthTicks::new(tick);
        for herd in &mut census.herds {
            let HerdCounts { entities, first, fields, .. } = std::mem::take(herd);
            *herd = HerdCounts { entities, first, fields, ..HerdCounts::default() };
        }
    }

    /// Keeps the memory in proportion to the living.
    pub fn release_unused(&mut self, world: &mut World) {
        pool::release_unused(world);
        let census = world.resource::<Census>();
        if census.birth_ticks.is_overgrown(census.total()) {
            let mut ids = Vec::new();
            census.species_ids().for_each(|id| ids.extend_from_slice(self.living(world, id).ids));
            world.resource_mut::<Census>().birth_ticks.prune(ids.into_iter());
        }
    }
}

/// The animals of a world whose store has been refreshed.
impl Stock for (&HerdStore, &World) {
    fn source<'a>(&'a self, species: SpeciesId, _: &'a Settings) -> Source<'a> {
        Source::Living(self.0.herd(self.1, species))
    }
}
