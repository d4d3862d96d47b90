//! The Life kernel: one generation of any rule, 64 cells to a word and several words to a vector.
//!
//! It goes down a strip of the grid that is one vector wide. Each row is read once and summed
//! across, and its sums stay in registers for the two rows that follow.

use std::ops::Range;

use fearless_simd::{Simd, dispatch, prelude::*, u64x2, u64x4, u64x8};

use super::{
    Grid, LifeRule, Plane,
    gates::{Conway, Gates, Neighbours, Polynomial, full_add},
    lanes::Lanes,
    simd,
};

/// Strips are this long, so that what one has read is still in the cache for the next.
const STRIP_ROWS: usize = 48;

/// A larger plane comes from memory, and not from the cache.
const CACHED_WORDS: usize = 1 << 19;

/// Writes the generation after `now` into `next`.
pub(crate) fn step(grid: Grid, rule: LifeRule, now: &Plane, next: &mut Plane) {
    next.rewrite_unchecked(|top, band| match rule {
        LifeRule::LIFE => Kernel { grid, now, gates: &Conway }.band(top, band),
        _ => Kernel { grid, now, gates: &Polynomial::new(rule) }.band(top, band),
    });
}

pub(super) struct Kernel<'a, G> {
    pub grid: Grid,
    pub now: &'a Plane,
    pub gates: &'a G,
}

impl<G: Gates> Kernel<'_, G> {
    /// Writes the next generation of one word in each of some rows.
    #[inline(always)]
    pub fn column(&self, column: usize, rows: Range<usize>, next: &mut [u64]) {
        self.step_strip(0, &AnyStrip::new(self.grid, column, 0), rows, next, 1);
    }

    /// Writes the next generation of whole rows, from `top` on.
    fn band(&self, top: usize, next: &mut [u64]) {
        dispatch!(simd::level(), simd => self.band_in_widest(simd, top, next));
    }

    #[inline(always)]
    fn band_in_widest<S: Simd>(&self, simd: S, top: usize, next: &mut [u64]) {
        match self.now.width().div_ceil(64) {
            8.. if const { S::u64s::LEN >= 8 } => self.band_in(u64x8::splat(simd, 0), top, next),
            4.. if const { S::u64s::LEN >= 4 } => self.band_in(u64x4::splat(simd, 0), top, next),
            2.. => self.band_in(u64x2::splat(simd, 0), top, next),
            _ => self.band_in(0, top, next),
        }
    }

    #[inline(always)]
    fn band_in<L: Lanes>(&self, zero: L, top: usize, next: &mut [u64]) {
        let (stride, last) = (self.now.stride(), self.now.width().div_ceil(64) - L::WORDS);
        for (block, top) in next.chunks_mut(STRIP_ROWS * stride).zip((top..).step_by(STRIP_ROWS)) {
            let rows = top..top + block.len() / stride;
            if self.now.words().len() > CACHED_WORDS {
                prefetch(&self.now.words()[top * stride..][..block.len()]);
                prefetch(block);
            }
            // The last strip may overlap the one before it.
            for column in (0..last).step_by(L::WORDS).chain([last]) {
                let (rows, next) = (rows.clone(), &mut block[column..]);
                if 0 < column && column < last {
                    self.step_strip(zero, &InnerStrip { column, zero }, rows, next, stride);
                } else {
                    let strip = AnyStrip::new(self.grid, column, zero);
                    self.step_strip(zero, &strip, rows, next, stride);
                }
            }
        }
    }

    /// The rows of `next` are `stride` words apart.
    #[inline(always)]
    fn step_strip<L: Lanes>(
        &self,
        zero: L,
        strip: &impl Strip<L>,
        rows: Range<usize>,
        next: &mut [u64],
        stride: usize,
    ) {
        let (words, length) = (self.now.words(), self.now.stride());
        let mut above = self.sums(zero, strip, self.grid.row(rows.start, -1));
        let mut level = self.sums(zero, strip, Some(rows.start));
        let (mut unread, mut next) = (&words[(rows.start + 1) * length..rows.end * length], next);
        while let Some((row, rest)) = unread.split_at_checked(length) {
            let (below, (written, unwritten)) =
                (Sums::of(strip.read(row)), next.split_at_mut(stride));
            strip.trim(level.next(self.gates, above, below)).store(written);
            (above, level, unread, next) = (level, below, rest, unwritten);
        }
        let below = self.sums(zero, strip, self.grid.row(rows.end - 1, 1));
        strip.trim(level.next(self.gates, above, below)).store(next);
    }

    /// There is no row `y` behind a wall.
    #[inline(always)]
    fn sums<L: Lanes>(&self, zero: L, strip: &impl Strip<L>, y: Option<usize>) -> Sums<L> {
        match y {
            Some(y) => Sums::of(strip.read(self.now.row(y))),
            None => Sums::of([zero; 3]),
        }
    }
}

