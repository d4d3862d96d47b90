//! Some of a herd's rows.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use crate::grid::{pack, parallel, set_bits, simd::Vectors};

/// A bit for each row. Life and death are too random for a branch to be predicted, so rules first
/// select the animals that they apply to, and then visit only those.
#[derive(Debug, Clone, Default)]
pub(in crate::sim) struct Selection(SmallVec<[u64; 8]>);

impl Selection {
    pub fn none(rows: usize) -> Self {
        Self(smallvec![0; rows.div_ceil(64)])
    }

    /// The rows of a column whose value passes a test.
    #[inline]
    pub fn of<T: Sync>(column: &[T], test: impl Fn(&T) -> bool + Sync + Copy) -> Self {
        let mut selection = Self::none(column.len());
        parallel::for_pieces_of(column.len(), &mut selection.0, 1, move |first, words| {
            Vectors::detect().run(
                #[inline(always)]
                move || {
                    for (word, items) in words.iter_mut().zip(column[64 * first..].chunks(64)) {
                        *word = pack(items, test);
                    }
                },
            );
        });
        selection
    }

    pub fn all(rows: usize) -> Self {
        let mut words = SmallVec::from_elem(!0, rows / 64);
        words.extend((!rows.is_multiple_of(64)).then(|| (1 << (rows % 64)) - 1));
        Self(words)
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    #[inline]
    pub fn set(&mut self, row: usize, is_selected: bool) {
        let (word, bit) = (&mut self.0[row / 64], row % 64);
        *word = *word & !(1 << bit) | u64::from(is_selected) << bit;
    }

    pub fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(ours, theirs)| *ours |= theirs);
    }

    pub fn intersect(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(ours, theirs)| *ours &= theirs);
    }

    pub fn remove(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(ours, theirs)| *ours &= !theirs);
    }

    /// Only those that pass a test.
    #[inline]
    pub fn filter(mut self, test: impl Fn(usize) -> bool + Sync + Copy) -> Self {
        parallel::for_pieces_of(64 * self.0.len(), &mut self.0, 1, move |first, words| {
            for (word, start) in words.iter_mut().zip((64 * first..).step_by(64)) {
                *word = set_bits(*word).map(|bit| u64::from(test(start + bit)) << bit).sum();
            }
        });
        self
    }

    /// Changes every item of a column, given whether its row is selected.
    #[inline]
    pub fn update<T: Send>(&self, column: &mut [T], change: impl Fn(&mut T, bool) + Sync + Copy) {
        parallel::for_pieces(column, 64, move |first, piece| {
            Vectors::detect().run(
                #[inline(always)]
                move || {
                    for (items, &word) in piece.chunks_mut(64).zip(&self.0[first..]) {
                        let items = items.iter_mut().enumerate();
                        items.for_each(|(bit, item)| change(item, word >> bit & 1 == 1));
                    }
                },
            );
        });
    }

    /// In rising order.
    #[inline]
    pub fn rows(&self) -> impl Iterator<Item = usize> + Clone {
        let words = self.0.iter().enumerate();
        words.flat_map(|(place, &word)| set_bits(word).map(move |bit| 64 * place + bit))
    }

    /// An item for each row, in rising order.
    #[inline]
    pub fn map<T>(&self, make: impl Fn(usize) -> T) -> Vec<T> {
        let rows = self.list(0..64 * self.0.len(), true, 0, self.len());
        rows.into_iter().map(|row| make(row as usize)).collect()
    }

    /// The rows of a range that are selected, or that are not, as a word for each 64.
    #[inline]
    fn words(&self, range: Range<usize>, is_selected: bool) -> impl Iterator<Item = (usize, u64)> {
        (range.start / 64..range.end.div_ceil(64)).map(move |place| {
            let (first, word) = (64 * place, self.0.get(place).copied().unwrap_or(0));
            let below = range.start.saturating_sub(first);
            let above = (first + 64).saturating_sub(range.end);
            (first, (if is_selected { word } else { !word }) & !0 << below & !0 >> above)
        })
    }

    pub(super) fn count_in(&self, range: Range<usize>) -> usize {
        self.words(range, true).map(|(_, word)| word.count_ones() as usize).sum()
    }

    /// The row of a range that is not selected, and has `skipped` such rows before it; or its end.
    pub(super) fn nth_left_out(&self, range: Range<usize>, mut skipped: usize) -> usize {
        for (first, word) in self.words(range.clone(), false) {
            match skipped.checked_sub(word.count_ones() as usize) {
                Some(left) => skipped = left,
                None => return first + set_bits(word).nth(skipped).unwrap_or(0),
            }
        }
        range.end
    }

    /// The `count` rows of a range that are selected, or that are not, numbered from `origin`.
    #[inline]
    pub(super) fn list(
        &self,
        range: Range<usize>,
        is_selected: bool,
        origin: usize,
        count: usize,
    ) -> Vec<u32> {
        let mut rows = Vec::with_capacity(count);
        for (first, mut word) in self.words(range, is_selected) {
            let first = (first as u32).wrapping_sub(origin as u32);
            rows.extend((0..word.count_ones()).map(|_| {
                let bit = word.trailing_zeros();
                word &= word.wrapping_sub(1);
                first.wrapping_add(bit)
            }));
        }
        rows
    }
}
