//! Zombies are entities. The plane in [`Ground`] is their index by cell, and the two change
//! together, only here.

use bevy_ecs::prelude::*;

use super::prelude::*;
use crate::model::Memory;

/// It stands on this cell for ever.
#[derive(Component, Clone, Copy)]
pub(super) struct Zombie(pub Cell);

/// How many have come about in each way since tick 0.
#[derive(Resource, Clone, Copy)]
pub(super) struct ZombieTotals {
    pub risen: u64,
    pub bitten: u64,
}

/// Makes a zombie of each of `cells`, which had grass in this tick. Returns their number.
pub(super) fn raise(cells: &Plane, ground: &mut Ground, commands: &mut Commands) -> u64 {
    let count = cells.count();
    if count > 0 {
        ground.index_zombies(cells, count);
        let cells = cells.to_list();
        commands.queue(move |world: &mut World| spawn(world, cells));
    }
    count as u64
}

/// Puts one on a cell, unless one stands there already.
pub(super) fn place(world: &mut World, cell: Cell) {
    if world.resource_mut::<Ground>().index_zombie(cell, true) {
        spawn(world, vec![cell]);
    }
}

/// Removes those that stand on any of `cells`.
pub(super) fn remove(world: &mut World, cells: impl Iterator<Item = Cell>) {
    let mut ground = world.resource_mut::<Ground>();
    if cells.filter(|&cell| ground.index_zombie(cell, false)).count() > 0 {
        despawn_unless(world, |ground, cell| ground.zombies().get(cell));
    }
}

/// Makes the entities agree with a ground that has just been loaded.
pub(super) fn respawn(world: &mut World) {
    despawn_unless(world, |_, _| false);
    let ground = world.resource::<Ground>();
    spawn(world, ground.zombies().to_list());
}

/// Only the size of the grid limits their number, so the run ends if they would outgrow the memory.
fn spawn(world: &mut World, cells: Vec<Cell>) {
    let all = world.resource::<Ground>().zombie_count();
    if let Err(error) = Memory::of_zombies(all).check() {
        let error = error.help("use a smaller grid, or allow more memory");
        return world.resource::<Context>().fail(error.about(format!("{all} zombies")));
    }
    world.spawn_batch(cells.into_iter().map(Zombie));
}

fn despawn_unless(world: &mut World, stays: impl Fn(&Ground, Cell) -> bool) {
    let mut zombies = world.query::<(Entity, &Zombie)>();
    let ground = world.resource::<Ground>();
    let gone = zombies.iter(world).filter(|(_, zombie)| !stays(ground, zombie.0));
    for entity in gone.map(|(entity, _)| entity).collect::<Vec<_>>() {
        world.despawn(entity);
    }
}
