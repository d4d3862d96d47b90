//! The cells near a cell, and sums over them.
//!
//! A row is what lies to the left, plus the middle, plus what lies to the right; and a whole sum is the
//! rows above, plus the own row, plus the rows below. So the same partial sums serve many cells.

use std::ops::RangeInclusive;

use smallvec::SmallVec;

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

    /// The sum over the others in one cell's window.
    pub(super) fn sum(self, centre: Cell, mut value: impl FnMut(Cell) -> f64) -> f64 {
        in_three(self.rows(), |down| {
            in_three(self.columns(down), |right| {
                let cell =
                    self.grid.offset(centre, (right, down)).filter(|_| (right, down) != (0, 0));
                cell.map_or(0.0, &mut value)
            })
        })
    }

    /// The same for every cell.
    pub fn sums(self, values: &[f64]) -> Vec<f64> {
        let width = self.grid.size.width();
        let row_of = |y: usize| &values[y * width..][..width];
        // The rows of a square are all alike but for the centre's, so each is summed once.
        let mut whole_rows = vec![0.0; if self.shape == Shape::Square { values.len() } else { 0 }];
        each_row(&mut whole_rows, width, &|y, sums, room| {
            self.sum_row(row_of(y), 1, sums, &mut room.row)
        });

        let mut totals = vec![0.0; values.len()];
        each_row(&mut totals, width, &|y, totals, Room { row, parts, others }| {
            for (part, side) in
                parts.iter_mut().zip([*self.rows().start()..=-1, 0..=0, 1..=*self.rows().end()])
            {
                part.resize(width, 0.0);
                let rows = side.clone().filter_map(|down| Some((down, self.grid.row(y, down)?)));
                if side == (0..=0) {
                    self.sum_row(row_of(y), 0, part, row);
                } else if self.shape == Shape::Square {
                    add_up(part, rows.map(|(_, y)| &whole_rows[y * width..]));
                } else {
                    others.resize(rows.clone().count() * width, 0.0);
                    others
                        .chunks_mut(width)
                        .zip(rows)
                        .for_each(|(sums, (down, y))| self.sum_row(row_of(y), down, sums, row));
                    add_up(part, others.chunks(width));
                }
            }
            add_up(totals, parts.iter().map(Vec::as_slice));
        });
        totals
    }

    /// Writes for each column the sum of what its window has in a row so far `down`.
    fn sum_row(
        self,
        values: &[f64],
        down: i32,
        sums: &mut [f64],
        [padded, lefts, rights]: &mut [Vec<f64>; 3],
    ) {
        let (columns, width) = (self.columns(down), values.len());
        let (left, right) = (columns.start().unsigned_abs() as usize, *columns.end() as usize);
        padded.clear();
        padded.extend(&values[width - left..]);
        padded.extend(values);
        padded.extend(&values[..right]);
        if !self.grid.wraps() {
            padded[..left].fill(0.0);
            padded[left + width..].fill(0.0);
        }
        // What lies to the right of one cell lies to the left of another.
        lefts.resize(width + if left == right { left + 1 } else { 0 }, 0.0);
        add_up(lefts, (0..left).map(|shift| &padded[shift..]));
        if left != right {
            rights.resize(width, 0.0);
            add_up(rights, (0..right).map(|shift| &padded[left + 1 + shift..]));
        }
        let rights = if left == right { &lefts[left + 1..] } else { &rights[..] };
        add_up(
            sums,
            [Some(&lefts[..]), (down != 0).then_some(values), Some(rights)].into_iter().flatten(),
        );
    }
}

/// The sum of the terms before 0, plus that at 0, plus the sum of those after it.
fn in_three(offsets: RangeInclusive<i32>, mut term: impl FnMut(i32) -> f64) -> f64 {
    let parts = [*offsets.start()..=-1, 0..=0, 1..=*offsets.end()];
    let [before, middle, after] =
        parts.map(|part| part.fold(0.0, |sum, offset| sum + term(offset)));
    before + middle + after
}

/// For one thread to work in.
#[derive(Default)]
struct Room {
    row: [Vec<f64>; 3],
    parts: [Vec<f64>; 3],
    others: Vec<f64>,
}

fn each_row(values: &mut [f64], width: usize, job: &(dyn Fn(usize, &mut [f64], &mut Room) + Sync)) {
    parallel::for_pieces(values, width, |first, piece| {
        let mut room = Room::default();
        piece.chunks_exact_mut(width).zip(first..).for_each(|(row, y)| job(y, row, &mut room));
    });
}

/// Writes into each of `sums` 0 plus the numbers at its place in the `lists`, in their order.
fn add_up<'a>(sums: &mut [f64], lists: impl Iterator<Item = &'a [f64]>) {
    add_up_in_blocks(sums, &lists.collect::<SmallVec<[_; 32]>>());
}

/// A block of sums stays in registers while all the lists are added to it.
#[inline(never)]
fn add_up_in_blocks(sums: &mut [f64], lists: &[&[f64]]) {
    const BLOCK: usize = 16;
    if sums.len() < BLOCK {
        return sums
            .iter_mut()
            .enumerate()
            .for_each(|(at, it)| *it = lists.iter().fold(0.0, |sum, list| sum + list[at]));
    }
    simd::vectorised(
        #[inline(always)]
        || {
            // The last block overlaps the one before it.
            for start in (0..sums.len()).step_by(BLOCK) {
                let (start, mut block) = (start.min(sums.len() - BLOCK), [0.0; BLOCK]);
                for list in lists {
                    block
                        .iter_mut()
                        .zip(&list[start..start + BLOCK])
                        .for_each(|(sum, it)| *sum += it);
                }
                sums[start..start + BLOCK].copy_from_slice(&block);
            }
        },
    );
}
