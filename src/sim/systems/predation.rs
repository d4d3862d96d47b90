use crate::sim::{herd::Occupancy, lottery::rivals_in_place, prelude::*, turn::Meal};

/// One prey feeds one hungry hunter. If the hunters share, they all eat and no prey on the cell lives.
pub(in crate::sim) fn predation(
    turn: Turn,
    mut meal: ResMut<Meal>,
    herds: Herds<(&Id, &Position)>,
    mut scratch: ResMut<Scratch>,
    mut deaths: Deaths,
) {
    let (species, size) = (turn.species(), turn.rules.grid.size);
    let prey_species = species.eats.0[meal.course()].0.species().expect("grass is grazed");
    let eat = turn.dice.key(Purpose::Eat).varied(meal.course());
    let (hunters @ (_, hunters_at), prey @ (_, prey_at)) =
        (herds.acting(turn.id()), herds.living(prey_species));

    let claims = &mut scratch.claims;
    let mut caught = Selection::standing_on(cells_of_hungry(claims, hunters_at, &meal), prey_at);
    if caught.is_empty() {
        return meal.courses.push(Selection::default());
    }
    let mut eaters = Selection::standing_on(cells_of(claims, prey_at, &caught), hunters_at);
    meal.leave_out_fed(&mut eaters);
    if !species.shares_food {
        let fall = turn.dice.key(Purpose::Prey).varied(turn.id().index());
        (eaters, caught) = rivals_in_place(size, hunters, eaters, eat)
            .pair_with(rivals_in_place(size, prey, caught, fall));
    }
    deaths.kill(prey_species, caught, Event::Eaten);
    meal.courses.push(eaters);
}

fn cells_of<'a>(claims: &'a mut Occupancy, positions: &[Position], rows: &Selection) -> &'a Plane {
    claims.cells_of(&rows.cells(positions), |&cell| cell)
}

fn cells_of_hungry<'a>(
    claims: &'a mut Occupancy,
    positions: &[Position],
    meal: &Meal,
) -> &'a Plane {
    if meal.courses.iter().all(Selection::is_empty) {
        return claims.cells_of(positions, |position| position.0);
    }
    let mut hungry = Selection::all(positions.len());
    meal.leave_out_fed(&mut hungry);
    cells_of(claims, positions, &hungry)
}
