//! A small count for each cell.

use std::{array, ops::Range};

use rayon::prelude::*;

use super::{Cell, Grid, Plane, Size, gates::full_add, parallel, simd::Vectors};

const BLOCK_WORDS: usize = 512;
const MIN_BLOCK_ROWS: usize = 8;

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
        let (stride, wide) = (self.stride, self.stride + 1);
        let rows = (BLOCK_WORDS / wide).max(MIN_BLOCK_ROWS).min(grid.size.height());
        found.rewrite(|top, band| {
            let mut block = Block::new((rows + 2) * wide + 1);
            for (words, first) in band.chunks_mut(rows * stride).zip((top..).step_by(rows)) {
                let height = words.len() / stride;
                for (row, dy) in (-1..=height as i32).enumerate() {
                    let counts = grid.row(first, dy).map(|y| &self.counts[y * stride..][..stride]);
                    block.load(row * wide, grid, counts.unwrap_or_default(), stride);
                }
                let squares = block.find_squares(wide, height, total).chunks(wide);
                let here = self.counts[first * stride..].chunks_exact(stride);
                for ((row, squares), here) in words.chunks_exact_mut(stride).zip(squares).zip(here)
                {
                    let empty =
                        squares.iter().zip(here).map(|(square, here)| square & !here.occupied);
                    row.iter_mut().zip(empty).for_each(|(word, empty)| *word = empty);
                }
            }
        });
    }
}

/// Some rows as one long row for each digit, which makes the sums plain loops that the compiler
/// turns into vector code. A word before each row holds what lies to its left.
struct Block {
    digits: [Vec<u64>; 4],
    across: [Vec<u64>; 4],
}

impl Block {
    fn new(words: usize) -> Self {
        let blank = || array::from_fn(|_| vec![0; words]);
        Self { digits: blank(), across: blank() }
    }

    /// A row behind a wall has no `counts`.
    #[inline]
    fn load(&mut self, at: usize, grid: Grid, counts: &[Word], stride: usize) {
        let width = grid.size.width();
        for (place, digit) in self.digits.iter_mut().enumerate() {
            let (left, row) = digit[at..=at + stride].split_at_mut(1);
            row.iter_mut().zip(counts).for_each(|(word, count)| *word = count.counted[place]);
            left[0] = 0;
            if counts.is_empty() {
                row.fill(0);
            } else if grid.wraps() {
                left[0] = row[(width - 1) / 64] >> ((width - 1) % 64) << 63;
                row[stride - 1] |= (row[0] & 1) << (width % 64);
            }
        }
    }

    /// For the `height` rows after the first, each `wide` words from the last.
    fn find_squares(&mut self, wide: usize, height: usize, total: u32) -> &[u64] {
        let (digits, across) = (&mut self.digits, &mut self.across);
        Vectors::detect().run(
            #[inline(always)]
            || {
                sum_across(digits, across, (height + 2) * wide - 1);
                compare_sums(across, wide, total, &mut digits[0][1..][..height * wide]);
            },
        );
        &self.digits[0][1..]
    }
}

#[inline(always)]
fn sum_across(digits: &[Vec<u64>; 4], sums: &mut [Vec<u64>; 4], length: usize) {
    let [before, here, after] = [0, 1, 2].map(|at| digits.each_ref().map(|it| &it[at..][..length]));
    let [ones, twos, fours, eights] = sums.each_mut().map(|it| &mut it[..length]);
    for i in 0..length {
        let left = array::from_fn(|d| here[d][i] << 1 | before[d][i] >> 63);
        let right = array::from_fn(|d| here[d][i] >> 1 | after[d][i] << 63);
        [ones[i], twos[i], fours[i], eights[i]] =
            add(add(left, right), array::from_fn(|d| here[d][i]));
    }
}

#[inline(always)]
fn compare_sums(sums: &[Vec<u64>; 4], wide: usize, total: u32, found: &mut [u64]) {
    let length = found.len();
    let [above, level, below] =
        [0, 1, 2].map(|row| sums.each_ref().map(|it| &it[row * wide..][..length]));
    for i in 0..length {
        let at = |row: [&[u64]; 4]| array::from_fn(|d| row[d][i]);
        found[i] = equal(add(add(at(above), at(level)), at(below)), total);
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
