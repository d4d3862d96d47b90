//! The Life kernel: one generation of any rule, 64 cells to a word and several words to a vector.
//!
//! The grid is taken in blocks of rows that fit the fastest cache. A first pass sums each cell
//! with those to its left and right, as a two-bit number. A second adds three such sums, one above
//! the other, and applies the rule. Both treat the block as one long row, so that they are plain
//! loops which the compiler turns into vector code, whatever the width.

use std::cell::RefCell;

use super::{Grid, LifeRule, Plane, plane::clear_spare_bits, simd::Vectors};

const BLOCK_WORDS: usize = 1024;
const MIN_BLOCK_ROWS: usize = 8;

thread_local! {
    static SUMS: RefCell<Sums> = RefCell::default();
}

/// Writes the generation after `now` into `next`.
pub(crate) fn step(vectors: Vectors, grid: Grid, rule: LifeRule, now: &Plane, next: &mut Plane) {
    next.rewrite_unchecked(|top, band| {
        SUMS.with_borrow_mut(|sums| {
            vectors.run(
                #[inline(always)]
                || match rule {
                    LifeRule::LIFE => step_band(grid, Conway, now, top, band, sums),
                    _ => step_band(grid, Polynomial::new(rule), now, top, band, sums),
                },
            );
        });
    });
}

#[inline(always)]
fn step_band(
    grid: Grid,
    gates: impl Gates,
    now: &Plane,
    top: usize,
    band: &mut [u64],
    sums: &mut Sums,
) {
    let stride = now.stride();
    let rows = (BLOCK_WORDS / stride).max(MIN_BLOCK_ROWS).min(now.height());
    sums.reserve((rows + 2) * stride);
    for (number, block) in band.chunks_mut(rows * stride).enumerate() {
        let first = top + number * rows;
        let last = first + block.len() / stride - 1;
        let cells = &now.words()[first * stride..][..block.len()];
        sums.of_row(0, grid, now, grid.row(first, -1));
        sums.of_rows(stride, grid, cells, stride);
        sums.of_row(stride + cells.len(), grid, now, grid.row(last, 1));
        sums.apply(gates, cells, stride, block);
        clear_spare_bits(block, now.width(), stride);
    }
}

/// For each cell of a block and of the rows above and below it, how many of three are alive.
#[derive(Default)]
struct Sums {
    ones: Vec<u64>,
    twos: Vec<u64>,
}

impl Sums {
    fn reserve(&mut self, words: usize) {
        if self.ones.len() < words {
            self.ones.resize(words, 0);
            self.twos.resize(words, 0);
        }
    }

    /// Sums one row, or writes zeros for the row behind a wall.
    #[inline(always)]
    fn of_row(&mut self, at: usize, grid: Grid, plane: &Plane, y: Option<usize>) {
        match y {
            Some(y) => self.of_rows(at, grid, plane.row(y), plane.stride()),
            None => {
                self.ones[at..][..plane.stride()].fill(0);
                self.twos[at..][..plane.stride()].fill(0);
            }
        }
    }

    #[inline(always)]
    fn of_rows(&mut self, at: usize, grid: Grid, cells: &[u64], stride: usize) {
        let ones = &mut self.ones[at..][..cells.len()];
        let twos = &mut self.twos[at..][..cells.len()];
        sum_across(cells, ones, twos);
        if grid.wraps() {
            add_far_sides(cells, grid.size.width(), stride, ones, twos);
        }
    }

    #[inline(always)]
    fn apply(&self, gates: impl Gates, cells: &[u64], stride: usize, next: &mut [u64]) {
        let length = next.len();
        let cells = &cells[..length];
        let ones = [0, 1, 2].map(|row| &self.ones[row * stride..][..length]);
        let twos = [0, 1, 2].map(|row| &self.twos[row * stride..][..length]);
        for i in 0..length {
            let (one, carry) = full_add(ones[0][i], ones[1][i], ones[2][i]);
            let (two, four) = full_add(twos[0][i], twos[1][i], twos[2][i]);
            next[i] = gates.next(cells[i], one, [two, carry], four);
        }
    }
}

