//! A small count for each cell.

use std::{array, ops::Range};

use rayon::prelude::*;

use super::{Cell, Grid, Plane, Size, life::full_add, parallel};

/// The counts of 64 cells, as four words of binary digits, lowest first. They stop at 15.
type Digits = [u64; 4];

/// What stands on 64 cells.
#[derive(Debug, Clone, Copy, Default)]
struct Word {
    counted: Digits,
    occupied: u64,
}

/// Where things stand, and how many of those that count. It is laid out as a [`Plane`] is.
#[derive(Debug)]
pub(crate) struct Tally {
    stride: usize,
    counts: Vec<Word>,
    /// Where other threads count their shares.
    partials: Vec<Vec<Word>>,
}

impl Tally {
    pub fn new(size: Size) -> Self {
        let stride = Plane::stride_for(size.width());
        Self { stride, counts: vec![Word::default(); stride * size.height()], partials: Vec::new() }
    }

    /// Counts afresh. `thing` gives, by its number, where each stands and whether it counts.
    pub fn recount(&mut self, things: usize, thing: impl Fn(usize) -> (Cell, bool) + Sync + Copy) {
        let (stride, words) = (self.stride, self.counts.len());
        // A share must be worth the clearing and merging of a whole grid.
        let shares = parallel::shares(things).min(things / words).max(1);
        let count = |(share, counts): (usize, &mut Vec<Word>)| {
            counts.fill(Word::default());
            count_into(
                counts,
                stride,
                things * share / shares..things * (share + 1) / shares,
                thing,
            );
        };
        if shares == 1 {
            return count((0, &mut self.counts));
        }
        self.partials.resize_with(shares - 1, || vec![Word::default(); words]);
        rayon::iter::once(&mut self.counts).chain(&mut self.partials).enumerate().for_each(count);
        parallel::update(&mut self.counts, |place, word| {
            for partial in &self.partials {
                word.counted = add(word.counted, partial[place].counted);
                word.occupied |= partial[place].occupied;
            }
        });
    }

    /// Writes into `found` the empty cells whose 3×3 square holds exactly `total` that count.
    pub fn find_empty_squares(&self, grid: Grid, total: u32, found: &mut Plane) {
        found.rewrite(|top, words| {
            let mut sums = vec![[0; 4]; 3 * self.stride];
            let (mut above, rest) = sums.split_at_mut(self.stride);
            let (mut level, mut below) = rest.split_at_mut(self.stride);
            self.sum_across(grid, grid.row(top, -1), above);
            self.sum_across(grid, Some(top), level);
            for (y, row) in (top..).zip(words.chunks_exact_mut(self.stride)) {
                self.sum_across(grid, grid.row(y, 1), below);
                for (word, ((&a, &b), &c)) in
                    row.iter_mut().zip(above.iter().zip(&*level).zip(&*below))
                {
                    let is_empty =
                        a.iter().chain(&b).chain(&c).fold(0, |all, digit| all | digit) == 0;
                    *word = if is_empty { 0 } else { equal(add(add(a, b), c), total) };
                }
                let counts = &self.counts[y * self.stride..];
                row.iter_mut().zip(counts).for_each(|(word, here)| *word &= !here.occupied);
                (above, level, below) = (level, below, above);
            }
        });
    }

    /// Sums each cell of a row with those to its left and right. A row behind a wall is empty.
    #[inline(always)]
    fn sum_across(&self, grid: Grid, y: Option<usize>, sums: &mut [Digits]) {
        let row = y.map(|y| &self.counts[y * self.stride..][..sums.len()]);
        let Some(counts) = row.filter(|row| row.iter().any(|word| word.occupied != 0)) else {
            return sums.fill([0; 4]);
        };
        let at = |word: usize| counts[word].counted;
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
fn count_into(
    counts: &mut [Word],
    stride: usize,
    things: Range<usize>,
    thing: impl Fn(usize) -> (Cell, bool),
) {
    for (cell, does_count) in things.map(thing) {
        let word = &mut counts[usize::from(cell.y) * stride + usize::from(cell.x / 64)];
        word.occupied |= 1 << (cell.x % 64);
        let (digits, bit) = (&mut word.counted, u64::from(does_count) << (cell.x % 64));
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
