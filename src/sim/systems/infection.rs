use super::prelude::*;
use crate::grid::{Rule, life};

/// Step 8. Each zombie may bite one of the grass cells beside it, which becomes a zombie.
pub(in crate::sim) fn infection(
    rules: Res<Rules>,
    dice: Res<Dice>,
    mut grass: ResMut<Grass>,
    mut zombies: Horde,
    mut scratch: ResMut<Scratch>,
    mut ledger: ResMut<Ledger>,
) {
    let (grid, chance, grass) = (rules.grid, rules.settings.infect_chance, &mut grass.0);
    if !chance.is_possible() || grass.is_empty() {
        return;
    }
    // Zombies with no grass beside them, soon the great majority, are never visited.
    let [biters, bitten] = &mut scratch.0;
    life::step(rules.vectors, grid, Rule::BESIDE, grass, biters);
    biters.intersect(zombies.cells());
    if biters.is_empty() {
        return;
    }
    ledger.left_to_chance = true;
    dice.bite.thin(biters, chance);

    bitten.clear();
    for zombie in biters.cells() {
        let within_reach = grid.neighbours(zombie).filter(|&cell| grass.get(cell));
        if let Some(victim) = dice.victim.pick(grid.size.index(zombie), within_reach) {
            bitten.set(victim, true);
        }
    }
    grass.remove(bitten);
    ledger.events.zombies_bitten += zombies.raise(bitten);
}
