//! Animals that have no parent, and those that change their species.

use super::{
    dice::{Dice, Purpose},
    herd::Selection,
    resources::Land,
};
use crate::{
    grid::{Cell, Plane},
    model::{Event, Individual, Species, SpeciesId, Trait},
};

/// Makes animals of a species with its own energy and traits, given an id and a cell.
pub(super) fn founder(
    species: &Species,
    dice: &mut Dice,
) -> impl Fn(u64, Cell) -> Individual + Copy + Sync + use<> {
    let (key, low, high) = (dice.key(Purpose::Energy), species.energy.low, species.energy.high);
    let traits = Trait::ALL.map(|it| if species.does_evolve(it) { species.usual(it) } else { 0.0 });
    move |id, cell| {
        let energy = low + (high - low) * key.unit(id);
        Individual { id, cell, energy, traits, ..Individual::default() }
    }
}

impl Land<'_> {
    /// Puts one with the next id on each of `cells`.
    pub fn place(
        &mut self,
        species: SpeciesId,
        cells: impl IntoIterator<Item = Cell>,
        cause: Event,
    ) {
        let make = founder(&self.rules.settings[species], self.dice);
        for cell in cells {
            self.herds[species].add(make(self.ledger.next_id, cell), cause, None);
            self.ledger.next_id += 1;
        }
    }

    /// Puts `count` on random open cells, if there are any.
    pub fn scatter(&mut self, species: SpeciesId, count: usize, within: Option<&Plane>) {
        let region = self.rules.open_region(species, within);
        if region.len() > 0 && self.admits(species, count, Event::Added) {
            let (key, ids) = (self.dice.key(Purpose::Add), self.ledger.next_id..);
            let mut cells: Vec<Cell> =
                ids.take(count).filter_map(|id| key.spot(id, &region)).collect();
            cells.sort_unstable();
            self.place(species, cells, Event::Added);
        }
    }

    /// Moves animals to other herds, all at once. Each list is for one species, and holds rows with
    /// the species that they turn into.
    pub fn convert(&mut self, changes: &[Vec<(u32, SpeciesId)>]) {
        let (settings, mut changed) = (&self.rules.settings, Vec::new());
        for ((from, species), changes) in settings.each_species().zip(changes) {
            let herd = &mut self.herds[from];
            let mut leaving =
                Selection::none(if changes.is_empty() { 0 } else { herd.living().len() });
            for &(row, to) in changes {
                let animal = herd.get(row as usize);
                changed.push((
                    to,
                    Individual { traits: animal.traits_as(species, &settings[to]), ..animal },
                ));
                leaving.set(row as usize, true);
            }
            herd.remove(&leaving, Event::Lost);
        }
        for (to, animal) in changed {
            self.herds[to].add(animal, Event::Gained, None);
        }
    }
}
