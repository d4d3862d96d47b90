//! Some of a herd's rows.

use std::ops::{DerefMut, Range};

use smallvec::SmallVec;

use super::components::Position;
use crate::grid::{Cell, Plane, count_ones, pack, parallel, set_bits, simd};

/// Rows that are listed at a time, so that the list stays in the cache.
pub(super) const PIECE: usize = 1 << 14;

/// Words that a selection holds without allocating.
const INLINE: usize = 8;

/// Room for a list of rows. A short one needs no allocation.
pub(super) struct Room([u32; 128], Vec<u32>);

impl Room {
    #[inline]
    pub fn new() -> Self {
        Self([0; _], Vec::new())
    }

    #[inline]
    fn for_rows(&mut self, count: usize) -> &mut [u32] {
        self.0.get_mut(..count).unwrap_or_else(|| {
            self.1.resize(count, 0);
            &mut self.1
        })
    }
}

/// A bit for each row. Life and death are too random for a branch to be predicted, so rules first
/// select the animals that they apply to, and then visit only those.
#[derive(Debug, Clone, Default)]
pub(in crate::sim) struct Selection(SmallVec<[u64; INLINE]>);

impl Selection {
    #[inline]
    pub fn none(rows: usize) -> Self {
        match rows.div_ceil(64) {
            words @ ..=INLINE => Self(SmallVec::from_buf_and_len([0; INLINE], words)),
            words => Self(SmallVec::from_vec(vec![0; words])),
        }
    }

    /// The rows of a column whose value passes a test.
    #[inline]
    pub fn of<T: Sync>(column: &[T], test: impl Fn(&T) -> bool + Sync + Copy) -> Self {
        Self::by_words(
            column,
            #[inline(always)]
            move |_, items| pack(items, test),
        )
    }

    /// The same, with the item at the same place of another column.
    #[inline]
    pub fn of_pairs<T: Sync, U: Sync>(
        column: &[T],
        others: &[U],
        test: impl Fn(&T, &U) -> bool + Sync + Copy,
    ) -> Self {
        Self::by_words(
            column,
            #[inline(always)]
            move |first, items| {
                pack(items.iter().zip(&others[first..][..items.len()]), |(a, b)| test(a, b))
            },
        )
    }

    /// The animals that stand on any of `cells`.
    pub fn standing_on(cells: &Plane, positions: &[Position]) -> Self {
        Self::on(cells, positions, |position| position.0)
    }

    /// The cell of each, in the order of the rows.
    pub fn cells(&self, positions: &[Position]) -> Vec<Cell> {
        self.map(move |row| positions[row].0)
    }

    /// The rows of a column whose cell is set.
    #[inline]
    pub fn on<T: Sync>(
        cells: &Plane,
        column: &[T],
        cell: impl Fn(&T) -> Cell + Sync + Copy,
    ) -> Self {
        Self::by_words(
            column,
            #[inline(always)]
            move |_, items| cells.get_each(items, cell),
        )
    }

