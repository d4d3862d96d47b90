use crate::{
    model::Food,
    sim::{feeding::Feeding, herd::Occupancy, lottery::rivals_in_place, prelude::*},
};

/// One prey feeds one hungry hunter. If the hunters share, they all eat and no prey on the cell lives.
pub(in crate::sim) fn predation(
    turn: Turn,
    mut feeding: ResMut<Feeding>,
    herds: Herds<(&Id, &Position)>,
    mut scratch: ResMut<Scratch>,
    mut deaths: Deaths,
) {
    let Food::Prey(prey_species) = feeding.food(&turn) else { unreachable!("only prey is hunted") };
    let (size, eat) = (turn.rules.grid.size, feeding.order(&turn));
    let (hunters @ (ids, hunters_at), prey @ (_, prey_at)) =
        (herds.acting(turn.id()), herds.living(prey_species));

    let (claims, willing) = (&mut scratch.claims, feeding.willing(&turn, ids));
    let danger = match &willing {
        Some(willing) => cells_of(claims, hunters_at, willing),
        None => claims.cells_of(hunters_at, |position| position.0),
    };
    let mut caught = Selection::standing_on(danger, prey_at);
    if caught.is_empty() {
        return feeding.serve(Selection::default());
    }
    let mut eaters = Selection::standing_on(cells_of(claims, prey_at, &caught), hunters_at);
    willing.into_iter().for_each(|willing| eaters.intersect(&willing));
    if !turn.species().shares_food {
        let fall = turn.dice.key(Purpose::Prey).varied(turn.id().index());
        (eaters, caught) = rivals_in_place(size, hunters, eaters, eat)
            .pair_with(rivals_in_place(size, prey, caught, fall));
    }
    deaths.kill(prey_species, caught, Event::Eaten);
    feeding.serve(eaters);
}

fn cells_of<'a>(claims: &'a mut Occupancy, positions: &[Position], rows: &Selection) -> &'a Plane {
    claims.cells_of(&rows.cells(positions), |&cell| cell)
}
