use super::prelude::*;
use crate::model::Chance;

/// Animals turn into other species: by meeting one that infects them, or else by themselves.
pub(in crate::sim) fn infection(mut ecosystem: Ecosystem) {
    let mut land = ecosystem.open();
    let species = land.rules.settings.names.species_ids();
    let changes: Vec<_> = species.map(|id| changes_of(&mut land, id)).collect();
    land.convert(&changes);
}

/// The rows of those that change, each with its new species.
fn changes_of(land: &mut Land, id: SpeciesId) -> Vec<(u32, SpeciesId)> {
    let (settings, animals) = (&land.rules.settings, land.herds[id].living());
    let infections = settings.each_species().filter_map(|(carrier, species)| {
        Some((Purpose::Infect, carrier, species.infects.get(id)?))
    });
    let own = settings[id].becomes.0.iter().map(|&(into, chance)| (Purpose::Change, into, chance));

    let (mut unchanged, mut changes) = (Selection::all(animals.len()), Vec::new());
    for (purpose, into, chance) in
        infections.chain(own).filter(|it| it.2 != Chance::NEVER && animals.len() > 0)
    {
        let succumbs = land.dice.key(purpose).varied(into.index()).odds(chance);
        let carriers =
            matches!(purpose, Purpose::Infect).then(|| land.herds[into].occupancy().cells());
        let rules = land.rules;
        let changing = unchanged.clone().filter(move |row| {
            let cell = animals.places[row].0;
            carriers.is_none_or(|it| it.get(cell))
                && succumbs(animals.ids[row].0)
                && rules.is_open(cell, into)
        });
        changes.extend(changing.rows().map(|row| (row as u32, into)));
        unchanged.remove(&changing);
    }
    changes
}
