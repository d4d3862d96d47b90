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
            let mut sums = vec![[0; 4]; 3 * self.stride];
            let (mut above, rest) = sums.split_at_mut(self.stride);
            let (mut level, mut below) = rest.split_at_mut(self.stride);
            self.sum_across(grid, counted, grid.row(top, -1), above);
            self.sum_across(grid, counted, Some(top), level);
            for (y, row) in (top..).zip(words.chunks_exact_mut(self.stride)) {
                self.sum_across(grid, counted, grid.row(y, 1), below);
                for (word, ((&a, &b), &c)) in
                    row.iter_mut().zip(above.iter().zip(&*level).zip(&*below))
                {
                    let is_empty =
                        a.iter().chain(&b).chain(&c).fold(0, |all, digit| all | digit) == 0;
                    *word = if is_empty { 0 } else { equal(add(add(a, b), c), total) };
                }
                (above, level, below) = (level, below, above);
            }
        });
    }

    /// Sums each cell of a row with those to its left and right. A row behind a wall is empty.
    #[inline(always)]
    fn sum_across(&self, grid: Grid, counted: &Plane, y: Option<usize>, sums: &mut [Digits]) {
        let Some(y) = y.filter(|&y| counted.row(y).iter().any(|&word| word != 0)) else {
            return sums.fill([0; 4]);
        };
        let (counts, masks) =
            (&self.counts[y * self.stride..][..sums.len()], &counted.row(y)[..sums.len()]);
        let at = |word: usize| counts[word].map(|digit| digit & masks[word]);
        // What lies beyond the first and the last column, in the bit next to it.
        let (width, wraps, last) = (grid.size.width(), u64::from(grid.wraps()), sums.len() - 1);
        let mut before = at((width - 1) / 64).map(|digit| digit >> ((width - 1) % 64) & wraps);
        let beyond = at(0).map(|digit| (digit & wraps) << (width % 64));
        let with_beyond = |word: usize| match word == last {
            true => array::from_fn(|d| at(word)[d] | beyond[d]),
            false => at(word),
        };
        let mut here: Digits = with_beyond(0);
        for (word, sum) in sums.iter_mut().enumerate() {
            let after = if word == last { [0; 4] } else { with_beyond(word + 1) };
            let left = array::from_fn(|d| here[d] << 1 | before[d]);
            let right = array::from_fn(|d| here[d] >> 1 | after[d] << 63);
            *sum = add(add(left, right), here);
            (before, here) = (here.map(|digit| digit >> 63), after);
        }
    }
}

#[inline(never)]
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
