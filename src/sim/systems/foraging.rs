use crate::{
    model::Food,
    sim::{
        feeding::{Course, Feeding},
        lottery::rivals_in_place,
        prelude::*,
    },
};

/// The hungry on a cell take their bites of a layer in random order, while any of it is left.
pub(in crate::sim) fn foraging(
    turn: Turn,
    mut feeding: ResMut<Feeding>,
    herds: Herds<(&Id, &Position)>,
    mut ground: ResMut<Ground>,
    mut scratch: ResMut<Scratch>,
) {
    let Food::Layer(place) = feeding.food(&turn) else { unreachable!("only a layer is foraged") };
    let (size, bite) = (turn.rules.grid.size, turn.value(&turn.species().bite));
    let (foragers @ (ids, positions), layer) = (herds.acting(turn.id()), &mut ground.layers[place]);
    let mut hungry = Selection::of(positions, |at| layer[size.index(at.0) as usize] > 0.0);
    feeding.leave_out_fed(&mut hungry);

    let (mut amounts, layer) = (vec![0.0; ids.len()], layer.make_mut());
    let mut eat = |row: usize| {
        let left = &mut layer[size.index(positions[row].0) as usize];
        amounts[row] = bite.at(row).min(*left);
        *left -= amounts[row];
    };
    let mut rivals = rivals_in_place(size, foragers, hungry, feeding.order(&turn));
    for row in rivals.contests(&mut scratch.claims).iter().map(|it| it.holder() as usize) {
        eat(row);
        rivals.rows.set(row, false);
    }
    rivals.rows.rows().for_each(eat);
    feeding.courses.push(Course { eaters: Selection::of(&amounts, |&it| it > 0.0), amounts });
}
