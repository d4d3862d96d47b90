//! Columns of numbers in blocks of a fixed size, so that a loop over them is all vector code.

/// Two of the widest vectors.
pub(super) const LANES: usize = 16;

pub(super) type Block = [f64; LANES];

/// The last block may be filled up with any numbers.
pub(super) enum Column<'a> {
    /// A layer's numbers where they lie, or one block of a constant, which serves for all rows.
    Shared(&'a [Block]),
    Own(&'a mut [Block]),
}

impl Column<'_> {
    #[inline(always)]
    pub fn blocks(&self) -> &[Block] {
        match self {
            Self::Shared(blocks) => blocks,
            Self::Own(blocks) => blocks,
        }
    }

    #[inline]
    pub fn at(&self, row: usize) -> f64 {
        nth(self.blocks(), row / LANES)[row % LANES]
    }
}

#[inline(always)]
fn nth(blocks: &[Block], place: usize) -> &Block {
    &blocks[place.min(blocks.len() - 1)]
}

/// Room for blocks, each at the start of a line of the cache. A vector that lies across two lines takes
/// twice as long to load. A few need no allocation.
#[derive(Default)]
#[repr(C, align(64))]
pub(crate) struct Room([Block; 16], Vec<f64>);

impl Room {
    pub(super) fn for_blocks(&mut self, count: usize) -> &mut [Block] {
        const LINE: usize = 64 / size_of::<f64>();
        self.0.get_mut(..count).unwrap_or_else(|| {
            self.1.resize(count * LANES + LINE, 0.0);
            let skipped = self.1.as_ptr().align_offset(64).min(LINE);
            &mut self.1[skipped..].as_chunks_mut().0[..count]
        })
    }
}

/// The arguments of a call for so many `rows`, and the room for its results.
pub(super) struct Arguments<'a> {
    pub columns: &'a [Column<'a>],
    pub results: &'a mut [Block],
    pub rows: usize,
}

impl Arguments<'_> {
    #[inline(always)]
    pub fn unary(&mut self, function: impl Fn(f64) -> f64) {
        let a = self.columns[0].blocks();
        for (place, results) in self.results.iter_mut().enumerate() {
            let a = *nth(a, place);
            for lane in 0..LANES {
                results[lane] = function(a[lane]);
            }
        }
    }

    #[inline(always)]
    pub fn binary(&mut self, function: impl Fn(f64, f64) -> f64) {
        let (a, b) = (self.columns[0].blocks(), self.columns[1].blocks());
        for (place, results) in self.results.iter_mut().enumerate() {
            let (a, b) = (*nth(a, place), *nth(b, place));
            for lane in 0..LANES {
                results[lane] = function(a[lane], b[lane]);
            }
        }
    }

    #[inline(always)]
    pub fn ternary(&mut self, function: impl Fn(f64, f64, f64) -> f64) {
        let (a, b, c) =
            (self.columns[0].blocks(), self.columns[1].blocks(), self.columns[2].blocks());
        for (place, results) in self.results.iter_mut().enumerate() {
            let (a, b, c) = (*nth(a, place), *nth(b, place), *nth(c, place));
            for lane in 0..LANES {
                results[lane] = function(a[lane], b[lane], c[lane]);
            }
        }
    }

    /// For what has no vector code. `function` gets the row, and its first and last argument.
    #[inline]
    pub fn one_by_one(&mut self, mut function: impl FnMut(usize, f64, f64) -> f64) {
        let (first, last) = (&self.columns[0], &self.columns[self.columns.len() - 1]);
        for (row, result) in self.results.as_flattened_mut()[..self.rows].iter_mut().enumerate() {
            *result = function(row, first.at(row), last.at(row));
        }
    }
}
