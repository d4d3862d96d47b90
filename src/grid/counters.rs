//! A whole number for each cell, counted 64 cells at a time.

use super::{Cell, Plane, Size};

/// Words that are taken through all digits together, so that the carries stay in the cache.
const BLOCK: usize = 256;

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

    #[inline]
    pub fn set(&mut self, cell: Cell, number: u32) {
        for (place, digit) in self.0.iter_mut().enumerate() {
            digit.set(cell, number >> place & 1 == 1);
        }
    }

    pub fn reset(&mut self, cells: &Plane) {
        self.0.iter_mut().for_each(|digit| digit.remove(cells));
    }

    pub fn reset_all_but(&mut self, cells: &Plane) {
        self.0.iter_mut().for_each(|digit| digit.intersect(cells));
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

    /// Writes into `found` the cells whose number is `least` or more, which must fit and not be 0.
    pub fn find_at_least(&self, least: u32, found: &mut Plane) {
        found.set_all();
        for (place, digit) in self.0.iter().enumerate() {
            if least >> place & 1 == 1 { found.intersect(digit) } else { found.add(digit) }
        }
    }
}
