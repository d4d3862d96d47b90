//! A small count for each cell.

use std::array;

use rayon::prelude::*;

use super::{Cell, Grid, Plane, Size, life::full_add, parallel};

/// The counts of 64 cells, as four words of binary digits, lowest first. They stop at 15.
type Digits = [u64; 4];

/// How many things stand on each cell, laid out as a [`Plane`] is.
#[derive(Debug)]
pub(crate) struct Tally {
    stride: usize,
    counts: Vec<Digits>,
    /// Where other threads count their shares.
    partials: Vec<Vec<Digits>>,
}

impl Tally {
    pub fn new(size: Size) -> Self {
        let stride = Plane::stride_for(size.width());
        Self { stride, counts: vec![[0; 4]; stride * size.height()], partials: Vec::new() }
    }

    /// Counts `things` afresh.
    pub fn recount<T: Sync>(&mut self, things: &[T], place: impl Fn(&T) -> Cell + Sync) {
        let (stride, words) = (self.stride, self.counts.len());
        let count = |counts: &mut Vec<Digits>, share: &[T]| {
            counts.fill([0; 4]);
            count_into(counts, stride, share.iter().map(&place));
        };
        // A share must be worth the clearing and merging of a whole grid.
        let shares = parallel::shares(things.len()).min(things.len() / words);
        if shares <= 1 {
            return count(&mut self.counts, things);
        }
        self.partials.resize_with(shares - 1, || vec![[0; 4]; words]);
        let targets = rayon::iter::once(&mut self.counts).chain(&mut self.partials);
        let shares = things.par_chunks(things.len().div_ceil(shares));
        targets.zip(shares).for_each(|(counts, share)| count(counts, share));
        parallel::for_pieces(&mut self.counts, 1, |first, counts| {
            for partial in &self.partials {
                counts.iter_mut().zip(&partial[first..]).for_each(|(a, &b)| *a = add(*a, b));
            }
        });
    }

    /// Writes into `occupied` the cells whose count is not 0.
    pub fn find_occupied(&self, occupied: &mut Plane) {
        occupied.rewrite_unchecked(|top, words| {
            let counts = &self.counts[top * self.stride..];
            words.iter_mut().zip(counts).for_each(|(word, [a, b, c, d])| *word = a | b | c | d);
        });
    }

    /// Writes into `found` the cells whose 3×3 square holds exactly `total`, counting only what
    /// stands on the cells of `counted`.
    pub fn find_squares(&self, grid: Grid, counted: &Plane, total: u32, found: &mut Plane) {
        found.rewrite(|top, words| {
            // One more word at each end stands for what lies beyond the edge.
            let mut columns = vec![[0; 4]; self.stride + 2];
            for (y, row) in (top..).zip(words.chunks_exact_mut(self.stride)) {
                if !self.sum_columns(grid, counted, y, &mut columns) {
                    row.fill(0);
                    continue;
                }
                for (word, three) in row.iter_mut().zip(columns.windows(3)) {
                    let left = array::from_fn(|d| three[1][d] << 1 | three[0][d] >> 63);
                    let right = array::from_fn(|d| three[1][d] >> 1 | three[2][d] << 63);
                    *word = equal(add(add(left, right), three[1]), total);
                }
            }
        });
    }

    /// Sums row `y` with those above and below it. False if they are all empty.
    #[inline]
    fn sum_columns(&self, grid: Grid, counted: &Plane, y: usize, columns: &mut [Digits]) -> bool {
        let mut rows = (-1..=1)
            .filter_map(|dy| grid.row(y, dy))
            .filter(|&y| counted.row(y).iter().any(|&word| word != 0))
            .map(|y| self.counts[y * self.stride..].iter().zip(counted.row(y)))
            .map(|row| row.map(|(digits, mask)| digits.map(|digit| digit & mask)));
        let Some(first) = rows.next() else { return false };
        columns[1..].iter_mut().zip(first).for_each(|(sum, digits)| *sum = digits);
        for row in rows {
            columns[1..].iter_mut().zip(row).for_each(|(sum, digits)| *sum = add(*sum, digits));
        }
        if grid.wraps() {
            let width = grid.size.width();
            let (first, last) = (columns[1], columns[1 + (width - 1) / 64]);
            columns[0] = last.map(|digit| digit >> ((width - 1) % 64) << 63);
            let end = &mut columns[self.stride];
            *end = array::from_fn(|d| end[d] | (first[d] & 1) << (width % 64));
        }
        true
    }
}

#[inline]
fn count_into(counts: &mut [Digits], stride: usize, cells: impl Iterator<Item = Cell>) {
    for cell in cells {
        let digits = &mut counts[usize::from(cell.y) * stride + usize::from(cell.x / 64)];
        let bit = 1 << (cell.x % 64);
        let carry = digits[0] & bit;
        if digits[1] & carry == 0 {
            digits[0] ^= bit;
            digits[1] ^= carry;
        } else {
            *digits = add(*digits, [bit, 0, 0, 0]);
        }
    }
}

#[inline(always)]
fn add(a: Digits, b: Digits) -> Digits {
    let (ones, carry) = full_add(a[0], b[0], 0);
    let (twos, carry) = full_add(a[1], b[1], carry);
    let (fours, carry) = full_add(a[2], b[2], carry);
    let (eights, overflow) = full_add(a[3], b[3], carry);
    [ones | overflow, twos | overflow, fours | overflow, eights | overflow]
}

#[inline(always)]
fn equal(digits: Digits, number: u32) -> u64 {
    (0..4).fold(!0, |same, d| same & (digits[d] ^ u64::from(number >> d & 1).wrapping_sub(1)))
}
