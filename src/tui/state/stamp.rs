//! A pattern in hand, to be turned, flipped and put down.

use crate::grid::{Cell, Grid, Plane};

pub(in crate::tui) struct Stamp {
    /// From its middle.
    offsets: Vec<(i32, i32)>,
}

impl Stamp {
    /// Larger ones would make the preview and the saved run slow.
    pub const MAX_CELLS: usize = 1_000_000;

    /// `None` for no cells.
    pub fn of(cells: &Plane) -> Option<Self> {
        let (columns, rows) = cells.bounds()?;
        let [x, y] = [columns, rows].map(|span| (span.start + span.len() / 2) as i32);
        let offsets = cells.cells().map(|it| (i32::from(it.x) - x, i32::from(it.y) - y)).collect();
        Some(Self { offsets })
    }

    /// A quarter turn clockwise.
    pub fn turn(&mut self) {
        self.offsets.iter_mut().for_each(|(x, y)| (*x, *y) = (-*y, *x));
    }

    /// From left to right.
    pub fn flip(&mut self) {
        self.offsets.iter_mut().for_each(|(x, _)| *x = -*x);
    }

    /// Its width and height.
    pub fn extent(&self) -> [usize; 2] {
        let (columns, rows): (Vec<i32>, Vec<i32>) = self.offsets.iter().copied().unzip();
        [columns, rows].map(|along| {
            let ends = along.iter().max().zip(along.iter().min());
            ends.map_or(0, |(last, first)| (last - first + 1) as usize)
        })
    }

    /// It goes round a torus, and is cut off at a wall.
    pub fn cells_at(&self, middle: Cell, grid: Grid) -> impl Iterator<Item = Cell> {
        self.offsets.iter().filter_map(move |&offset| grid.offset(middle, offset))
    }
}
