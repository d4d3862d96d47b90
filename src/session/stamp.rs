//! A pattern in hand, to be turned, flipped and put down.

use crate::{
    error::{Error, Result},
    grid::{Cell, Grid, Plane},
};

/// Larger ones would make the preview and the saved run slow.
const MAX_CELLS: usize = 1_000_000;

pub(crate) struct Stamp {
    /// From its middle.
    offsets: Vec<(i32, i32)>,
}

impl Stamp {
    /// Gives its width and height too. `name` is what an error calls the cells.
    pub(super) fn of(cells: &Plane, name: &str) -> Result<(Self, [usize; 2])> {
        if cells.count() > MAX_CELLS {
            let message = format!("{name} is over the limit of a million cells for a stamp");
            return Err(Error::new(message).help("Save and Load World take any size"));
        }
        let bounds = cells.bounds().ok_or_else(|| Error::new(format!("{name} has no grass")))?;
        let spans = [&bounds.0, &bounds.1];
        let [x, y] = spans.map(|span| (span.start + span.len() / 2) as i32);
        let offsets = cells.cells().map(|it| (i32::from(it.x) - x, i32::from(it.y) - y)).collect();
        Ok((Self { offsets }, spans.map(|span| span.len())))
    }

    /// A quarter turn clockwise.
    pub(super) fn turn(&mut self) {
        self.offsets.iter_mut().for_each(|(x, y)| (*x, *y) = (-*y, *x));
    }

    /// From left to right.
    pub(super) fn flip(&mut self) {
        self.offsets.iter_mut().for_each(|(x, _)| *x = -*x);
    }

    /// It goes round a torus, and is cut off at a wall.
    pub fn cells_at(&self, middle: Cell, grid: Grid) -> impl Iterator<Item = Cell> {
        self.offsets.iter().filter_map(move |&offset| grid.offset(middle, offset))
    }
}
