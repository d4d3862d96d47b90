//! What each edit does to the world.

use bevy_ecs::prelude::*;

use super::{
    components::{Sheep, Wolf, Zombie},
    herd::{Member, Roll},
    resources::{Grass, Ledger, Rules, Undead},
};
use crate::{
    error::Result,
    grid::Cell,
    model::{Animal, Edit, Kind},
};

/// The edit must have passed [`Edit::check`].
pub(super) fn apply(world: &mut World, edit: &Edit) -> Result<()> {
    match *edit {
        Edit::Place(Kind::Sheep, cell) => place::<Sheep>(world, cell),
        Edit::Place(Kind::Wolf, cell) => place::<Wolf>(world, cell),
        Edit::Place(Kind::Zombie, cell) => place_zombie(world, cell),
        Edit::Plant(cell) => {
            let is_free = !world.resource::<Undead>().0.get(cell);
            world.resource_mut::<Grass>().0.set(cell, is_free);
        }
        Edit::Erase(cell) => erase(world, cell),
        Edit::Set(ref key, ref value) => world.resource_mut::<Rules>().settings.set(key, value)?,
    }
    Ok(())
}

fn place<A: Member + From<Animal>>(world: &mut World, cell: Cell) {
    let animal = world.resource_mut::<Ledger>().newborn(cell);
    Roll::<A>::change(world, |herd| herd.add([animal]));
}

fn place_zombie(world: &mut World, cell: Cell) {
    world.resource_mut::<Grass>().0.set(cell, false);
    if !world.resource_mut::<Undead>().0.mark(cell, true) {
        Roll::change(world, |zombies| zombies.add([Zombie { cell }]));
    }
}

fn erase(world: &mut World, cell: Cell) {
    world.resource_mut::<Grass>().0.set(cell, false);
    world.resource_mut::<Undead>().0.set(cell, false);
    Roll::<Sheep>::change(world, |herd| herd.retain(|sheep| sheep.cell != cell));
    Roll::<Wolf>::change(world, |herd| herd.retain(|wolf| wolf.cell != cell));
    Roll::<Zombie>::change(world, |herd| herd.retain(|zombie| zombie.cell != cell));
}
