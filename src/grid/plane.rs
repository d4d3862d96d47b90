//! One bit for each cell.

use std::ops::Range;

use super::{
    Cell, Size, bands,
    bits::{count_ones, masks, set_bits},
    parallel, simd,
};

/// A rectangle of bits, 64 cells to a word, with column 0 in the lowest bit.
///
/// Every row ends in at least one spare bit, which is always 0. Many rows can therefore be shifted
/// at once without one row's cells leaking into the next.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Plane {
    width: usize,
    height: usize,
    stride: usize,
    words: Vec<u64>,
}

impl Plane {
    pub(crate) fn new(size: Size) -> Self {
        Self::blank(size.width(), size.height())
    }

    /// A plane that may be smaller than any grid, as a pattern may.
    pub(crate) fn blank(width: usize, height: usize) -> Self {
        let stride = Self::stride_for(width);
        Self { width, height, stride, words: vec![0; stride * height] }
    }

    pub(super) fn stride_for(width: usize) -> usize {
        width / 64 + 1
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    pub(crate) fn covers(&self, size: Size) -> bool {
        (self.width, self.height) == (size.width(), size.height())
    }

    /// Words in a row.
    pub(crate) fn stride(&self) -> usize {
        self.stride
    }

    pub(crate) fn words(&self) -> &[u64] {
        &self.words
    }

    /// The caller must leave the spare bits 0.
    pub(super) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    #[inline]
    pub(crate) fn row(&self, y: usize) -> &[u64] {
        &self.words[y * self.stride..][..self.stride]
    }

    /// The caller must leave the spare bits 0.
    pub(crate) fn row_mut(&mut self, y: usize) -> &mut [u64] {
        &mut self.words[y * self.stride..][..self.stride]
    }

    /// Whether a cell is set. It must be on the grid.
    #[inline]
    pub fn get(&self, cell: Cell) -> bool {
        self.words[word_of(cell, self.stride)] >> (cell.x % 64) & 1 == 1
    }

    #[inline]
    pub(crate) fn set(&mut self, cell: Cell, value: bool) {
        let (word, bit) = (word_of(cell, self.stride), cell.x % 64);
        self.words[word] = self.words[word] & !(1 << bit) | u64::from(value) << bit;
    }

    /// Sets a cell if `wanted`, and says whether it was set before.
    #[inline]
    pub(crate) fn mark(&mut self, cell: Cell, wanted: bool) -> bool {
        let (word, bit) = (word_of(cell, self.stride), cell.x % 64);
        let before = self.words[word];
        self.words[word] = before | u64::from(wanted) << bit;
        before >> bit & 1 == 1
    }

    /// Sets or clears cells, and says how many that changed.
    pub(crate) fn set_each(&mut self, cells: &[Cell], value: bool) -> usize {
        let stride = self.stride;
        bands::share(
            cells.len(),
            [&mut self.words],
            stride,
            #[inline(always)]
            move |band, [words]| {
                let mut changed = 0;
                band.visit(cells, Cell::clone, |_, cell| {
                    let (word, bit) = (&mut words[word_of(cell, stride)], cell.x % 64);
                    let differs = (*word >> bit ^ u64::from(value)) & 1;
                    *word ^= differs << bit;
                    changed += differs as usize;
                });
                changed
            },
        )
    }

    /// A bit for each of up to 64 items, which says whether its cell is set.
    #[inline(always)]
    pub(crate) fn get_each<T>(&self, items: &[T], cell: impl Fn(&T) -> Cell) -> u64 {
        let (words, mut bits) = (&self.words[..], [0; 64]);
        // By itself, this part runs as vector code.
        for (bit, item) in bits.iter_mut().zip(items) {
            *bit = u32::from(cell(item).y) * (64 * self.stride as u32) + u32::from(cell(item).x);
        }
        let is_set = |&bit: &u32| words[bit as usize / 64] >> (bit % 64) & 1;
        bits[..items.len()].iter().rfold(0, |found, bit| 2 * found + is_set(bit))
    }

    /// Writes `number` over those of a list in cell order whose cells are set.
    pub(crate) fn overwrite(&self, numbers: &mut [f64], number: f64) {
        let width = self.width();
        self.cells().for_each(|it| numbers[usize::from(it.y) * width + usize::from(it.x)] = number);
    }

    /// The cells whose index passes a test.
    pub(crate) fn of(size: Size, test: &(dyn Fn(usize) -> bool + Sync)) -> Self {
        let mut cells = Self::new(size);
        cells.set_all();
        cells.retain(|index| test(index as usize));
        cells
    }

    pub(crate) fn clear(&mut self) {
        self.words.fill(0);
    }

    /// Whether no cell is set.
    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// How many cells are set.
    pub fn count(&self) -> usize {
        count_ones(&self.words)
    }

    /// The cells that are set, in reading order.
    #[inline]
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.words.chunks_exact(self.stride).enumerate().flat_map(|(y, row)| {
            row.iter().enumerate().flat_map(move |(column, &word)| {
                set_bits(word).map(move |bit| Cell::at(column * 64 + bit, y))
            })
        })
    }

