use super::prelude::*;
use crate::grid;

/// The rule is applied to every cell. Bare cells may also regrow, and dying grass may rise as
/// zombies.
pub(in crate::sim) fn life(
    rules: Res<Rules>,
    mut dice: ResMut<Dice>,
    mut ground: ResMut<Ground>,
    mut scratch: ResMut<Scratch>,
    mut ledger: ResMut<Ledger>,
) {
    let (settings, ground) = (&rules.settings, &mut *ground);
    let [before, fertile, sprouts] = &mut scratch.planes;
    let regrows =
        settings.grass.regrow_after.is_set() || settings.grass.regrow_chance.is_possible();
    let has_obstacles = ground.zombie_count() > 0 || rules.closed_to(Population::Grass).is_some();
    if regrows || has_obstacles {
        fertile.set_all();
        ground.keep_fertile(&rules, fertile);
    }

    std::mem::swap(before, &mut ground.grass);
    grid::life::step(rules.vectors, rules.grid, settings.grass.rule, before, &mut ground.grass);
    if has_obstacles {
        ground.grass.keep_either(before, fertile);
    }
    if regrows {
        regrow(&rules, &mut dice, ground, fertile, sprouts);
    }
    if settings.zombies.rise_chance.is_possible() {
        let dying = before;
        dying.remove(&ground.grass);
        dice.thin(Purpose::Rise, 0, dying, settings.zombies.rise_chance);
        ledger.risen += ground.raise(dying);
    }
}

/// `bare` are the cells that were bare and open before the rule was applied.
fn regrow(rules: &Rules, dice: &mut Dice, ground: &mut Ground, bare: &mut Plane, due: &mut Plane) {
    let settings = &rules.settings.grass;
    bare.remove(&ground.grass);
    if let Some(delay) = settings.regrow_after.0 {
        ground.bare_times.reset_all_but(bare);
        ground.bare_times.increment(bare);
        ground.bare_times.find_at_least(delay, due);
        ground.grow(due);
        bare.remove(due);
    }
    if settings.regrow_chance.is_possible() {
        dice.thin(Purpose::Regrow, 0, bare, settings.regrow_chance);
        ground.grow(bare);
    }
}
