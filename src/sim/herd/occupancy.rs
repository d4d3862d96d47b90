//! Who stands where.

use std::sync::{Mutex, OnceLock, PoisonError};

use crate::grid::{Cell, Marks, Plane, Size};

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
    pub(super) fn add(&mut self, cell: Cell) {
        let was_taken = self.cells.add(cell, true);
        self.shared.add(cell, was_taken);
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

/// A herd's own [`Occupancy`], which is worked out when it is first asked for, and forgotten as soon
/// as an animal moves or dies.
#[derive(Debug, Default)]
pub(super) struct Whereabouts {
    known: OnceLock<Box<Occupancy>>,
    /// The last one that was forgotten, whose planes are used again.
    stale: Mutex<Option<Box<Occupancy>>>,
}

impl Whereabouts {
    #[inline]
    pub fn get(&self, size: Size, fill: impl FnOnce(&mut Occupancy)) -> &Occupancy {
        self.known.get_or_init(|| {
            let stale = self.stale.lock().unwrap_or_else(PoisonError::into_inner).take();
            let mut occupancy = stale.unwrap_or_else(|| Box::new(Occupancy::new(size)));
            fill(&mut occupancy);
            occupancy
        })
    }

    #[inline]
    pub fn forget(&mut self) {
        if let Some(known) = self.known.take() {
            self.stale = Mutex::new(Some(known));
        }
    }

    #[inline]
    pub fn add(&mut self, cell: Cell) {
        if let Some(known) = self.known.get_mut() {
            known.add(cell);
        }
    }
}