    /// The same as [`Self::cells`], found sooner.
    pub(crate) fn to_list(&self) -> Vec<Cell> {
        let mut cells = vec![Cell::default(); self.count()];
        let (stride, bands, mut rest) =
            (self.stride, parallel::pieces(cells.len()), &mut cells[..]);
        if bands == 1 {
            list_band(&self.words, stride, 0, rest);
            return cells;
        }
        let rows = self.height.div_ceil(bands);
        parallel::all(self.words.chunks(rows * stride).enumerate().map(|(number, band)| {
            let cells = rest.split_off_mut(..count_ones(band)).unwrap_or_default();
            move || list_band(band, stride, number * rows, cells)
        }));
        cells
    }

    /// Whether anything is set in some columns of a row.
    #[inline]
    pub(crate) fn any_in(&self, y: usize, columns: Range<usize>) -> bool {
        let row = self.row(y);
        masks(columns).any(|(word, mask)| row[word] & mask != 0)
    }

    /// How many are set in some columns of a row.
    #[inline]
    pub(crate) fn count_in(&self, y: usize, columns: Range<usize>) -> u32 {
        let row = self.row(y);
        masks(columns).map(|(word, mask)| (row[word] & mask).count_ones()).sum()
    }

    /// Replaces each word by a function of it and of the same word of an equally large plane.
    #[inline]
    fn combine(&mut self, other: &Self, operation: impl Fn(u64, u64) -> u64) {
        for (word, &theirs) in self.words.iter_mut().zip(&other.words) {
            *word = operation(*word, theirs);
        }
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.combine(other, |ours, theirs| ours | theirs);
    }

    pub(crate) fn remove(&mut self, other: &Self) {
        self.combine(other, |ours, theirs| ours & !theirs);
    }

    pub(crate) fn intersect(&mut self, other: &Self) {
        self.combine(other, |ours, theirs| ours & theirs);
    }

    /// Clears those of `cells` that are not `spared`.
    pub(crate) fn remove_unless(&mut self, cells: &Self, spared: &Self) {
        let both = cells.words.iter().zip(&spared.words);
        for (word, (cells, spared)) in self.words.iter_mut().zip(both) {
            *word &= !cells | spared;
        }
    }

    /// Becomes the cells that are set in neither plane.
    pub(crate) fn set_all_but(&mut self, first: &Self, second: &Self) {
        self.rewrite(|top, words| {
            let start = top * first.stride;
            let both = first.words[start..].iter().zip(&second.words[start..]);
            for (word, (first, second)) in words.iter_mut().zip(both) {
                *word = !(first | second);
            }
        });
    }

    /// Sets a rectangle, both its corners included.
    pub(crate) fn fill(&mut self, top_left: Cell, bottom_right: Cell) {
        for y in top_left.y..=bottom_right.y {
            let (row, columns) =
                (self.row_mut(y.into()), top_left.x.into()..usize::from(bottom_right.x) + 1);
            masks(columns).for_each(|(word, mask)| row[word] |= mask);
        }
    }

