use crate::sim::prelude::*;

/// An animal may die of old age, or by chance.
pub(in crate::sim) fn mortality(turn: Turn, herds: Herds<(&Id, Option<&Age>)>, mut deaths: Deaths) {
    let (id, species) = (turn.id(), turn.species());
    let (ids, ages) = herds.acting(id);
    if let Some(limit) = species.max_age.0 {
        deaths.kill(id, Selection::of(ages, move |age| age.0 >= limit), Event::Aged);
    }
    if species.death_chance.is_possible() {
        let doomed = turn.value(&species.death_chance).lucky(turn.dice.key(Purpose::Death), ids);
        deaths.kill(id, doomed, Event::DiedByChance);
    }
}
