//! The entities of each species, and the reuse of the dead.
//!
//! Half a flock may die and be replaced in every tick, and despawning and spawning it would cost
//! several times as much as all the rules together. So each species has one table, in which every
//! entity has the same components. The living are kept in its first rows, and the entities after
//! them wait to be taken over by newcomers of the same species. An `Entity` therefore names no
//! particular animal: its [`Id`] does. Only this file spawns or despawns an animal, or adds a
//! component.

use std::iter;

use bevy_ecs::{prelude::*, query::QueryData};

use super::{
    Census,
    census::HerdCounts,
    columns::{insert, insert_field},
    components::{Id, Position, SpeciesBit},
};
use crate::model::{Event, Field, Names, SpeciesId};

/// Entities that may stay unused however small the herd is.
const SPARE: usize = 1024;
/// New entities pass through other tables on the way to their own, this many at a time.
const BATCH: usize = 1 << 15;

/// Makes sure that there are entities for so many `more` animals.
pub(super) fn reserve(world: &mut World, species: SpeciesId, more: usize) {
    let herd = &world.resource::<Census>()[species];
    let Some(lacking @ 1..) = (herd.living + more).checked_sub(herd.entities) else { return };
    // A herd that breeds will soon need more.
    let wanted =
        lacking + (herd.living / 4).min(herd.events[Event::Born as usize] as usize).min(BATCH);
    for done in (0..wanted).step_by(BATCH) {
        spawn(world, species, BATCH.min(wanted - done));
    }
}

fn spawn(world: &mut World, species: SpeciesId, count: usize) {
    const { assert!(Names::MAX_SPECIES <= 1 << 5) };
    let blank = (Id::default(), Position::default());
    let entities: Vec<Entity> = world.spawn_batch(iter::repeat_n(blank, count)).collect();
    let bits = [
        insert::<SpeciesBit<0>>,
        insert::<SpeciesBit<1>>,
        insert::<SpeciesBit<2>>,
        insert::<SpeciesBit<3>>,
        insert::<SpeciesBit<4>>,
    ];
    for (_, insert) in bits.iter().enumerate().filter(|(place, _)| species.0 >> place & 1 == 1) {
        insert(world, &entities);
    }
    for field in world.resource::<Census>()[species].fields.clone() {
        insert_field(world, &entities, field);
    }
    let herd = &mut world.resource_mut::<Census>().into_inner()[species];
    herd.entities += count;
    herd.first.get_or_insert(entities[0]);
}

pub(super) fn is_sparse(herd: &HerdCounts) -> bool {
    herd.entities > 8 * (herd.living + SPARE)
}

/// Despawns some entities of each species where most are unused.
pub(super) fn release_unused(world: &mut World) {
    while let Some(place) = world.resource::<Census>().herds.iter().position(is_sparse) {
        let herd = &mut world.resource_mut::<Census>().into_inner().herds[place];
        herd.entities = 2 * (herd.living + SPARE);
        let kept = herd.entities;
        // From the end of the table, so that no other row moves.
        for entity in entities(world, SpeciesId(place as u8)).drain(kept..).rev() {
            world.despawn(entity);
        }
    }
}

/// Gives a species the component of a field. False if it has that already. It never loses any.
pub(super) fn add_field(world: &mut World, species: SpeciesId, field: Field) -> bool {
    if world.resource::<Census>()[species].fields.contains(&field) {
        return false;
    }
    world.resource_mut::<Census>()[species].fields.push(field);
    if world.resource::<Census>()[species].entities > 0 {
        // They move to the new table in this order, so every animal keeps its row.
        let entities = entities(world, species);
        insert_field(world, &entities, field);
    }
    true
}

/// In the order of their rows.
fn entities(world: &mut World, species: SpeciesId) -> Vec<Entity> {
    query_of::<(Entity, &Id)>(world, species).iter(world).map(|(entity, _)| entity).collect()
}

/// Matches the animals of one species, the unused included.
pub(super) fn query_of<D: QueryData>(world: &mut World, species: SpeciesId) -> QueryState<D> {
    let bits = [
        world.register_component::<SpeciesBit<0>>(),
        world.register_component::<SpeciesBit<1>>(),
        world.register_component::<SpeciesBit<2>>(),
        world.register_component::<SpeciesBit<3>>(),
        world.register_component::<SpeciesBit<4>>(),
    ];
    let mut query = QueryBuilder::new(world);
    for (place, bit) in bits.into_iter().enumerate() {
        if species.0 >> place & 1 == 1 {
            query.with_id(bit)
        } else {
            query.without_id(bit)
        };
    }
    query.build()
}
