use crate::sim::{
    prelude::*,
    tickets::{self, Ticket},
};

/// Every animal adds to some layers on its cell.
pub(in crate::sim) fn leaving(
    turn: Turn,
    herds: Herds<(&Id, &Position)>,
    mut world: ParamSet<(Surroundings, ResMut<Ground>)>,
) {
    let (size, (ids, positions)) = (turn.rules.grid.size, herds.acting(turn.id()));
    for (layer, amount) in &turn.species().leaves.0 {
        let surroundings = world.p0();
        let acting = surroundings.acting(&turn);
        let amounts = surroundings.formulas(&turn).read(amount, Whom::Animals(&acting));
        // A sum of doubles depends on its order, which must not be that of storage.
        let givers = Selection::of(&amounts, |&amount| amount != 0.0);
        let givers = givers.map(|row| Ticket::new(positions[row].0, ids[row].0, row as u32));
        let values = world.p1().into_inner().layers[layer.0].make_mut();
        for giver in tickets::sorted(size, givers) {
            values[size.index(giver.cell()) as usize] += amounts[giver.holder() as usize];
        }
    }
}
