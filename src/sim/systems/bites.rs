use super::prelude::*;
use crate::grid::{LifeRule, life};

/// Each zombie may bite one of the grass cells beside it, which becomes a zombie.
pub(in crate::sim) fn bites(
    rules: Res<Rules>,
    mut dice: ResMut<Dice>,
    mut ground: ResMut<Ground>,
    mut scratch: ResMut<Scratch>,
    mut ledger: ResMut<Ledger>,
) {
    let (grid, chance) = (rules.grid, rules.settings.zombies.infect_chance);
    if !chance.is_possible() || !ground.has_grass() {
        return;
    }
    // Zombies with no grass beside them, soon the great majority, are never visited.
    let [biters, bitten] = &mut scratch.planes;
    life::step(grid, LifeRule::BESIDE, ground.grass(), biters);
    biters.intersect(ground.zombies());
    if biters.is_empty() {
        return;
    }
    dice.thin(Purpose::Bite, 0, biters, chance);

    let key = dice.key(Purpose::Victim);
    bitten.clear();
    for zombie in biters.cells() {
        let within_reach = grid.towards(ground.grass(), zombie);
        let way = within_reach.nth(key.below(grid.size.index(zombie), within_reach.len()));
        bitten.set(grid.step(zombie, way), true);
    }
    ledger.bitten += ground.raise(bitten);
}
