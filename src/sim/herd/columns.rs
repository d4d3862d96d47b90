//! A species' components, as one slice for each.

use bevy_ecs::prelude::*;

use super::components::{Energy, Id, Loneliness, Place, SpeciesBit, Traits, Vitals};
use crate::{
    grid::parallel,
    model::{Individual, Species, Trait},
};

/// The components of every animal. Each table that it finds is one species.
pub(super) type Tables = (
    &'static mut Id,
    &'static mut Place,
    &'static mut Vitals,
    Option<&'static mut Energy>,
    Option<&'static mut Loneliness>,
    Option<&'static mut Traits>,
    Bits,
);

pub(super) type Bits = (
    Has<SpeciesBit<0>>,
    Has<SpeciesBit<1>>,
    Has<SpeciesBit<2>>,
    Has<SpeciesBit<3>>,
    Has<SpeciesBit<4>>,
);

pub(super) fn species_number(bits: impl Into<[bool; 5]>) -> usize {
    bits.into().into_iter().rfold(0, |number, bit| number << 1 | usize::from(bit))
}

/// An animal is a row. A component that the species lacks is an empty slice.
#[derive(Clone, Copy, Default)]
pub(in crate::sim) struct Columns<'a> {
    pub ids: &'a [Id],
    pub places: &'a [Place],
    pub vitals: &'a [Vitals],
    pub energies: &'a [Energy],
    pub loneliness: &'a [Loneliness],
    traits: &'a [Traits],
}

impl<'a> Columns<'a> {
    /// Those of a species that has entities.
    pub(super) fn find(tables: &'a QueryState<Tables>, world: &'a World, species: usize) -> Self {
        let tables = tables.query_manual(world).contiguous_iter_inner().expect(DENSE);
        let mut found =
            tables.filter(|table| species_number(table.6) == species && !table.0.is_empty());
        found.next().map_or_else(
            Self::default,
            |(ids, places, vitals, energies, loneliness, traits, _)| Self {
                ids,
                places,
                vitals,
                energies: energies.unwrap_or_default(),
                loneliness: loneliness.unwrap_or_default(),
                traits: traits.unwrap_or_default(),
            },
        )
    }

    pub fn len(self) -> usize {
        self.ids.len()
    }

    #[inline]
    pub(super) fn first(self, rows: usize) -> Self {
        Self {
            ids: &self.ids[..rows],
            places: &self.places[..rows],
            vitals: &self.vitals[..rows],
            energies: self.energies.get(..rows).unwrap_or_default(),
            loneliness: self.loneliness.get(..rows).unwrap_or_default(),
            traits: self.traits.get(..rows).unwrap_or_default(),
        }
    }

    #[inline]
    pub fn energy(self, row: usize) -> f64 {
        self.energies.get(row).map_or(0.0, |energy| energy.0)
    }

    /// Gives a trait by row: each animal's own if it evolves, and otherwise the species'.
    #[inline]
    pub fn values(
        self,
        feature: Trait,
        species: &Species,
    ) -> impl Fn(usize) -> f64 + Copy + use<'a> {
        let (own, usual) = (species.does_evolve(feature), species.usual(feature));
        move |row| if own { self.traits[row].0[feature as usize] } else { usual }
    }

    #[inline]
    pub fn get(self, row: usize, tick: u64) -> Individual {
        Individual {
            id: self.ids[row].0,
            cell: self.places[row].cell,
            direction: self.places[row].direction,
            age: self.vitals[row].age(tick),
            hunger: self.vitals[row].hunger,
            loneliness: self.loneliness.get(row).map_or(0, |loneliness| loneliness.0),
            energy: self.energy(row),
            traits: self.traits.get(row).map_or([0.0; 4], |traits| traits.0),
        }
    }
}

const DENSE: &str = "every component is stored in a table";

/// All the rows of a species' table, in use or not.
#[derive(Default)]
pub(super) struct Table<'a> {
    pub ids: &'a mut [Id],
    pub places: &'a mut [Place],
    pub vitals: &'a mut [Vitals],
    pub energies: &'a mut [Energy],
    pub loneliness: &'a mut [Loneliness],
    pub traits: &'a mut [Traits],
}

impl<'a> Table<'a> {
    /// Each with the number of its species.
    pub fn all(query: &'a mut Query<Tables>) -> impl Iterator<Item = (usize, Self)> {
        fn slice<T>(column: ContiguousMut<'_, T>) -> &mut [T] {
            ContiguousMut::bypass_change_detection_split(column).0
        }
        let tables = query.contiguous_iter_mut().expect(DENSE);
        tables.map(|(ids, places, vitals, energies, loneliness, traits, bits)| {
            let table = Self {
                ids: slice(ids),
                places: slice(places),
                vitals: slice(vitals),
                energies: energies.map(slice).unwrap_or_default(),
                loneliness: loneliness.map(slice).unwrap_or_default(),
                traits: traits.map(slice).unwrap_or_default(),
            };
            (species_number(bits), table)
        })
    }

    #[inline]
    pub fn columns(&self) -> Columns<'_> {
        let Self { ids, places, vitals, energies, loneliness, traits } = self;
        Columns { ids, places, vitals, energies, loneliness, traits }
    }

    #[inline]
    pub fn set(&mut self, row: usize, animal: &Individual, tick: u64) {
        fn put<T>(column: &mut [T], row: usize, value: T) {
            if let Some(slot) = column.get_mut(row) {
                *slot = value;
            }
        }
        self.ids[row] = Id(animal.id);
        self.places[row] = Place { cell: animal.cell, direction: animal.direction };
        self.vitals[row] = Vitals::new(animal.hunger, animal.age, tick);
        put(self.energies, row, Energy(animal.energy));
        put(self.loneliness, row, Loneliness(animal.loneliness));
        put(self.traits, row, Traits(animal.traits));
    }

    pub fn swap(&mut self, first: usize, second: usize) {
        let [a, b] = [first, second].map(|row| self.columns().get(row, 0));
        self.set(first, &b, 0);
        self.set(second, &a, 0);
    }

    /// Copies each of the rising rows `from`, all at or after `end`, to one of the rising rows `to`,
    /// all before it.
    pub fn copy_rows(&mut self, end: usize, from: &[u32], to: &[u32]) {
        copy_rows(self.ids, end, from, to);
        copy_rows(self.places, end, from, to);
        copy_rows(self.vitals, end, from, to);
        copy_rows(self.energies, end, from, to);
        copy_rows(self.loneliness, end, from, to);
        copy_rows(self.traits, end, from, to);
    }
}

fn copy_rows<T: Copy + Send + Sync>(column: &mut [T], end: usize, from: &[u32], to: &[u32]) {
    let Some((front, back)) = column.split_at_mut_checked(end) else { return };
    parallel::for_pieces_of(to.len(), front, 1, |first, piece| {
        let [start, stop] = [first, first + piece.len()].map(|bound| {
            if bound == 0 {
                0
            } else if bound == end {
                to.len()
            } else {
                to.partition_point(|&row| (row as usize) < bound)
            }
        });
        for (&from, &to) in from[start..stop].iter().zip(&to[start..stop]) {
            piece[to as usize - first] = back[from as usize - end];
        }
    });
}
