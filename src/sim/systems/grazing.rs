use crate::sim::{feeding::Feeding, lottery::rivals_in_place, prelude::*};

/// A cell's grass feeds one hungry animal, or all of them if they share, and the cell is left bare.
pub(in crate::sim) fn grazing(
    turn: Turn,
    mut feeding: ResMut<Feeding>,
    herds: Herds<(&Id, &Position)>,
    mut ground: ResMut<Ground>,
    mut scratch: ResMut<Scratch>,
) {
    let key = feeding.order(&turn);
    if !ground.has_grass() {
        return feeding.serve(Selection::default());
    }
    let grazers @ (ids, positions) = herds.acting(turn.id());
    let mut eaters = Selection::standing_on(ground.grass(), positions);
    feeding.willing(&turn, ids).into_iter().for_each(|willing| eaters.intersect(&willing));
    if !turn.species().shares_food {
        let rivals = rivals_in_place(turn.rules.grid.size, grazers, eaters, key);
        eaters = rivals.winners(&mut scratch.claims);
    }
    ground.graze(&eaters.cells(positions));
    feeding.serve(eaters);
}
