use crate::sim::prelude::*;

/// Every animal grows older, and may die of old age or by chance.
pub(in crate::sim) fn mortality(
    turn: Turn,
    mut herds: Herds<(&Id, Option<&mut Age>)>,
    mut deaths: Deaths,
) {
    let (id, species) = (turn.id(), turn.species());
    let (ids, ages) = herds.acting_mut(id);
    parallel::update(ages, |_, age| age.0 = age.0.wrapping_add(1));

    if let Some(limit) = species.max_age.0 {
        deaths.kill(id, Selection::of(ages, move |age| age.0 >= limit), Event::Aged);
    }
    if species.death_chance.is_possible() {
        let dies = turn.dice.key(Purpose::Death).odds(species.death_chance);
        deaths.kill(id, Selection::of(ids, move |id| dies(id.0)), Event::DiedByChance);
    }
}
