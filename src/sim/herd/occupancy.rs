//! Who stands where.

use std::sync::{Mutex, OnceLock, PoisonError};

use bevy_ecs::prelude::*;

use crate::{
    grid::{Marks, Size},
    sim::prelude::*,
};

/// The cells of some animals.
#[derive(Debug)]
pub(in crate::sim) struct Occupancy {
    cells: Marks,
    shared: Marks,
}

impl Occupancy {
    pub fn new(size: Size) -> Self {
        Self { cells: Marks::new(size), shared: Marks::new(size) }
    }

    /// Becomes that of other animals.
    #[inline]
    pub fn of<T: Sync>(&mut self, animals: &[T], cell: impl Fn(&T) -> Cell + Sync + Copy) -> &Self {
        self.cells.with_repeats(&mut self.shared, animals, cell);
        self
    }

    /// As [`Self::of`], and quicker, where it does not matter which cells are shared.
    #[inline]
    pub fn cells_of<T: Sync>(
        &mut self,
        animals: &[T],
        cell: impl Fn(&T) -> Cell + Sync + Copy,
    ) -> &Plane {
        self.cells.of(animals, cell)
    }

    #[inline]
    pub fn cells(&self) -> &Plane {
        self.cells.plane()
    }

    /// The cells with more than one.
    #[inline]
    pub fn shared(&self) -> &Plane {
        self.shared.plane()
    }
}

/// The [`Occupancy`] of each species, which is worked out when it is first asked for, and forgotten
/// as soon as one of that species moves, dies or appears.
#[derive(Resource)]
pub(in crate::sim) struct OccupancyCache {
    size: Size,
    species: Vec<Cached>,
}

#[derive(Default)]
struct Cached {
    known: OnceLock<Box<Occupancy>>,
    /// The last one that was forgotten, whose planes are used again.
    stale: Mutex<Option<Box<Occupancy>>>,
}

impl OccupancyCache {
    pub fn new(size: Size, species: usize) -> Self {
        Self { size, species: (0..species).map(|_| Cached::default()).collect() }
    }

    #[inline]
    pub fn get<'a>(&self, id: SpeciesId, positions: impl FnOnce() -> &'a [Position]) -> &Occupancy {
        let Cached { known, stale } = &self.species[id.index()];
        known.get_or_init(|| {
            let stale = stale.lock().unwrap_or_else(PoisonError::into_inner).take();
            let mut occupancy = stale.unwrap_or_else(|| Box::new(Occupancy::new(self.size)));
            occupancy.of(positions(), |position| position.0);
            occupancy
        })
    }

    #[inline]
    pub fn forget(&mut self, id: SpeciesId) {
        let Cached { known, stale } = &mut self.species[id.index()];
        if let Some(known) = known.take() {
            *stale = Mutex::new(Some(known));
        }
    }
}
