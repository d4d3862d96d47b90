//! Animals in the order of their ids, for reading between ticks.

use super::herd::{Calendar, Columns};
use crate::{
    grid::Cell,
    model::{Individual, Settings, SpeciesId, Trait},
};

/// That order leaps about the storage, so many animals are read much sooner a column at a time.
pub(crate) struct Roll<'a> {
    herds: Vec<Columns<'a>>,
    calendar: &'a Calendar,
    entries: Vec<Entry>,
}

struct Entry {
    id: u64,
    species: SpeciesId,
    row: u32,
}

impl<'a> Roll<'a> {
    /// Lists the `wanted` species, from the herds of all.
    pub(super) fn new(
        herds: Vec<Columns<'a>>,
        calendar: &'a Calendar,
        wanted: &[SpeciesId],
    ) -> Self {
        let mut entries = Vec::new();
        for &species in wanted {
            let ids = herds[species.index()].ids.iter();
            entries.extend(ids.zip(0..).map(|(id, row)| Entry { id: id.0, species, row }));
        }
        entries.sort_unstable_by_key(|entry| entry.id);
        Self { herds, calendar, entries }
    }

    pub(super) fn into_animals(self) -> impl Iterator<Item = (SpeciesId, Individual)> {
        self.entries.into_iter().map(move |Entry { species, row, .. }| {
            (species, self.herds[species.index()].get(row as usize, self.calendar))
        })
    }

    pub fn ids(&self) -> impl Iterator<Item = u64> {
        self.entries.iter().map(|entry| entry.id)
    }

    pub fn species(&self) -> impl Iterator<Item = SpeciesId> {
        self.entries.iter().map(|entry| entry.species)
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.rows().map(|(herd, row)| herd.places[row].0)
    }

    pub fn ages(&self) -> impl Iterator<Item = u32> {
        self.rows().zip(self.ids()).map(|((herd, row), id)| herd.age(row, id, self.calendar))
    }

    pub fn energies(&self) -> impl Iterator<Item = f64> {
        self.rows().map(|(herd, row)| herd.energy(row))
    }

    pub fn hungers(&self) -> impl Iterator<Item = u32> {
        self.rows().map(|(herd, row)| herd.hungers[row].0)
    }

    pub fn values(&self, feature: Trait, settings: &Settings) -> Vec<f64> {
        let rows = self.rows().zip(self.species());
        rows.map(|((herd, row), species)| herd.values(feature, &settings[species])(row)).collect()
    }

    fn rows(&self) -> impl Iterator<Item = (&Columns<'a>, usize)> {
        self.entries.iter().map(|entry| (&self.herds[entry.species.index()], entry.row as usize))
    }
}
