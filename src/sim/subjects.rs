//! Animals as those for whom a formula is worked out.

use super::{
    herd::{Herd, Picks, gather},
    prelude::*,
};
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
    pub turns: &'a [u8],
    pub distances: &'a [u8],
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

    fn picks(&self, first: usize) -> Picks<'a> {
        if self.rows.is_empty() { Picks::From(first) } else { Picks::Each(&self.rows[first..]) }
    }

    /// A check keeps formulas from reading what is not there. Interventions that each pass it may
    /// not do so together, and that gives NaN.
    fn own(&self, own: Own, rows: Picks, numbers: &mut [f64]) {
        let Some(quantity) = self.settings.quantity(self.species, own) else {
            return numbers.fill(f64::NAN);
        };
        if matches!(&self.source, Source::Living(herd) if herd.gather(quantity, rows, numbers)) {
            return;
        }
        for (place, number) in numbers.iter_mut().enumerate() {
            let row = match rows {
                Picks::From(first) => first + place,
                Picks::Each(rows) => rows[place] as usize,
            };
            *number = match (&self.source, quantity) {
                (Source::Living(herd), _) => herd.get(quantity, row),
                (Source::Coming(them, _), Quantity::Field(field)) => {
                    them.number(field, row).unwrap_or(0.0)
                }
                (Source::Coming(them, _), Quantity::Attribute(place)) => {
                    *them.attributes[place].get(row).unwrap_or(&f64::NAN)
                }
            };
        }
    }
}

impl formula::Animals for Subjects<'_> {
    fn len(&self) -> usize {
        self.len
    }

    fn cells(&self, first: usize, cells: &mut [Cell]) {
        match &self.source {
            _ if !self.cells.is_empty() => gather(self.cells, Picks::From(first), cells, |&it| it),
            Source::Living(herd) => gather(herd.positions(), self.picks(first), cells, |it| it.0),
            Source::Coming(them, _) => gather(&them.cells, self.picks(first), cells, |&it| it),
        };
    }

    fn addresses(&self, first: usize, addresses: &mut [u64]) {
        let is_done = gather(self.addresses, Picks::From(first), addresses, |&it| it)
            || matches!(&self.source, Source::Living(herd) if herd.gather_ids(self.picks(first), addresses));
        if !is_done {
            addresses.iter_mut().zip(first..).for_each(|(address, row)| *address = self.id(row));
        }
    }

    fn numbers(&self, name: Name, first: usize, numbers: &mut [f64]) {
        match name {
            Name::Own(own) => self.own(own, self.picks(first), numbers),
            Name::Mate(own) if !self.mates.is_empty() => {
                self.own(own, Picks::Each(&self.mates[first..]), numbers)
            }
            Name::Turn | Name::Distance => {
                let column = if name == Name::Turn { self.turns } else { self.distances };
                gather(column, Picks::From(first), numbers, |&it| it.into());
            }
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
