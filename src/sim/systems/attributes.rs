use crate::sim::{herd::Census, prelude::*};

/// Each attribute takes its next value.
pub(in crate::sim) fn attributes(turn: Turn, mut world: ParamSet<(Surroundings, ResMut<Census>)>) {
    let all = turn.species().attributes.iter().enumerate();
    for (place, attribute) in all.filter(|(_, it)| it.next.is_given()) {
        let surroundings = world.p0();
        let acting = surroundings.acting(&turn);
        let next = surroundings.formulas(&turn).read(&attribute.next, Whom::Animals(&acting));
        world.p1()[turn.id()].attribute_mut(place)[..next.len()].copy_from_slice(&next);
    }
}
