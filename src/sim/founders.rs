//! Animals that have no parent.

use super::prelude::*;
use crate::model::{Animals, Field};

/// Writes over the usual numbers of some name those that an agents file gives.
pub(super) type Given<'a> = &'a dyn Fn(&str, &mut Vec<f64>);

/// One on each of `cells`, with the traits, attributes and energy of its species. They must get the ids
/// from `first_id` on.
pub(super) fn founders(
    formulas: &Formulas,
    id: SpeciesId,
    first_id: u64,
    cells: Vec<Cell>,
) -> Animals {
    endowed(formulas, id, first_id, Animals::on(cells), &|_, _| {})
}

/// The same, for some that have their cells and their ages.
pub(super) fn endowed(
    formulas: &Formulas,
    id: SpeciesId,
    first_id: u64,
    mut animals: Animals,
    given: Given,
) -> Animals {
    let settings = &formulas.rules.settings;
    for feature in settings[id].evolving() {
        animals.set(feature.into(), vec![settings[id].usual(feature); animals.len()]);
    }
    animals.attributes.resize(settings[id].attributes.len(), Vec::new());
    if animals.is_empty() {
        return animals;
    }
    for (place, attribute) in settings[id].attributes.iter().enumerate() {
        let mut column = formulas
            .read(&attribute.start, Whom::Animals(&formulas.coming(id, &animals, first_id)));
        given(&settings.attributes(id)[place], &mut column);
        animals.attributes[place] = column;
    }
    animals.energy = energies(formulas, id, first_id, &animals);
    given(Field::Energy.name(), &mut animals.energy);
    animals
}

/// Empty if all have none.
fn energies(formulas: &Formulas, id: SpeciesId, first_id: u64, animals: &Animals) -> Vec<f64> {
    let energy = &formulas.rules.settings[id].energy;
    let Some(span) = energy.plain() else {
        return formulas.read(energy, Whom::Animals(&formulas.coming(id, animals, first_id)));
    };
    let key = formulas.dice.key(Purpose::Energy);
    let mut energies = vec![0.0; if span.high > 0.0 { animals.len() } else { 0 }];
    parallel::update(&mut energies, move |nth, energy| {
        *energy = span.low + (span.high - span.low) * key.unit(first_id + nth as u64);
    });
    energies
}

/// Gives the attributes whose columns are empty their `start`. With no `addresses`, they draw by their
/// ids.
pub(super) fn complete_attributes(
    formulas: &Formulas,
    id: SpeciesId,
    animals: &mut Animals,
    addresses: &[u64],
) {
    for (place, attribute) in formulas.rules.settings[id].attributes.iter().enumerate() {
        if animals.attributes[place].len() < animals.len() {
            let mut them = formulas.coming(id, animals, Id::FIRST_TEMPORARY);
            them.addresses = addresses;
            animals.attributes[place] = formulas.read(&attribute.start, Whom::Animals(&them));
        }
    }
}
