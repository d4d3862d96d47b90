//! The one way in which a system queries animals.

use bevy_ecs::{prelude::*, query::ContiguousQueryData, system::SystemParam};

use super::{Census, components::Id};
use crate::model::SpeciesId;

/// A query that gives a species' components as slices, with a row for each animal. It never shows
/// the entities that wait to be used again, so no system sees a dead animal.
///
/// An `Option` that the species lacks is an empty slice. If it lacks any other part of `D`, all the
/// slices are empty.
#[derive(SystemParam)]
pub(in crate::sim) struct Herds<'w, 's, D: ContiguousQueryData + 'static> {
    tables: Tables<'w, 's, D>,
    pub census: Res<'w, Census>,
}

pub(super) const DENSE: &str = "every component is stored in a table";

pub(super) type Tables<'w, 's, D> = Query<'w, 's, (Entity, D), With<Id>>;

type Slices<'a, 's, D> = <<D as ContiguousQueryData>::Contiguous<'a, 's> as Rows>::Slices;

impl<'s, D: ContiguousQueryData> Herds<'_, 's, D> {
    /// All of them, those born in this tick included.
    #[inline]
    pub fn living<'a>(&'a self, species: SpeciesId) -> Slices<'a, 's, D::ReadOnly>
    where
        D::ReadOnly: ContiguousQueryData<Contiguous<'a, 's>: Rows>,
    {
        first_rows(
            self.tables.as_readonly(),
            self.census[species].first,
            self.census[species].living,
        )
    }

    /// Those that act in this turn, which must be that of `species`.
    #[inline]
    pub fn acting<'a>(&'a self, species: SpeciesId) -> Slices<'a, 's, D::ReadOnly>
    where
        D::ReadOnly: ContiguousQueryData<Contiguous<'a, 's>: Rows>,
    {
        first_rows(
            self.tables.as_readonly(),
            self.census[species].first,
            self.census[species].acting(),
        )
    }

    #[inline]
    pub fn acting_mut<'a>(&'a mut self, species: SpeciesId) -> Slices<'a, 's, D>
    where
        D::Contiguous<'a, 's>: Rows,
    {
        first_rows(
            self.tables.reborrow(),
            self.census[species].first,
            self.census[species].acting(),
        )
    }
}

/// Of the table that begins with the entity `first`.
#[inline]
pub(super) fn first_rows<'a, 's, D: ContiguousQueryData<Contiguous<'a, 's>: Rows>>(
    tables: Tables<'a, 's, D>,
    first: Option<Entity>,
    rows: usize,
) -> Slices<'a, 's, D> {
    for (entities, columns) in tables.contiguous_iter_inner().expect(DENSE) {
        if first.is_some_and(|first| entities.starts_with(&[first])) {
            return columns.first(rows);
        }
    }
    Default::default()
}

/// What a query gives for a whole table, which can be cut to its first rows.
pub(in crate::sim) trait Rows {
    type Slices: Default;

    fn first(self, rows: usize) -> Self::Slices;
}

impl<'a, T> Rows for &'a [T] {
    type Slices = &'a [T];

    #[inline]
    fn first(self, rows: usize) -> &'a [T] {
        &self[..rows]
    }
}

impl<'a, T> Rows for ContiguousMut<'a, T> {
    type Slices = &'a mut [T];

    /// Nothing asks Bevy what has changed, so it is not told.
    #[inline]
    fn first(self, rows: usize) -> &'a mut [T] {
        &mut ContiguousMut::bypass_change_detection_split(self).0[..rows]
    }
}

impl<R: Rows> Rows for Option<R> {
    type Slices = R::Slices;

    #[inline]
    fn first(self, rows: usize) -> R::Slices {
        self.map(|column| column.first(rows)).unwrap_or_default()
    }
}

/// For every tuple of up to this many.
macro_rules! rows_of_tuples {
    () => {};
    ($head:ident $($tail:ident)*) => {
        impl<$head: Rows, $($tail: Rows),*> Rows for ($head, $($tail,)*) {
            type Slices = ($head::Slices, $($tail::Slices,)*);

            #[inline]
            #[allow(non_snake_case)]
            fn first(self, rows: usize) -> Self::Slices {
                let ($head, $($tail,)*) = self;
                ($head.first(rows), $($tail.first(rows),)*)
            }
        }
        rows_of_tuples!($($tail)*);
    };
}

rows_of_tuples!(A B C D E F G H I J K L);
