use crate::{
    grid::{LifeRule, life},
    sim::{
        prelude::*,
        zombies::{self, Zombie, ZombieTotals},
    },
};

/// Each zombie may bite one of the grass cells beside it, which becomes a zombie.
pub(in crate::sim) fn infection(
    context: Res<Context>,
    zombies: Query<&Zombie>,
    mut ground: ResMut<Ground>,
    mut scratch: ResMut<Scratch>,
    mut totals: ResMut<ZombieTotals>,
    mut commands: Commands,
) {
    let Context { rules, dice, .. } = &*context;
    let (grid, chance) = (rules.grid, &rules.settings.zombies.infect_chance);
    if ground.zombie_count() == 0 || !chance.is_possible() || !ground.has_grass() {
        return;
    }
    let [biters, bitten] = &mut scratch.planes;
    find_beside_grass(grid, zombies, &ground, biters);
    if biters.is_empty() {
        return;
    }
    dice.thin(Purpose::Bite, 0, biters, context.value(chance));

    let key = dice.key(Purpose::Victim);
    bitten.clear();
    for zombie in biters.cells() {
        let within_reach = grid.towards(ground.grass(), zombie);
        let way = within_reach.nth(key.below(grid.size.index(zombie), within_reach.len()));
        bitten.set(grid.step(zombie, way), true);
    }
    totals.bitten += zombies::raise(bitten, &mut ground, &mut commands);
}

/// A few zombies each look about them. Of many, most have no grass near, and the index finds the
/// others without visiting those.
fn find_beside_grass(grid: Grid, zombies: Query<&Zombie>, ground: &Ground, found: &mut Plane) {
    if grid.size.is_sparse(ground.zombie_count()) {
        found.clear();
        for &Zombie(cell) in zombies {
            found.set(cell, grid.towards(ground.grass(), cell).len() > 0);
        }
    } else {
        life::step(grid, LifeRule::BESIDE, ground.grass(), found);
        found.intersect(ground.zombies());
    }
}
