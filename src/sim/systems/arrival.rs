use super::prelude::*;

/// Step 7. A large flock draws in one wolf, which appears anywhere.
pub(in crate::sim) fn arrival(
    rules: Res<Rules>,
    dice: Res<Dice>,
    sheep: Res<Roll<Sheep>>,
    mut wolves: Herd<Wolf>,
    mut ledger: ResMut<Ledger>,
) {
    if rules.settings.arrive_above.is_passed_by(sheep.len() as u32) {
        let wolf = ledger.newborn(dice.arrival.cell(0, rules.grid.size));
        ledger.events.wolves_arrived += wolves.add([wolf]);
    }
}
