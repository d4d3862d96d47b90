use crate::sim::{lottery::rivals_in_place, prelude::*, turn::Meal};

/// A cell's grass feeds one hungry animal, or all of them if they share, and the cell is left bare.
pub(in crate::sim) fn grazing(
    turn: Turn,
    mut meal: ResMut<Meal>,
    herds: Herds<(&Id, &Position)>,
    mut ground: ResMut<Ground>,
    mut scratch: ResMut<Scratch>,
) {
    let key = turn.dice.key(Purpose::Eat).varied(meal.course());
    if !ground.has_grass() {
        return meal.courses.push(Selection::default());
    }
    let grazers @ (_, positions) = herds.acting(turn.id());
    let mut eaters = Selection::standing_on(ground.grass(), positions);
    meal.leave_out_fed(&mut eaters);
    if !turn.species().shares_food {
        let rivals = rivals_in_place(turn.rules.grid.size, grazers, eaters, key);
        eaters = rivals.winners(&mut scratch.claims);
    }
    ground.graze(&eaters.cells(positions));
    meal.courses.push(eaters);
}
