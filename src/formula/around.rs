//! The cells near a cell, and sums over them.
//!
//! Every sum takes each row from left to right, and then the rows from top to bottom.

use std::ops::RangeInclusive;

use crate::grid::{Cell, Directions, Grid, parallel, simd};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Square,
    Diamond,
}

/// The cells within some steps of a cell. On a small torus each is there once.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Window {
    grid: Grid,
    shape: Shape,
    reach: i32,
}

impl Window {
    pub(super) const MAX_REACH: f64 = 32.0;

    pub fn new(grid: Grid, directions: Directions, reach: u32) -> Self {
        let shape = if directions == Directions::ALL { Shape::Square } else { Shape::Diamond };
        Self::shaped(grid, shape, reach)
    }

    pub(super) fn shaped(grid: Grid, shape: Shape, reach: u32) -> Self {
        Self { grid, shape, reach: reach as i32 }
    }

    /// An upper bound on its cells.
    pub fn area(self) -> usize {
        self.rows().count() * self.columns(0).count()
    }

    fn offsets(self, reach: i32, length: usize) -> RangeInclusive<i32> {
        let length = length as i32;
        match self.grid.wraps() {
            true => -reach.min((length - 1) / 2)..=reach.min(length / 2),
            false => -reach.min(length - 1)..=reach.min(length - 1),
        }
    }

    pub fn rows(self) -> RangeInclusive<i32> {
        self.offsets(self.reach, self.grid.size.height())
    }

    pub fn columns(self, down: i32) -> RangeInclusive<i32> {
        let reach = if self.shape == Shape::Square { self.reach } else { self.reach - down.abs() };
        self.offsets(reach, self.grid.size.width())
    }

    /// Those of one row, without the centre.
    pub fn row(self, centre: Cell, down: i32) -> impl Iterator<Item = Cell> {
        let others = self.columns(down).filter(move |&right| (right, down) != (0, 0));
        others.filter_map(move |right| self.grid.offset(centre, (right, down)))
    }

    /// For every cell, the sum of the `values` of the others in its window.
    pub fn sums(self, values: &[f64]) -> Vec<f64> {
        let width = self.grid.size.width();
        let row_of = |y: usize| &values[y * width..][..width];
        // The rows of a square are all alike but for the centre's, so each is summed once.
        let mut whole_rows = vec![0.0; if self.shape == Shape::Square { values.len() } else { 0 }];
        each_row(&mut whole_rows, width, &|y, sums| self.add_row(row_of(y), 1, sums));

        let mut totals = vec![0.0; values.len()];
        each_row(&mut totals, width, &|y, totals| {
            let mut sums = Vec::new();
            for (down, y) in self.rows().filter_map(|down| Some((down, self.grid.row(y, down)?))) {
                if down != 0 && self.shape == Shape::Square {
                    add(totals, &whole_rows[y * width..]);
                } else {
                    sums.clear();
                    sums.resize(width, 0.0);
                    self.add_row(row_of(y), down, &mut sums);
                    add(totals, &sums);
                }
            }
        });
        totals
    }

    /// Adds to the sum of each column the values that its window has in a row so far `down`.
    fn add_row(self, values: &[f64], down: i32, sums: &mut [f64]) {
        for right in self.columns(down).filter(|&right| (right, down) != (0, 0)) {
            let split = right.rem_euclid(values.len() as i32) as usize;
            let (before, after) = sums.split_at_mut(values.len() - split);
            if right >= 0 || self.grid.wraps() {
                add(before, &values[split..]);
            }
            if right < 0 || self.grid.wraps() {
                add(after, values);
            }
        }
    }
}

fn each_row(values: &mut [f64], width: usize, job: &(dyn Fn(usize, &mut [f64]) + Sync)) {
    parallel::for_pieces(values, width, |first, piece| {
        piece.chunks_exact_mut(width).zip(first..).for_each(|(row, y)| job(y, row));
    });
}

fn add(sums: &mut [f64], values: &[f64]) {
    simd::vectorised(
        #[inline(always)]
        || sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value),
    );
}
