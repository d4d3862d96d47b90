//! The entities of each species, and the reuse of the dead.
//!
//! Half a flock may die and be replaced in every tick, and despawning and spawning it would cost
//! several times as much as all the rules together. So each species has one table, in which every
//! entity has the same components. The living are kept in its first rows, and the entities after
//! them wait to be taken over by newcomers of the same species. An `Entity` therefore names no
//! particular animal: its [`Id`] does. Only this file spawns, despawns or adds a component.

use std::iter;

use bevy_ecs::{prelude::*, system::SystemState};

use super::{
    Calendar, Columns, Fauna, Herd, Register, Registers,
    columns::{Bits, Tables, species_number},
    components::{Age, Energy, Heading, Hunger, Id, Loneliness, Place, SpeciesBit, Traits},
};
use crate::{
    grid::Size,
    model::{Animals, Event, Parts, SpeciesId},
};

/// Entities that may stay unused however small the herd is.
pub(super) const SPARE: usize = 1024;
/// New entities pass through other tables on the way to their own, this many at a time.
const BATCH: usize = 1 << 15;

/// Finds entities for the animals that wait, and despawns some where most are unused.
pub(in crate::sim) fn settle(world: &mut World) {
    while let Some(species) =
        world.resource::<Registers>().species.iter().position(Register::is_unsettled)
    {
        let species = SpeciesId(species as u8);
        let Register { living, entities, ref waiting, events, .. } = *register(world, species);
        // A herd that breeds will soon need more.
        let spare = (living / 4).min(events[Event::Born as usize] as usize);
        match (waiting.len(), entities - living) {
            (0, _) => shrink(world, species),
            (waiting, 0) => spawn(world, species, BATCH.min(waiting + spare)),
            (waiting, free) => house(world, species, waiting.min(free)),
        }
    }
}

/// Starts a species afresh with other animals, which take over its entities when it is settled.
pub(in crate::sim) fn restock(world: &mut World, fresh: Register) {
    let (species, wanted) = (fresh.species, fresh.parts);
    let old = register(world, species);
    *old = Register { parts: old.parts, entities: old.entities, ..fresh };
    equip(world, species, wanted);
}

fn register(world: &mut World, species: SpeciesId) -> &mut Register {
    &mut world.resource_mut::<Registers>().into_inner().species[species.index()]
}

fn spawn(world: &mut World, species: SpeciesId, count: usize) {
    let parts = register(world, species).parts;
    let blank = (Id::default(), Place::default(), Hunger::default());
    let entities: Vec<Entity> = world.spawn_batch(iter::repeat_n(blank, count)).collect();
    let has_bit = |place: u8| species.0 >> place & 1 == 1;
    insert_if::<SpeciesBit<0>>(has_bit(0), world, &entities);
    insert_if::<SpeciesBit<1>>(has_bit(1), world, &entities);
    insert_if::<SpeciesBit<2>>(has_bit(2), world, &entities);
    insert_if::<SpeciesBit<3>>(has_bit(3), world, &entities);
    insert_if::<SpeciesBit<4>>(has_bit(4), world, &entities);
    insert_parts(world, &entities, parts, Parts::default());
    register(world, species).entities += count;
}

/// Gives free entities to the last `count` of those that wait.
fn house(world: &mut World, species: SpeciesId, count: usize) {
    with_herd(world, species, |Herd { table, register, calendar }| {
        let left = register.waiting.len() - count;
        for (row, waiting) in (register.living..).zip(left..left + count) {
            table.set(row, &register.waiting.get(waiting), calendar.tick);
        }
        register.waiting.shrink_to(left);
        register.living += count;
    });
}

fn with_herd(world: &mut World, species: SpeciesId, change: impl FnOnce(&mut Herd)) {
    world.resource_scope(|world, mut access: Mut<Access>| {
        let mut fauna = access.0.get_mut(world).expect("the registers are there from the start");
        change(&mut fauna.herds()[species]);
    });
}

