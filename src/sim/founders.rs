//! Animals that have no parent.

use super::prelude::*;
use crate::model::Animals;

/// One on each of `cells`, with the energy and the traits of its species. They must get the ids from
/// `first_id` on.
pub(super) fn founders(species: &Species, dice: &Dice, first_id: u64, cells: Vec<Cell>) -> Animals {
    let (key, low, high) = (dice.key(Purpose::Energy), species.energy.low, species.energy.high);
    let mut animals = Animals::on(cells);
    if high > 0.0 {
        animals.energy = vec![0.0; animals.len()];
        parallel::update(&mut animals.energy, move |nth, energy| {
            *energy = low + (high - low) * key.unit(first_id + nth as u64);
        });
    }
    for feature in species.evolving() {
        animals.set(feature.into(), vec![species.usual(feature); animals.len()]);
    }
    animals
}
