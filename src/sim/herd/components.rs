//! What an animal has. Every animal has an id and a position, and the others come from the schema.

use bevy_ecs::prelude::*;
use derive_more::with_trait::{Deref, DerefMut};

use crate::{grid::Cell, model::animal_schema, sim::readings::Values};

/// Names the animal, which its `Entity` does not: see [`super::pool`].
#[derive(Component, Debug, Clone, Copy, Default)]
pub(in crate::sim) struct Id(pub u64);

impl Id {
    /// The young of a single parent have ids from here up until the births of their tick are over.
    pub const FIRST_TEMPORARY: u64 = 1 << 63;

    #[inline]
    pub fn is_temporary(self) -> bool {
        self.0 >= Self::FIRST_TEMPORARY
    }
}

#[derive(Component, Debug, Clone, Copy, Default)]
pub(in crate::sim) struct Position(pub Cell);

macro_rules! declare_components {
    ($($(#[$doc:meta])* $vis:vis $name:ident: $field:ident($type:ty) = $spec:expr;)*) => {$(
        $(#[$doc])*
        #[derive(Component, Debug, Clone, Copy, Default, Deref, DerefMut)]
        pub(in crate::sim) struct $field(pub $type);
    )*};
}

animal_schema!(declare_components);

/// Gives a trait by row: each animal's own if it evolves, and otherwise the `usual` value.
#[inline]
pub(in crate::sim) fn own_or<T: Deref<Target = f64> + Sync>(
    column: &[T],
    usual: Values,
) -> impl Fn(usize) -> f64 + Copy + Sync {
    move |row| column.get(row).map_or_else(|| usual.at(row), |own| **own)
}

/// One binary digit of the number of its species. The ECS gives each set of components a table, so
/// five such marks give every species a table of its own, with no type made at run time.
#[derive(Component, Debug, Clone, Copy, Default)]
pub(super) struct SpeciesBit<const PLACE: u8>;
