//! A plane that is marked afresh again and again.

use super::{Cell, Plane, Size, parallel};

/// Wiping a word that is known costs about as much as wiping this many in a row.
const WIPE_COST: usize = 32;

/// While its marks are few it remembers them, so that wiping it does not cost the whole grid.
#[derive(Debug)]
pub(crate) struct Marks {
    plane: Plane,
    /// Every cell that may be set, if that is known.
    suspects: Option<Vec<Cell>>,
}

impl Marks {
    pub fn new(size: Size) -> Self {
        Self { plane: Plane::new(size), suspects: Some(Vec::new()) }
    }

    #[inline]
    pub fn plane(&self) -> &Plane {
        &self.plane
    }

    /// Leaves just these `count` cells marked.
    #[inline]
    pub fn of(&mut self, count: usize, cells: impl Iterator<Item = Cell> + Clone + Sync) -> &Plane {
        self.wipe_for(count, cells.clone()).mark_each(count, cells, None);
        &self.plane
    }

    /// As [`Self::of`], and leaves in `repeats` the cells that come more than once.
    #[inline]
    pub fn with_repeats(
        &mut self,
        repeats: &mut Self,
        count: usize,
        cells: impl Iterator<Item = Cell> + Clone + Sync,
    ) {
        let repeats = repeats.wipe_for(count, cells.clone());
        self.wipe_for(count, cells.clone()).mark_each(count, cells, Some(repeats));
    }

    /// Marks one more cell if `wanted`, and says whether it was marked before.
    #[inline]
    pub fn add(&mut self, cell: Cell, wanted: bool) -> bool {
        self.suspects.iter_mut().for_each(|suspects| suspects.push(cell));
        self.plane.mark(cell, wanted)
    }

    /// An empty plane, on which only `cells` may be set.
    #[inline]
    fn wipe_for(&mut self, count: usize, cells: impl Iterator<Item = Cell>) -> &mut Plane {
        match self.suspects.take() {
            Some(suspects) => _ = self.plane.set_each(suspects.into_iter(), false),
            None => parallel::for_pieces(self.plane.words_mut(), 1, |_, words| words.fill(0)),
        }
        if (count + 1) * WIPE_COST < self.plane.words().len() {
            cells.for_each({
                let suspects = self.suspects.insert(Vec::with_capacity(count));
                |cell| suspects.push(cell)
            });
        }
        &mut self.plane
    }
}
