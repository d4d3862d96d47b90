//! A plane that is marked afresh again and again.

use super::{Cell, Plane, Size, bands, parallel, plane::word_of};

/// Wiping a word that is known costs about as much as wiping this many in a row.
const WIPE_COST: usize = 32;

/// While its marks are few it remembers them, so that wiping it does not cost the whole grid.
#[derive(Debug)]
pub(crate) struct Marks {
    plane: Plane,
    /// Every cell that may be set, if that is known.
    dirty: Option<Vec<Cell>>,
}

impl Marks {
    pub fn new(size: Size) -> Self {
        Self { plane: Plane::new(size), dirty: Some(Vec::new()) }
    }

    #[inline]
    pub fn plane(&self) -> &Plane {
        &self.plane
    }

    /// Leaves just the cells of these items marked.
    #[inline]
    pub fn of<T: Sync>(&mut self, items: &[T], cell: impl Fn(&T) -> Cell + Sync + Copy) -> &Plane {
        let (stride, words) = (self.plane.stride(), self.wipe_for(items, cell));
        bands::share(
            items.len(),
            [words],
            stride,
            #[inline(always)]
            move |band, [words]| {
                band.visit(items, cell, |_, cell| {
                    words[word_of(cell, stride)] |= 1 << (cell.x % 64)
                });
                0
            },
        );
        &self.plane
    }

    /// As [`Self::of`], and leaves in `repeats` the cells that come more than once.
    #[inline]
    pub fn with_repeats<T: Sync>(
        &mut self,
        repeats: &mut Self,
        items: &[T],
        cell: impl Fn(&T) -> Cell + Sync + Copy,
    ) {
        let stride = self.plane.stride();
        bands::share(
            items.len(),
            [self.wipe_for(items, cell), repeats.wipe_for(items, cell)],
            stride,
            #[inline(always)]
            move |band, [words, repeats]| {
                let repeats = &mut repeats[..words.len()];
                band.visit(items, cell, |_, cell| {
                    let (place, bit) = (word_of(cell, stride), 1 << (cell.x % 64));
                    repeats[place] |= words[place] & bit;
                    words[place] |= bit;
                });
                0
            },
        );
    }

    /// Empty words, in which only the cells of `items` may be set.
    #[inline]
    fn wipe_for<T>(&mut self, items: &[T], cell: impl Fn(&T) -> Cell) -> &mut [u64] {
        match &self.dirty {
            Some(dirty) => dirty.iter().for_each(|&cell| self.plane.set(cell, false)),
            None => parallel::for_pieces(self.plane.words_mut(), 1, |_, words| words.fill(0)),
        }
        let are_few = (items.len() + 1) * WIPE_COST < self.plane.words().len();
        self.dirty = are_few.then(|| items.iter().map(cell).collect());
        self.plane.words_mut()
    }
}
