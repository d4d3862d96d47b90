//! A species' components, as one slice for each.

use bevy_ecs::prelude::*;

use super::{
    Calendar,
    components::{Age, Energy, Heading, Hunger, Id, Loneliness, Place, SpeciesBit, Traits},
    grouping::deal,
};
use crate::{
    grid::parallel,
    model::{Individual, Species, Trait},
};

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

const DENSE: &str = "every component is stored in a table";

/// Declares all that treats every component alike, so that a new one is a line below.
macro_rules! columns {
    (every { $($core:ident: $Core:ty,)* } some { $($part:ident: $Part:ty,)* }) => {
        /// The components of every animal. Each table that it finds is one species.
        pub(super) type Tables = (Bits, $(&'static mut $Core,)* $(Option<&'static mut $Part>,)*);

        /// An animal is a row. A component that the species lacks is an empty slice.
        #[derive(Clone, Copy, Default)]
        pub(in crate::sim) struct Columns<'a> {
            $(pub $core: &'a [$Core],)*
            $(pub $part: &'a [$Part],)*
        }

        /// The same, for changing.
        #[derive(Default)]
        pub(in crate::sim) struct Table<'a> {
            $(pub $core: &'a mut [$Core],)*
            $(pub $part: &'a mut [$Part],)*
        }

        impl<'a> Columns<'a> {
            /// The table of each species that has entities, with the number of the species.
            pub(super) fn all(tables: &'a QueryState<Tables>, world: &'a World) -> impl Iterator<Item = (usize, Self)> {
                let tables = tables.query_manual(world).contiguous_iter_inner().expect(DENSE);
                let all = tables.map(|(bits, $($core,)* $($part,)*)| {
                    (species_number(bits), Self { $($core,)* $($part: $part.unwrap_or_default(),)* })
                });
                all.filter(|(_, columns)| !columns.ids.is_empty())
            }

            #[inline]
            pub(super) fn first(self, rows: usize) -> Self {
                Self { $($core: &self.$core[..rows],)* $($part: self.$part.get(..rows).unwrap_or_default(),)* }
            }
        }

        impl<'a> Table<'a> {
            pub(super) fn all(query: &'a mut Query<Tables>) -> impl Iterator<Item = (usize, Self)> {
                let all = query.contiguous_iter_mut().expect(DENSE).map(|(bits, $($core,)* $($part,)*)| {
                    let table = Self { $($core: slice($core),)* $($part: $part.map(slice).unwrap_or_default(),)* };
                    (species_number(bits), table)
                });
                all.filter(|(_, table)| !table.ids.is_empty())
            }

            #[inline]
            pub(super) fn columns(&self) -> Columns<'_> {
                Columns { $($core: self.$core,)* $($part: self.$part,)* }
            }

            #[inline]
            pub(super) fn rows(&mut self, rows: std::ops::Range<usize>) -> Table<'_> {
                Table {
                    $($core: &mut self.$core[rows.clone()],)*
                    $($part: self.$part.get_mut(rows.clone()).unwrap_or_default(),)*
                }
            }

            pub(super) fn swap(&mut self, first: usize, second: usize) {
                $(self.$core.swap(first, second);)*
                $(if !self.$part.is_empty() { self.$part.swap(first, second) })*
            }

            #[inline]
            pub(super) fn split_at(self, row: usize) -> (Self, Self) {
                $(let $core = self.$core.split_at_mut(row);)*
                $(let $part = self.$part.split_at_mut_checked(row).unwrap_or_default();)*
                (Self { $($core: $core.0,)* $($part: $part.0,)* }, Self { $($core: $core.1,)* $($part: $part.1,)* })
            }

            pub(super) fn deal(&mut self, bands: &[u8], starts: &[u32; 256]) {
                $(deal(self.$core, bands, starts);)*
                $(deal(self.$part, bands, starts);)*
            }

            /// Copies each of the rows `from` of `source` to one of the rows `to`.
            pub(super) fn copy_rows(&mut self, to: &[u32], source: Columns, from: &[u32]) {
                $(copy_rows(self.$core, to, source.$core, from);)*
                $(if !self.$part.is_empty() { copy_rows(self.$part, to, source.$part, from) })*
            }
        }
    };
}

columns! {
    every {
        ids: Id,
        places: Place,
        hungers: Hunger,
    }
    some {
        energies: Energy,
        ages: Age,
        headings: Heading,
        loneliness: Loneliness,
        traits: Traits,
    }
}

impl<'a> Columns<'a> {
    pub fn len(self) -> usize {
        self.ids.len()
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
        let (own, usual, traits) =
            (species.does_evolve(feature), species.usual(feature), self.traits);
        move |row| if own { traits[row].0[feature as usize] } else { usual }
    }

    #[inline]
    pub fn age(&self, row: usize, id: u64, calendar: &Calendar) -> u32 {
        self.ages.get(row).copied().unwrap_or_else(|| calendar.age_of(Id(id))).at(calendar.tick)
    }

    #[inline]
    pub fn get(self, row: usize, calendar: &Calendar) -> Individual {
        let id = self.ids[row].0;
        Individual {
            id,
            cell: self.places[row].0,
            hunger: self.hungers[row].0,
            energy: self.energy(row),
            age: self.age(row, id, calendar),
            direction: self.headings.get(row).copied().unwrap_or_default().0,
            loneliness: self.loneliness.get(row).copied().unwrap_or_default().0,
            traits: self.traits.get(row).copied().unwrap_or_default().0,
        }
    }
}

impl Table<'_> {
    #[inline]
    pub(super) fn set(&mut self, row: usize, animal: &Individual, tick: u64) {
        fn put<T>(column: &mut [T], row: usize, value: T) {
            if let Some(slot) = column.get_mut(row) {
                *slot = value;
            }
        }
        self.ids[row] = Id(animal.id);
        self.places[row] = Place(animal.cell);
        self.hungers[row] = Hunger(animal.hunger);
        put(self.energies, row, Energy(animal.energy));
        put(self.ages, row, Age::new(animal.age, tick));
        put(self.headings, row, Heading(animal.direction));
        put(self.loneliness, row, Loneliness(animal.loneliness));
        put(self.traits, row, Traits(animal.traits));
    }

    /// Makes every row a new animal, but for its place. A column at a time is much the quickest.
    pub(super) fn renew(self, tick: u64, make: impl Fn(usize) -> Individual + Sync + Copy) {
        if self.ids.is_empty() {
            return;
        }
        let first_id = make(0).id;
        parallel::update(self.ids, move |nth, id| id.0 = first_id + nth as u64);
        parallel::update(self.energies, move |nth, energy| energy.0 = make(nth).energy);
        parallel::update(self.traits, move |nth, traits| traits.0 = make(nth).traits);
        self.hungers.fill(Hunger(0));
        self.ages.fill(Age::new(0, tick));
        self.headings.fill(Heading::default());
        self.loneliness.fill(Loneliness(0));
    }
}

fn slice<T>(column: ContiguousMut<'_, T>) -> &mut [T] {
    ContiguousMut::bypass_change_detection_split(column).0
}

/// Kept out of line so that the compiler knows that the columns do not overlap.
#[inline(never)]
fn copy_rows<T: Copy>(column: &mut [T], to: &[u32], source: &[T], from: &[u32]) {
    for (&to, &from) in to.iter().zip(from) {
        column[to as usize] = source[from as usize];
    }
}