/// Brings words into the cache in their order, which memory serves far sooner than strips.
fn prefetch(words: &[u64]) {
    std::hint::black_box(words.iter().step_by(8).fold(0, |all, word| all | word));
}

/// Some cells of a row, and as two binary digits how many are alive: of the two beside each, and of
/// all three.
#[derive(Clone, Copy)]
struct Sums<L> {
    cells: L,
    sides: (L, L),
    all: (L, L),
}

impl<L: Lanes> Sums<L> {
    #[inline(always)]
    fn of([left, cells, right]: [L; 3]) -> Self {
        Self { cells, sides: (left ^ right, left & right), all: full_add(left, right, cells) }
    }

    /// The next generation of these cells.
    #[inline(always)]
    fn next(self, gates: &impl Gates, above: Self, below: Self) -> L {
        let (one, carry) = full_add(above.all.0, below.all.0, self.sides.0);
        let twos = [above.all.1, below.all.1, self.sides.1, carry];
        gates.next(self.cells, Neighbours { one, twos })
    }
}

trait Strip<L> {
    /// What is to the left of each of its cells in a row, the cells, and what is to their right.
    fn read(&self, row: &[u64]) -> [L; 3];
    /// Clears what lies beyond the grid.
    fn trim(&self, cells: L) -> L;
}

/// One that touches neither side of the grid.
struct InnerStrip<L> {
    column: usize,
    zero: L,
}

impl<L: Lanes> Strip<L> for InnerStrip<L> {
    #[inline(always)]
    fn read(&self, row: &[u64]) -> [L; 3] {
        let (words, zero) = (&row[self.column - 1..][..L::WORDS + 2], self.zero);
        let cells = zero.load(&words[1..]);
        let (before, after) =
            (cells.prepend(zero.repeat(words[0])), cells.append(words[L::WORDS + 1]));
        [cells << 1 | before >> 63, cells, cells >> 1 | after << 63]
    }

    #[inline(always)]
    fn trim(&self, cells: L) -> L {
        cells
    }
}

/// One that may end at a wall, or go on at the far side.
struct AnyStrip<L> {
    column: usize,
    /// The word that holds the cell before its first, and the shift that makes that the top bit.
    before: (usize, u32),
    /// The word that begins with the cell after its last, and the place of that last cell.
    after: (usize, u32),
    /// Its last cell, unless that is beside a wall.
    seam: L,
    inside: L,
}

impl<L: Lanes> AnyStrip<L> {
    #[inline(always)]
    fn new(grid: Grid, column: usize, zero: L) -> Self {
        let width = grid.size.width();
        let (last_word, last_bit) = ((width - 1) / 64, (width as u32 - 1) % 64);
        let before = match column {
            0 if grid.wraps() => (last_word, 63 - last_bit),
            // A row's very last bit is always spare.
            0 => (Plane::stride_for(width) - 1, 0),
            _ => (column - 1, 0),
        };
        let is_last = column + L::WORDS > last_word;
        let after = if is_last { (0, last_bit) } else { (column + L::WORDS, 63) };
        let seam = zero.append(u64::from(grid.wraps() || !is_last) << after.1);
        Self { column, before, after, seam, inside: zero.repeat(!0).append(!0 >> (63 - after.1)) }
    }
}

impl<L: Lanes> Strip<L> for AnyStrip<L> {
    #[inline(always)]
    fn read(&self, row: &[u64]) -> [L; 3] {
        let cells = self.seam.load(&row[self.column..]);
        let before = cells.prepend(cells.repeat(row[self.before.0]) << self.before.1);
        let after = cells.repeat(row[self.after.0]) << self.after.1 & self.seam;
        [cells << 1 | before >> 63, cells, cells >> 1 | cells.append(0) << 63 | after]
    }

    #[inline(always)]
    fn trim(&self, cells: L) -> L {
        cells & self.inside
    }
}