#[inline(always)]
pub(super) fn full_add(a: u64, b: u64, c: u64) -> (u64, u64) {
    (a ^ b ^ c, a & b | (a ^ b) & c)
}

#[inline(always)]
fn sum_across(cells: &[u64], ones: &mut [u64], twos: &mut [u64]) {
    let sum = |before: u64, word: u64, after: u64| {
        full_add(word << 1 | before >> 63, word, word >> 1 | after << 63)
    };
    let last = cells.len() - 1;
    if last == 0 {
        (ones[0], twos[0]) = sum(0, cells[0], 0);
        return;
    }
    (ones[0], twos[0]) = sum(0, cells[0], cells[1]);
    (ones[last], twos[last]) = sum(cells[last - 1], cells[last], 0);
    let (before, words, after) = (&cells[..last - 1], &cells[1..last], &cells[2..]);
    let (ones, twos) = (&mut ones[1..last], &mut twos[1..last]);
    for i in 0..last - 1 {
        (ones[i], twos[i]) = sum(before[i], words[i], after[i]);
    }
}

/// On a torus, adds each row's last cell to its first cell's sum, and the reverse.
#[inline(always)]
fn add_far_sides(cells: &[u64], width: usize, stride: usize, ones: &mut [u64], twos: &mut [u64]) {
    let (end_word, end_bit) = ((width - 1) / 64, (width - 1) % 64);
    let mut start = 0;
    while start < cells.len() {
        let end = start + end_word;
        for (word, extra) in
            [(start, cells[end] >> end_bit & 1), (end, (cells[start] & 1) << end_bit)]
        {
            twos[word] |= ones[word] & extra;
            ones[word] ^= extra;
        }
        start += stride;
    }
}

/// A rule as logic gates.
trait Gates: Copy {
    /// The next state of 64 cells. The live cells of each 3×3 square, its centre included, number
    /// `one + 2 * (twos[0] + twos[1]) + 4 * four`.
    fn next(self, alive: u64, one: u64, twos: [u64; 2], four: u64) -> u64;
}

/// B3/S23: the square holds three, or four with a live centre.
#[derive(Clone, Copy)]
struct Conway;

impl Gates for Conway {
    #[inline(always)]
    fn next(self, alive: u64, one: u64, [a, b]: [u64; 2], four: u64) -> u64 {
        let (two, four) = (a ^ b, a & b ^ four);
        (two ^ four) & (one ^ four) & (one | alive)
    }
}

/// Any rule, as a polynomial over GF(2) in the bits of the square's total: two gates a term and
/// no branches. The first set of terms is the fate of a bare cell, and the second is how the fate
/// of a live one differs.
#[derive(Clone, Copy)]
struct Polynomial([[u64; 10]; 2]);

impl Polynomial {
    fn new(rule: LifeRule) -> Self {
        let bare = |total: usize| rule.lives(false, total);
        let differs = |total: usize| bare(total) != (total > 0 && rule.lives(true, total - 1));
        Self([Self::terms(bare), Self::terms(differs)])
    }

    /// The Möbius transform, which turns a truth table into coefficients.
    fn terms(table: impl Fn(usize) -> bool) -> [u64; 10] {
        let mut terms = (0..10).fold(0u64, |bits, total| bits | u64::from(table(total)) << total);
        for (shift, lower) in [(1, 0x5555), (2, 0x3333), (4, 0x0f0f), (8, 0x00ff)] {
            terms ^= (terms & lower) << shift;
        }
        std::array::from_fn(|term| (terms >> term & 1).wrapping_neg())
    }
}

impl Gates for Polynomial {
    #[inline(always)]
    fn next(self, alive: u64, one: u64, [a, b]: [u64; 2], four: u64) -> u64 {
        let (two, eight, four) = (a ^ b, a & b & four, a & b ^ four);
        let value = |t: &[u64; 10]| {
            let pair = |i: usize| t[i] ^ one & t[i + 1];
            pair(0) ^ two & pair(2) ^ four & (pair(4) ^ two & pair(6)) ^ eight & pair(8)
        };
        value(&self.0[0]) ^ alive & value(&self.0[1])
    }
}
