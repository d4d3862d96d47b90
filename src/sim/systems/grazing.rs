use crate::sim::{lottery::rivals_in_place, prelude::*, turn::Meal};

/// A cell's grass feeds one hungry animal, or all of them if they share, and the cell is left bare.
pub(in crate::sim) fn grazing(
    turn: Turn,
    mut meal: ResMut<Meal>,
    mut herds: Herds<(&Id, &Position, Option<&mut Energy>)>,
    mut ground: ResMut<Ground>,
    mut scratch: ResMut<Scratch>,
) {
    let species = turn.species();
    let key = turn.dice.key(Purpose::Eat).varied(meal.course);
    if !ground.has_grass() {
        return;
    }
    let (ids, positions, energies) = herds.acting_mut(turn.id());
    let mut eaters = Selection::standing_on(ground.grass(), positions);
    eaters.remove(&meal.fed);
    if !species.shares_food {
        let rivals = rivals_in_place(turn.rules.grid.size, (ids, positions), eaters, key);
        eaters = rivals.winners(&mut scratch.claims);
    }
    ground.graze(&eaters.cells(positions));
    meal.feed(&eaters, species, energies);
}

pub(in crate::sim) fn food_is_grass(meal: Res<Meal>) -> bool {
    meal.prey.is_none()
}
