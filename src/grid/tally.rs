//! A small count for each cell.

use fearless_simd::{Simd, dispatch, prelude::*, u8x64};

use super::{Cell, Grid, Plane, Size, bands, simd};

/// More than this on one cell is as good as any number, and nine such cells still add up in a byte.
const MANY: u8 = 9;

/// Where things stand, and how many of those that count. A cell's byte is 0 if it is empty, and
/// otherwise one more than its count. The bytes are laid out as the bits of a [`Plane`] are, with
/// an empty row after the last, which stands for any behind a wall.
#[derive(Debug)]
pub(crate) struct Tally {
    row_length: usize,
    bytes: Vec<u8>,
}

impl Tally {
    pub fn new(size: Size) -> Self {
        let row_length = 64 * Plane::stride_for(size.width());
        Self { row_length, bytes: vec![0; row_length * (size.height() + 1)] }
    }

    /// Counts afresh. `does_count` is given the number of a thing.
    pub fn recount<T: Sync>(
        &mut self,
        things: &[T],
        cell: impl Fn(&T) -> Cell + Sync + Copy,
        does_count: impl Fn(usize) -> bool + Sync + Copy,
    ) {
        let row_length = self.row_length;
        bands::share(
            things.len(),
            [&mut self.bytes],
            row_length,
            #[inline(always)]
            move |band, [bytes]| {
                bytes.fill(0);
                band.visit(things, cell, |number, cell| {
                    let byte = &mut bytes[usize::from(cell.y) * row_length + usize::from(cell.x)];
                    *byte = (*byte).max(1).saturating_add(does_count(number).into());
                });
                0
            },
        );
    }

    /// Writes into `found` the empty cells whose 3×3 square holds exactly `total` that count.
    pub fn find_empty_squares(&mut self, grid: Grid, total: u32, found: &mut Plane) {
        let (width, stride) = (grid.size.width(), found.stride());
        if grid.wraps() {
            // The first spare byte of a row shows what lies beyond its end.
            self.bytes.chunks_exact_mut(self.row_length).for_each(|row| row[width] = row[0]);
        }
        let (this, total) = (&*self, total.min(MANY.into()) as u8);
        found.rewrite(|top, band| {
            dispatch!(simd::level(), simd => {
                for (words, y) in band.chunks_exact_mut(stride).zip(top..) {
                    this.find_in_row(simd, grid, y, total, words);
                }
            });
        });
    }

    #[inline(always)]
    fn find_in_row<S: Simd>(&self, simd: S, grid: Grid, y: usize, total: u8, found: &mut [u64]) {
        let rows = [self.row(grid, y, -1), self.row(grid, y, 0), self.row(grid, y, 1)];
        let last = grid.size.width() - 1;
        let far_side = rows.iter().map(|row| row[last].saturating_sub(1).min(MANY)).sum();
        let (none, words) = (u8x64::splat(simd, 0), found.len());
        let mut before = u8x64::splat(simd, if grid.wraps() { far_side } else { 0 });
        let mut here = column_sums(simd, rows, 0);
        for (place, word) in found.iter_mut().enumerate() {
            let after = if place + 1 < words { column_sums(simd, rows, place + 1) } else { none };
            let sums = before.slide::<63>(here) + here + here.slide::<1>(after);
            *word = (sums.simd_eq(total) & load(simd, rows[1], place).simd_eq(none)).to_bitmask();
            (before, here) = (here, after);
        }
    }

    #[inline(always)]
    fn row(&self, grid: Grid, y: usize, dy: i32) -> &[u8] {
        let y = grid.row(y, dy).unwrap_or(grid.size.height());
        &self.bytes[y * self.row_length..][..self.row_length]
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, row: &[u8], place: usize) -> u8x64<S> {
    u8x64::from_slice(simd, &row[64 * place..][..64])
}

#[inline(always)]
fn column_sums<S: Simd>(simd: S, rows: [&[u8]; 3], place: usize) -> u8x64<S> {
    let mut sums = u8x64::splat(simd, 0);
    for row in rows {
        sums += load(simd, row, place).saturating_sub(1).min(MANY);
    }
    sums
}