    /// `word_of` gets up to 64 items, after the row of the first.
    #[inline]
    fn by_words<T: Sync>(column: &[T], word_of: impl Fn(usize, &[T]) -> u64 + Sync + Copy) -> Self {
        let mut selection = Self::none(column.len());
        parallel::for_pieces_of(column.len(), &mut selection.0, 1, move |first, words| {
            simd::vectorised(
                #[inline(always)]
                move || {
                    let (whole, rest) = column[64 * first..].as_chunks::<64>();
                    for (place, (word, items)) in words.iter_mut().zip(whole).enumerate() {
                        *word = word_of(64 * (first + place), items);
                    }
                    if let Some(last) = words.get_mut(whole.len()) {
                        *last = word_of(column.len() - rest.len(), rest);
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
        count_ones(&self.0)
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
            simd::vectorised(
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

    /// Counts the ticks for which a need has gone unmet: 0 for these rows, and one more for the others.
    #[inline]
    pub fn count_ticks_without<T: DerefMut<Target = u32> + Send>(&self, column: &mut [T]) {
        self.update(column, |ticks, is_met| {
            **ticks = std::hint::select_unpredictable(is_met, 0, ticks.saturating_add(1));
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
    pub fn map<T: Default + Clone + Send>(
        &self,
        make: impl Fn(usize) -> T + Sync + Copy,
    ) -> Vec<T> {
        if 64 * self.0.len() <= PIECE {
            let room = &mut Room::new();
            let rows = self.list(0..64 * self.0.len(), true, 0, room);
            return rows.iter().map(|&row| make(row as usize)).collect();
        }
        let mut items = vec![T::default(); self.len()];
        self.map_into(0..64 * self.0.len(), &mut items, make);
        items
    }

    fn map_into<T: Send>(
        &self,
        rows: Range<usize>,
        items: &mut [T],
        make: impl Fn(usize) -> T + Sync + Copy,
    ) {
        if rows.len() <= PIECE {
            let room = &mut Room::new();
            let rows = self.list(rows, true, 0, room);
            return items.iter_mut().zip(rows).for_each(|(item, &row)| *item = make(row as usize));
        }
        let middle = rows.start + (rows.len() / 2).next_multiple_of(PIECE);
        let (upper, lower) = items.split_at_mut(self.count_in(rows.start..middle));
        parallel::both(
            rows.len(),
            || self.map_into(rows.start..middle, upper, make),
            || self.map_into(middle..rows.end, lower, make),
        );
    }

    /// The rows of a range that are selected, or that are not, as a word for each 64.
    #[inline]
    fn words(
        &self,
        range: Range<usize>,
        is_selected: bool,
    ) -> impl Iterator<Item = (usize, u64)> + Clone {
        (range.start / 64..range.end.div_ceil(64)).map(move |place| {
            let (first, word) = (64 * place, self.0.get(place).copied().unwrap_or(0));
            let below = range.start.saturating_sub(first);
            let above = (first + 64).saturating_sub(range.end);
            (first, (if is_selected { word } else { !word }) & !0 << below & !0 >> above)
        })
    }

    pub(super) fn count_in(&self, range: Range<usize>) -> usize {
        simd::vectorised(
            #[inline(always)]
            || count(self.words(range, true)),
        )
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

    /// The rows of a range that are selected, or that are not, numbered from `origin`.
    pub(super) fn list<'a>(
        &self,
        range: Range<usize>,
        is_selected: bool,
        origin: usize,
        room: &'a mut Room,
    ) -> &'a [u32] {
        simd::vectorised(
            #[inline(always)]
            || {
                let words = self.words(range.clone(), is_selected);
                let (count, mut done) = (count(words.clone()), 0);
                let (rows, are_few) = (room.for_rows(count + 8), 16 * count < range.len());
                for (first, word) in words {
                    let first = (first as u32).wrapping_sub(origin as u32);
                    done += match are_few {
                        true => list_by_bits(first, word, &mut rows[done..]),
                        false => list_by_bytes(first, word, &mut rows[done..]),
                    };
                }
                &rows[..count]
            },
        )
    }
}

/// A plain loop, since `sum` is not inlined, and would then count without the instruction for it.
#[inline(always)]
fn count(words: impl Iterator<Item = (usize, u64)>) -> usize {
    let mut count = 0;
    for (_, word) in words {
        count += word.count_ones() as usize;
    }
    count
}

#[inline(always)]
fn list_by_bits(first: u32, word: u64, rows: &mut [u32]) -> usize {
    for (bit, row) in set_bits(word).zip(rows) {
        *row = first.wrapping_add(bit as u32);
    }
    word.count_ones() as usize
}

/// Eight rows are written for each byte, and the next byte overwrites the spare.
#[inline(always)]
fn list_by_bytes(first: u32, word: u64, rows: &mut [u32]) -> usize {
    let mut done = 0;
    for (byte, offset) in word.to_le_bytes().into_iter().zip((0..).step_by(8)) {
        for (row, bit) in rows[done..][..8].iter_mut().zip(BITS_OF[usize::from(byte)]) {
            *row = first.wrapping_add(offset + bit);
        }
        done += byte.count_ones() as usize;
    }
    done
}

/// The places of the bits that are set in each byte.
static BITS_OF: [[u32; 8]; 256] = {
    let (mut all, mut byte) = ([[0; 8]; 256], 1usize);
    while byte < 256 {
        let [a, b, c, d, e, f, g, _] = all[byte & (byte - 1)];
        all[byte] = [byte.trailing_zeros(), a, b, c, d, e, f, g];
        byte += 1;
    }
    all
};