fn shrink(world: &mut World, species: SpeciesId) {
    let kept = 2 * (register(world, species).living + SPARE);
    register(world, species).entities = kept;
    // From the end of the table, so that no other row moves.
    for entity in entities(world, species).drain(kept..).rev() {
        world.despawn(entity);
    }
}

/// Gives a species the components that it lacks of `wanted`. It never loses any.
pub(in crate::sim) fn equip(world: &mut World, species: SpeciesId, wanted: Parts) {
    let Register { parts: had, entities: count, .. } = *register(world, species);
    register(world, species).parts = had.with(wanted);
    if had.with(wanted) != had && count > 0 {
        // They move to the new table in this order, so every animal keeps its row.
        let entities = entities(world, species);
        insert_parts(world, &entities, wanted, had);
        if wanted.age && !had.age {
            with_herd(world, species, |Herd { table, calendar, .. }| {
                table
                    .ages
                    .iter_mut()
                    .zip(&*table.ids)
                    .for_each(|(age, &id)| *age = calendar.age_of(id));
            });
        }
    }
}

fn insert_parts(world: &mut World, entities: &[Entity], wanted: Parts, had: Parts) {
    insert_if::<Energy>(wanted.energy && !had.energy, world, entities);
    insert_if::<Age>(wanted.age && !had.age, world, entities);
    insert_if::<Heading>(wanted.direction && !had.direction, world, entities);
    insert_if::<Loneliness>(wanted.loneliness && !had.loneliness, world, entities);
    insert_if::<Traits>(wanted.traits && !had.traits, world, entities);
}

fn insert_if<C: Component + Default>(is_wanted: bool, world: &mut World, entities: &[Entity]) {
    if is_wanted {
        world.insert_batch(entities.iter().map(|&entity| (entity, C::default())));
    }
}

/// In the order of their rows.
fn entities(world: &mut World, species: SpeciesId) -> Vec<Entity> {
    let mut query = world.query_filtered::<(Entity, Bits), With<Id>>();
    let ours = query.iter(world).filter(|(_, bits)| species_number(*bits) == species.index());
    ours.map(|(entity, _)| entity).collect()
}

/// Saves working out the query again for every batch.
#[derive(Resource)]
struct Access(SystemState<Fauna<'static, 'static>>);

/// Reads the animals between ticks.
pub(in crate::sim) struct Reader(QueryState<Tables>);

impl Reader {
    /// Also makes the world ready to hold animals.
    pub fn install(world: &mut World, species: usize, size: Size) -> Self {
        let empty = |id| Register::new(SpeciesId(id as u8), size, Animals::default());
        let species = (0..species).map(empty).collect();
        world.insert_resource(Registers { species, calendar: Calendar::new(0) });
        let access = Access(SystemState::new(world));
        world.insert_resource(access);
        Self(world.query())
    }

    /// To be called after anything that may have made a table.
    pub fn refresh(&mut self, world: &World) {
        self.0.update_archetypes(world);
    }

    pub fn living<'a>(&'a self, world: &'a World, species: SpeciesId) -> Columns<'a> {
        let living = world.resource::<Registers>().species[species.index()].living;
        let table = Columns::all(&self.0, world).find(|table| table.0 == species.index());
        table.unwrap_or_default().1.first(living)
    }

    /// Keeps the calendar in proportion to the animals.
    pub fn prune_calendar(&self, world: &mut World) {
        let registers = world.resource::<Registers>();
        if registers.calendar.is_overgrown(registers.total()) {
            let herds = registers.species.iter().map(|it| self.living(world, it.species));
            let ids: Vec<Id> = herds.flat_map(|herd| herd.ids).copied().collect();
            world.resource_mut::<Registers>().calendar.prune(ids.into_iter());
        }
    }

    pub fn parts(world: &World) -> Vec<Parts> {
        world.resource::<Registers>().species.iter().map(|register| register.parts).collect()
    }
}