    pub(crate) fn set_all(&mut self) {
        self.rewrite(|_, words| words.fill(!0));
    }

    /// Clears the cells whose number in reading order fails `keep`.
    pub(crate) fn retain(&mut self, keep: impl Fn(u64) -> bool + Sync) {
        let (width, stride) = (self.width, self.stride);
        self.rewrite(|top, words| {
            for (y, row) in (top..).zip(words.chunks_exact_mut(stride)) {
                for (first, word) in (y * width..).step_by(64).zip(row) {
                    let kept = |bit| u64::from(keep((first + bit) as u64)) << bit;
                    *word = set_bits(*word).map(kept).sum();
                }
            }
        });
    }

    /// Has `job` write bands of rows, perhaps at once, given the first row's number and the
    /// band's words. What it leaves in the spare bits is cleared.
    #[inline]
    pub(super) fn rewrite(&mut self, job: impl Fn(usize, &mut [u64]) + Sync) {
        let (width, stride) = (self.width, self.stride);
        self.rewrite_unchecked(|top, words| {
            job(top, words);
            clear_spare_bits(words, width, stride);
        });
    }

    /// As [`Self::rewrite`], for a `job` that leaves the spare bits 0.
    #[inline]
    pub(super) fn rewrite_unchecked(&mut self, job: impl Fn(usize, &mut [u64]) + Sync) {
        parallel::for_pieces(&mut self.words, self.stride, job);
    }

    /// The columns and rows that hold every set cell.
    pub(crate) fn bounds(&self) -> Option<(Range<usize>, Range<usize>)> {
        let used = |&y: &usize| self.row(y).iter().any(|&word| word != 0);
        let rows = (0..self.height).find(used)?..(0..self.height).rfind(used)? + 1;
        let mut shadow = vec![0; self.stride];
        for y in rows.clone() {
            shadow.iter_mut().zip(self.row(y)).for_each(|(all, word)| *all |= word);
        }
        let first = shadow.iter().position(|&word| word != 0)?;
        let last = shadow.iter().rposition(|&word| word != 0)?;
        let left = first * 64 + shadow[first].trailing_zeros() as usize;
        Some((left..(last + 1) * 64 - shadow[last].leading_zeros() as usize, rows))
    }

    /// Adds the cells of `other`, moved right and down. Every set cell must land on this plane.
    pub(crate) fn paste(&mut self, other: &Self, right: i64, down: i64) {
        let (words, bits) = (right.div_euclid(64), right.rem_euclid(64));
        for from in 0..other.height {
            for (column, &word) in other.row(from).iter().enumerate() {
                let moved = u128::from(word) << bits;
                for (next, part) in [(0, moved as u64), (1, (moved >> 64) as u64)] {
                    if part != 0 {
                        let row = self.row_mut((from as i64 + down) as usize);
                        row[(column as i64 + words + next) as usize] |= part;
                    }
                }
            }
        }
    }
}

#[inline(always)]
pub(super) fn word_of(cell: Cell, stride: usize) -> usize {
    usize::from(cell.y) * stride + usize::from(cell.x / 64)
}

/// `cells` must have room for exactly those of the band, which begins at the row `top`.
fn list_band(band: &[u64], stride: usize, top: usize, mut cells: &mut [Cell]) {
    simd::vectorised(
        #[inline(always)]
        || {
            for (y, row) in (top..).zip(band.chunks_exact(stride)) {
                for (left, mut word) in (0..).step_by(64).zip(row.iter().copied()) {
                    let count = word.count_ones() as usize;
                    for cell in cells.split_off_mut(..count).unwrap_or_default() {
                        *cell = Cell::at(left + word.trailing_zeros() as usize, y);
                        word &= word - 1;
                    }
                }
            }
        },
    );
}

#[inline(always)]
fn clear_spare_bits(rows: &mut [u64], width: usize, stride: usize) {
    let mut last = stride - 1;
    while let Some(word) = rows.get_mut(last) {
        *word &= (1 << (width % 64)) - 1;
        last += stride;
    }
}
