//! Animals as those for whom a formula is worked out.

use super::{herd::Herd, prelude::*};
use crate::{
    formula::{self, Name, Own},
    model::{Animals, Quantity, Settings},
};

#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "it lives on the stack for one reading")]
pub(super) enum Source<'a> {
    Living(Herd<'a>),
    /// Those that have not joined yet. If they have no ids, they will get those from this one on.
    Coming(&'a Animals, u64),
}

/// Some animals of a species, a row for each. A list that is left empty changes nothing.
#[derive(Clone)]
pub(super) struct Subjects<'a> {
    source: Source<'a>,
    species: SpeciesId,
    settings: &'a Settings,
    pub len: usize,
    /// The rows of the source that they are, if not its first.
    pub rows: &'a [u32],
    /// Where they are thought to stand.
    pub cells: &'a [Cell],
    /// What tells their draws apart, if their ids do not.
    pub addresses: &'a [u64],
    /// The rows of the source that their mates are.
    pub mates: &'a [u32],
    pub turns: &'a [f64],
    pub distances: &'a [f64],
}

impl<'a> Subjects<'a> {
    pub fn all(source: Source<'a>, species: SpeciesId, settings: &'a Settings) -> Self {
        let len = match &source {
            Source::Living(herd) => herd.ids().len(),
            Source::Coming(animals, _) => animals.len(),
        };
        let (rows, cells, addresses, mates, turns, distances) = Default::default();
        Self { source, species, settings, len, rows, cells, addresses, mates, turns, distances }
    }

    pub fn first(self, len: usize) -> Self {
        Self { len, ..self }
    }

    /// A row may come more than once.
    pub fn at_rows(self, rows: &'a [u32]) -> Self {
        Self { len: rows.len(), rows, ..self }
    }

    #[inline]
    fn source_row(&self, row: usize) -> usize {
        self.rows.get(row).map_or(row, |&it| it as usize)
    }

    #[inline]
    pub fn id(&self, row: usize) -> u64 {
        let row = self.source_row(row);
        match self.source {
            Source::Living(ref herd) => herd.id(row),
            Source::Coming(them, first) => them.ids.get(row).map_or(first + row as u64, |&id| id),
        }
    }

    #[inline]
    pub fn cell(&self, row: usize) -> Cell {
        self.cells.get(row).copied().unwrap_or_else(|| match &self.source {
            Source::Living(herd) => herd.cell(self.source_row(row)),
            Source::Coming(animals, _) => animals.cells[self.source_row(row)],
        })
    }

    pub fn species_name(&self) -> &str {
        self.settings.names.of_species(self.species)
    }

    /// A check keeps formulas from reading what is not there. Interventions that each pass it may
    /// not do so together, and that gives NaN.
    fn own(&self, own: Own, numbers: &mut [f64], rows: impl Iterator<Item = usize>) {
        let pairs = numbers.iter_mut().zip(rows);
        match (&self.source, self.settings.quantity(self.species, own)) {
            (Source::Living(herd), Some(it)) => pairs.for_each(|(to, row)| *to = herd.get(it, row)),
            (Source::Coming(them, _), Some(Quantity::Field(field))) => {
                pairs.for_each(|(to, row)| *to = them.number(field, row).unwrap_or(0.0));
            }
            (Source::Coming(them, _), Some(Quantity::Attribute(place))) => {
                pairs.for_each(|(to, row)| {
                    *to = *them.attributes[place].get(row).unwrap_or(&f64::NAN)
                });
            }
            (_, None) => numbers.fill(f64::NAN),
        }
    }
}

impl formula::Animals for Subjects<'_> {
    fn len(&self) -> usize {
        self.len
    }

    fn cells(&self, first: usize, cells: &mut [Cell]) {
        cells.iter_mut().zip(first..).for_each(|(cell, row)| *cell = self.cell(row));
    }

    fn addresses(&self, first: usize, addresses: &mut [u64]) {
        for (address, row) in addresses.iter_mut().zip(first..) {
            *address = self.addresses.get(row).copied().unwrap_or_else(|| self.id(row));
        }
    }

    fn numbers(&self, name: Name, first: usize, numbers: &mut [f64]) {
        let rows = first..first + numbers.len();
        match name {
            Name::Own(own) => self.own(own, numbers, rows.map(|row| self.source_row(row))),
            Name::Mate(own) if !self.mates.is_empty() => {
                self.own(own, numbers, rows.map(|row| self.mates[row] as usize));
            }
            Name::Turn => numbers.copy_from_slice(&self.turns[rows]),
            Name::Distance => numbers.copy_from_slice(&self.distances[rows]),
            _ => numbers.fill(f64::NAN),
        }
    }
}

/// Where the animals of each species are found.
pub(super) trait Stock {
    fn source<'a>(&'a self, species: SpeciesId, settings: &'a Settings) -> Source<'a>;
}

/// During the start, each species has none until it is made.
impl Stock for Vec<Animals> {
    fn source<'a>(&'a self, species: SpeciesId, _: &'a Settings) -> Source<'a> {
        Source::Coming(&self[species.index()], 0)
    }
}
