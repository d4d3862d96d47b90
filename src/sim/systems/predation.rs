use super::prelude::*;

/// Step 4. Every sheep on a cell with a wolf is eaten. Wolves that find none may starve.
pub(in crate::sim) fn predation(
    rules: Res<Rules>,
    mut sheep: Herd<Sheep>,
    mut wolves: Herd<Wolf>,
    mut flock: ResMut<Flock>,
    mut pack: ResMut<Pack>,
    mut ledger: ResMut<Ledger>,
) {
    let (starve_after, prey) = (rules.settings.wolves_starve_after, &flock.cells);
    ledger.events.wolves_starved += wolves.retain(move |wolf| {
        wolf.hunger = ticks_without(wolf.hunger, prey.get(wolf.cell));
        !starve_after.is_reached_by(wolf.hunger)
    });
    pack.locate(wolves.living());

    if wolves.living().iter().any(|wolf| wolf.hunger == 0) {
        let hunted = &pack.cells;
        ledger.events.sheep_eaten += sheep.retain(move |sheep| !hunted.get(sheep.cell));
        flock.cells.remove(hunted);
        flock.fed.remove(hunted);
    }
}
