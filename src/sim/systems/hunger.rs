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
        sheep.hunger = hunger_after(sheep.hunger, food.get(sheep.cell));
        !starve_after.is_reached_by(sheep.hunger)
    });

    let Flock { cells, fed, tally } = &mut *flock;
    tally.recount(sheep.living(), |sheep| sheep.cell);
    tally.find_occupied(cells);
    fed.combine(cells, |_, sheep| sheep);
    fed.intersect(food);
    grass.0.remove(fed);
}

/// A meal ends hunger, and a tick without one adds to it.
#[inline]
pub(super) fn hunger_after(hunger: u32, fed: bool) -> u32 {
    std::hint::select_unpredictable(fed, 0, hunger.saturating_add(1))
}
