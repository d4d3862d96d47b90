use super::prelude::*;

/// Step 3. Sheep on grass eat it. The others grow hungry, and may starve.
pub(in crate::sim) fn hunger(
    rules: Res<Rules>,
    mut grass: ResMut<Grass>,
    mut sheep: Herd<Sheep>,
    mut flock: ResMut<Flock>,
    mut ledger: ResMut<Ledger>,
) {
    let (starve_after, food) = (rules.settings.sheep_starve_after, &grass.0);
    ledger.events.sheep_starved += sheep.retain(move |sheep| {
        sheep.hunger = ticks_without(sheep.hunger, food.get(sheep.cell));
        !starve_after.is_reached_by(sheep.hunger)
    });

    let Flock { cells, fed, tally } = &mut *flock;
    tally.recount(sheep.living(), |sheep| sheep.cell);
    tally.find_occupied(cells);
    fed.become_both(cells, food);
    grass.0.remove(fed);
}
