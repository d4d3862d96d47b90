//! Who stands where.

use crate::grid::{Cell, Plane, Size};

/// The cells of some animals. A [`Herd`](super::Herd) works out its own when it is first asked, and
/// forgets it as soon as an animal moves or dies.
#[derive(Debug)]
pub(in crate::sim) struct Occupancy {
    pub cells: Plane,
    /// The cells with more than one.
    pub shared: Plane,
}

impl Occupancy {
    #[inline]
    pub fn of(size: Size, cells: impl Iterator<Item = Cell>) -> Self {
        let mut occupancy = Self { cells: Plane::new(size), shared: Plane::new(size) };
        cells.for_each(|cell| occupancy.add(cell));
        occupancy
    }

    #[inline]
    pub(super) fn add(&mut self, cell: Cell) {
        let was_taken = self.cells.mark(cell, true);
        self.shared.mark(cell, was_taken);
    }
}
