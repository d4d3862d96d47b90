use super::prelude::*;

/// Plenty of a species' first food draws in one of it, which appears anywhere.
pub(in crate::sim) fn arrival(mut ecosystem: Ecosystem) {
    if ecosystem.rules().settings.species.iter().all(|species| species.attractant().is_none()) {
        return;
    }
    let (mut land, mut arrived) = (ecosystem.open(), 0);
    for (id, species) in land.rules.settings.each_species() {
        if species.attractant().is_some_and(|(food, plenty)| land.count(food) > plenty as usize) {
            let key = land.dice.key(Purpose::Arrival);
            let cell = key.spot(arrived, &land.rules.open_region(id, None));
            land.place(id, cell, Event::Arrived);
            arrived += u64::from(cell.is_some());
        }
    }
}
