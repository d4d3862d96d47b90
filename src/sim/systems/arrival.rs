use crate::sim::{founders::founders, prelude::*, scattering::Scattering};

/// Newcomers appear anywhere: the species' `arrivals`, and one more if its first food is plentiful.
pub(in crate::sim) fn arrival(
    context: Res<Context>,
    surroundings: Surroundings,
    mut births: Births,
) {
    let (formulas, dice) = (surroundings.formulas(&context), &context.dice);
    let mut arrived: Vec<(Population, usize)> = Vec::new();
    for (id, species) in context.rules.settings.each_species() {
        let is_drawn_in = species.attractant().is_some_and(|(food, plenty)| {
            let new = arrived.iter().find(|it| it.0 == food).map_or(0, |it| it.1);
            surroundings.count(food) + new > plenty as usize
        });
        let due = dice.round(Purpose::Arrivals, id.index(), formulas.number(&species.arrivals));
        let wanted @ 1.. = (due as usize).saturating_add(is_drawn_in.into()) else { continue };
        let (key, earlier) =
            (dice.key(Purpose::Arrival), arrived.iter().map(|it| it.1 as u64).sum());
        let scattering = Scattering::among_living(&formulas, id, None).weighed(&formulas, id);
        let count = scattering.room_for(wanted);
        if births.admit(id, count, Event::Arrived) {
            let (cells, first_id) =
                (scattering.cells(count, key, earlier), births.census.next_id + earlier);
            births.add(id, founders(&formulas, id, first_id, cells), Event::Arrived);
            arrived.push((id.into(), count));
        }
    }
}
