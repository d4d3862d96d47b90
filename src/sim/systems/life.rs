use crate::sim::{
    prelude::*,
    zombies::{self, ZombieTotals},
};

/// The rule is applied to every cell. Bare cells may also regrow, and dying grass may rise as
/// zombies.
pub(in crate::sim) fn life(
    context: Res<Context>,
    mut ground: ResMut<Ground>,
    mut scratch: ResMut<Scratch>,
    mut totals: ResMut<ZombieTotals>,
    mut commands: Commands,
) {
    let Context { rules, dice, .. } = &*context;
    let (grass, rise_chance) = (&rules.settings.grass, &rules.settings.zombies.rise_chance);
    let cells = &mut scratch.planes[0];
    ground.apply_rule(rules);
    if let Some(delay) = grass.regrow_after.0 {
        ground.regrow_after(delay, rules, cells);
    }
    if grass.regrow_chance.is_possible() {
        ground.find_fallow(rules, cells);
        dice.thin(Purpose::Regrow, 0, cells, context.value(&grass.regrow_chance));
        ground.grow(cells);
    }
    if rise_chance.is_possible() {
        ground.find_withered(cells);
        dice.thin(Purpose::Rise, 0, cells, context.value(rise_chance));
        totals.risen += zombies::raise(cells, &mut ground, &mut commands);
    }
}
