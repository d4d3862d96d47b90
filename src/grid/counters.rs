//! A whole number for each cell, counted 64 cells at a time.

use super::{Cell, Plane, Size, pack, parallel, set_bits, simd};

/// Words that are taken through all digits together, so that the carries stay in the cache.
const BLOCK: usize = 128;

/// A plane for each binary digit, the lowest first. With no digits, every number is 0.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Counters(Vec<Plane>);

impl Counters {
    pub const MAX_DIGITS: usize = u32::BITS as usize;

    pub fn from_digits(digits: Vec<Plane>) -> Self {
        Self(digits)
    }

    pub fn digits(&self) -> &[Plane] {
        &self.0
    }

    /// Adds digits until numbers up to `highest` fit.
    pub fn make_room(&mut self, size: Size, highest: u32) {
        let digits = (u32::BITS - highest.leading_zeros()) as usize;
        self.0.resize_with(digits.max(self.0.len()), || Plane::new(size));
    }

    pub fn get(&self, cell: Cell) -> u32 {
        self.0.iter().rfold(0, |number, digit| number << 1 | u32::from(digit.get(cell)))
    }

    #[inline]
    pub fn set(&mut self, cell: Cell, number: u32) {
        for (place, digit) in self.0.iter_mut().enumerate() {
            digit.set(cell, number >> place & 1 == 1);
        }
    }

    /// Gives each of `cells`, which must be at 0, a number by its place in reading order.
    pub fn fill(&mut self, cells: &Plane, number: impl Fn(u64) -> u32) {
        let (width, stride) = (cells.width(), cells.stride());
        for (place, &word) in cells.words().iter().enumerate().filter(|it| *it.1 != 0) {
            let (first, mut numbers) = (place / stride * width + place % stride * 64, [0; 64]);
            set_bits(word).for_each(|bit| numbers[bit] = number((first + bit) as u64));
            for (shift, digit) in self.0.iter_mut().enumerate() {
                digit.words_mut()[place] |= pack(&numbers, |number| number >> shift & 1 == 1);
            }
        }
    }

    pub fn reset(&mut self, cells: &Plane) {
        self.0.iter_mut().for_each(|digit| digit.remove(cells));
    }

    /// Adds 1 on each of `cells`.
    pub fn increment(&mut self, cells: &Plane) {
        for (block, start) in cells.words().chunks(BLOCK).zip((0..).step_by(BLOCK)) {
            let carries = &mut [0; BLOCK][..block.len()];
            carries.copy_from_slice(block);
            for digit in &mut self.0 {
                for (word, carry) in digit.words_mut()[start..].iter_mut().zip(&mut *carries) {
                    (*word, *carry) = (*word ^ *carry, *word & *carry);
                }
            }
        }
    }

    /// Adds 1 on each of `cells` and resets the others. Those that have then reached `limit`, which
    /// must fit and not be 0, are reset too, and only they are left in `cells`.
    pub fn count_up_to(&mut self, limit: u32, cells: &mut Plane) {
        let mut digits: Vec<_> = self.0.iter_mut().map(Plane::words_mut).collect();
        count_up_to(limit, &mut digits, cells.words_mut());
    }
}

fn count_up_to(limit: u32, digits: &mut [&mut [u64]], cells: &mut [u64]) {
    let length = cells.len();
    if parallel::shares(length) > 1 {
        let halves = digits.iter_mut().map(|digit| digit.split_at_mut(length / 2));
        let (mut upper, mut lower): (Vec<_>, Vec<_>) = halves.unzip();
        let cells = cells.split_at_mut(length / 2);
        return parallel::both(
            length,
            || count_up_to(limit, &mut upper, cells.0),
            || count_up_to(limit, &mut lower, cells.1),
        );
    }
    simd::vectorised(
        #[inline(always)]
        || {
            for (block, start) in cells.chunks_mut(BLOCK).zip((0..).step_by(BLOCK)) {
                count_block_up_to(limit, digits, start, block);
            }
        },
    );
}

#[inline(always)]
fn count_block_up_to(limit: u32, digits: &mut [&mut [u64]], start: usize, cells: &mut [u64]) {
    let (mut carries, mut reached) = ([!0; BLOCK], [!0; BLOCK]);
    for (place, digit) in digits.iter_mut().enumerate() {
        let is_needed = limit >> place & 1 == 1;
        let words = digit[start..].iter_mut().zip(&*cells);
        for ((word, cells), (carry, reached)) in words.zip(carries.iter_mut().zip(&mut reached)) {
            (*word, *carry) = ((*word ^ *carry) & cells, *word & *carry);
            *reached = if is_needed { *reached & *word } else { *reached | *word };
        }
    }
    cells.iter_mut().zip(reached).for_each(|(cells, reached)| *cells = reached);
    for digit in digits {
        digit[start..].iter_mut().zip(&*cells).for_each(|(word, reached)| *word &= !reached);
    }
}
