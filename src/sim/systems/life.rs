use super::prelude::*;
use crate::grid;

/// Step 1. The rule is applied to every cell. Dying grass may rise as a zombie, and a cell that
/// stays bare may sprout. Nothing grows under a zombie.
pub(in crate::sim) fn life(
    rules: Res<Rules>,
    dice: Res<Dice>,
    mut grass: ResMut<Grass>,
    mut zombies: Horde,
    mut scratch: ResMut<Scratch>,
    mut ledger: ResMut<Ledger>,
) {
    let (settings, grass) = (&rules.settings, &mut grass.0);
    let [before, sprouts] = &mut scratch.0;
    std::mem::swap(before, grass);
    grid::life::step(rules.vectors, rules.grid, settings.rule, before, grass);

    if settings.regrow_chance.is_possible() {
        sprouts.set_all();
        [&*before, grass, zombies.cells()].into_iter().for_each(|taken| sprouts.remove(taken));
        ledger.left_to_chance |= dice.regrow.thin(sprouts, settings.regrow_chance);
        grass.add(sprouts);
    }
    if zombies.len() > 0 {
        grass.remove(zombies.cells());
    }
    if settings.rise_chance.is_possible() {
        let dying = before;
        dying.remove(grass);
        ledger.left_to_chance |= dice.rise.thin(dying, settings.rise_chance);
        ledger.events.zombies_risen += zombies.raise(dying);
    }
}
