//! All the components of a species at once, for the work that treats them alike.

use bevy_ecs::{prelude::*, query::ContiguousQueryData};

use super::{components::*, grouping::deal, query::Rows};
use crate::{
    grid::parallel,
    model::{Animals, Field, animal_schema},
};

/// Finds the table of one species.
pub(super) type TableQuery = QueryState<Everything>;

macro_rules! declare_columns {
    ($($(#[$doc:meta])* $vis:vis $name:ident: $field:ident($type:ty) = $spec:expr;)*) => {
        pub(super) type Everything =
            (&'static mut Id, &'static mut Position, ($(Option<&'static mut $field>,)*));

        /// An animal is a row. A component that the species lacks is an empty slice.
        #[derive(Clone, Copy)]
        pub(super) struct Columns<'a> {
            pub ids: &'a [Id],
            pub positions: &'a [Position],
            $(pub $name: &'a [$field],)*
        }

        /// The same, for changing.
        #[derive(Default)]
        pub(super) struct Table<'a> {
            pub ids: &'a mut [Id],
            pub positions: &'a mut [Position],
            $(pub $name: &'a mut [$field],)*
        }

        impl<'a> From<(&'a [Id], &'a [Position], ($(&'a [$field],)*))> for Columns<'a> {
            fn from((ids, positions, ($($name,)*)): (&'a [Id], &'a [Position], ($(&'a [$field],)*))) -> Self {
                Self { ids, positions, $($name,)* }
            }
        }

        impl Columns<'_> {
            /// As [`gather`]. False if the species lacks the component.
            pub fn gather(&self, field: Field, rows: Picks, numbers: &mut [f64]) -> bool {
                match field {
                    $(Field::$field => gather(self.$name, rows, numbers, |it| it.0.into()),)*
                }
            }

            /// `None` if the species lacks the component.
            #[inline]
            pub fn number(&self, field: Field, row: usize) -> Option<f64> {
                match field {
                    $(Field::$field => self.$name.get(row).map(|it| it.0.into()),)*
                }
            }
        }

        impl<'a> Table<'a> {
            /// The first `rows` of what a [`TableQuery`] has found.
            #[inline]
            pub fn of(found: Option<<Everything as ContiguousQueryData>::Contiguous<'a, '_>>, rows: usize) -> Self {
                let Some((ids, positions, ($($name,)*))) = found else { return Self::default() };
                Self { ids: Rows::first(ids, rows), positions: Rows::first(positions, rows), $($name: $name.first(rows),)* }
            }
        }

        impl Table<'_> {
            #[inline]
            pub fn columns(&self) -> Columns<'_> {
                Columns { ids: self.ids, positions: self.positions, $($name: self.$name,)* }
            }

            #[inline]
            pub fn split_at(self, row: usize) -> (Self, Self) {
                let (ids, positions) = (self.ids.split_at_mut(row), self.positions.split_at_mut(row));
                $(let $name = self.$name.split_at_mut_checked(row).unwrap_or_default();)*
                (
                    Self { ids: ids.0, positions: positions.0, $($name: $name.0,)* },
                    Self { ids: ids.1, positions: positions.1, $($name: $name.1,)* },
                )
            }

            /// Puts the rows in the order of their `groups`, each of which begins at one of `starts`.
            pub fn deal(&mut self, groups: &[u8], starts: &[u32; 256]) {
                deal(self.ids, groups, starts);
                deal(self.positions, groups, starts);
                $(deal(self.$name, groups, starts);)*
            }

            /// Copies each of the rows `from` of `source` to one of the rows `to`.
            pub fn copy_rows(&mut self, to: &[u32], source: Columns, from: &[u32]) {
                copy_rows(self.ids, to, source.ids, from);
                copy_rows(self.positions, to, source.positions, from);
                $(if !self.$name.is_empty() { copy_rows(self.$name, to, source.$name, from) })*
            }

            pub fn copy_row(&mut self, from: usize, to: usize) {
                (self.ids[to], self.positions[to]) = (self.ids[from], self.positions[from]);
                $(if !self.$name.is_empty() { self.$name[to] = self.$name[from] })*
            }

            /// Writes an animal over each row. If they have no ids, they get those from `first_id` on.
            pub fn fill(&mut self, animals: &Animals, first_id: u64) {
                match animals.ids.is_empty() {
                    true => parallel::update(self.ids, move |nth, id| id.0 = first_id + nth as u64),
                    false => fill(self.ids, &animals.ids, Id),
                }
                fill(self.positions, &animals.cells, Position);
                $(fill(self.$name, &animals.$name, $field);)*
            }
        }

        /// Gives each of `entities` the component of a field, with the value 0.
        pub(super) fn insert_field(world: &mut World, entities: &[Entity], field: Field) {
            match field {
                $(Field::$field => insert::<$field>(world, entities),)*
            }
        }
    };
}

animal_schema!(declare_columns);

/// Which rows of a column are wanted.
#[derive(Clone, Copy)]
pub(in crate::sim) enum Picks<'a> {
    From(usize),
    Each(&'a [u32]),
}

/// Fills a list from some rows of a column. False if the column is empty.
#[inline]
pub(in crate::sim) fn gather<T, U>(
    column: &[T],
    rows: Picks,
    list: &mut [U],
    convert: impl Fn(&T) -> U,
) -> bool {
    match rows {
        _ if column.is_empty() => return false,
        Picks::From(first) => {
            list.iter_mut().zip(&column[first..]).for_each(|(to, it)| *to = convert(it))
        }
        Picks::Each(rows) => {
            list.iter_mut().zip(rows).for_each(|(to, &row)| *to = convert(&column[row as usize]))
        }
    }
    true
}

pub(super) fn insert<C: Component + Default>(world: &mut World, entities: &[Entity]) {
    world.insert_batch(entities.iter().map(|&entity| (entity, C::default())));
}

/// With 0 if there are no `values`.
#[inline]
fn fill<T: Copy + Sync, C: Copy + Default + Send>(
    column: &mut [C],
    values: &[T],
    wrap: impl Fn(T) -> C + Sync,
) {
    if values.is_empty() {
        return column.fill(C::default());
    }
    parallel::for_pieces(column, 1, |first, piece| {
        piece.iter_mut().zip(&values[first..]).for_each(|(slot, &value)| *slot = wrap(value));
    });
}

/// Kept out of line so that the compiler knows that the columns do not overlap.
#[inline(never)]
fn copy_rows<T: Copy>(column: &mut [T], to: &[u32], source: &[T], from: &[u32]) {
    for (&to, &from) in to.iter().zip(from) {
        column[to as usize] = source[from as usize];
    }
}
