use super::prelude::*;

/// The rule is applied to every cell. Bare cells may also regrow, and dying grass may rise as
/// zombies.
pub(in crate::sim) fn life(
    rules: Res<Rules>,
    mut dice: ResMut<Dice>,
    mut ground: ResMut<Ground>,
    mut scratch: ResMut<Scratch>,
    mut ledger: ResMut<Ledger>,
) {
    let (grass, zombies, cells) =
        (&rules.settings.grass, &rules.settings.zombies, &mut scratch.planes[0]);
    ground.apply_rule(&rules);
    if let Some(delay) = grass.regrow_after.0 {
        ground.regrow_after(delay, &rules, cells);
    }
    if grass.regrow_chance.is_possible() {
        ground.find_fallow(&rules, cells);
        dice.thin(Purpose::Regrow, 0, cells, grass.regrow_chance);
        ground.grow(cells);
    }
    if zombies.rise_chance.is_possible() {
        ground.find_withered(cells);
        dice.thin(Purpose::Rise, 0, cells, zombies.rise_chance);
        ledger.risen += ground.raise(cells);
    }
}
