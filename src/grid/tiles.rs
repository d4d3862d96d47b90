//! Life that works only where something happens.
//!
//! Each generation is written over the one two before it. Where a tile and its rim are just as they
//! were two generations ago, what is to be written is already there. So tiles that are empty, still
//! or of period 2 sleep until a change reaches them.

use std::ops::Range;

use super::{Cell, Grid, Plane, Size, gates::Gates, life::Kernel};

/// A tile is one word wide and this many rows high.
const ROWS: usize = 16;

/// Which tiles are awake. A [`Cell`] here is the place of a tile among the tiles.
#[derive(Debug)]
pub(super) struct Tiles {
    size: Size,
    awake: TileSet,
    /// These did not come from the generation before, so they cannot be used again either.
    edited: TileSet,
}

#[derive(Debug)]
struct TileSet {
    members: Vec<Cell>,
    marks: Plane,
}

impl TileSet {
    fn new(size: Size) -> Self {
        let (across, down) = extent(size);
        Self { members: Vec::new(), marks: Plane::blank(across, down) }
    }

    /// True if it is new.
    #[inline]
    fn insert(&mut self, tile: Cell) -> bool {
        let is_new = !self.marks.mark(tile, true);
        self.members.extend(is_new.then_some(tile));
        is_new
    }

    fn take(&mut self) -> Vec<Cell> {
        self.members.iter().for_each(|&tile| self.marks.set(tile, false));
        let room = Vec::with_capacity(2 * self.members.len());
        std::mem::replace(&mut self.members, room)
    }
}

/// How many tiles there are across and down.
fn extent(size: Size) -> (usize, usize) {
    (size.width().div_ceil(64), size.height().div_ceil(ROWS))
}

fn rows_of(size: Size, tile: Cell) -> Range<usize> {
    let top = usize::from(tile.y) * ROWS;
    top..size.height().min(top + ROWS)
}

/// What one generation of the waking tiles came to.
pub(super) struct Changes {
    /// Live cells, beside the generation that was written over.
    pub gained: isize,
    /// How many tiles its changes have woken.
    pub woken: usize,
}

impl Tiles {
    pub fn count(size: Size) -> usize {
        let (across, down) = extent(size);
        across * down
    }

    pub fn asleep(size: Size) -> Self {
        Self { size, awake: TileSet::new(size), edited: TileSet::new(size) }
    }

    /// For planes of which nothing is known.
    pub fn awake(size: Size) -> Self {
        let (mut tiles, (across, down)) = (Self::asleep(size), extent(size));
        for tile in (0..down).flat_map(|y| (0..across).map(move |x| Cell::at(x, y))) {
            tiles.awake.insert(tile);
            tiles.edited.insert(tile);
        }
        tiles
    }

    /// To be called for each cell that is changed between generations.
    pub fn note_edit(&mut self, cell: Cell) {
        let tile = Cell::new(cell.x / 64, cell.y / ROWS as u16);
        if self.edited.insert(tile) {
            self.wake(tile, [!0; 3]);
        }
    }

    /// Writes the next generation over `next`, which holds the one before the present.
    #[inline(always)]
    pub fn step(&mut self, kernel: &Kernel<impl Gates>, next: &mut Plane) -> Changes {
        let (mut gained, stride) = (0, next.stride());
        for tile in self.awake.take() {
            let (column, rows) = (usize::from(tile.x), rows_of(self.size, tile));
            let words = &mut [0; ROWS][..rows.len()];
            kernel.column(column, rows.clone(), words);
            let olds = next.words_mut()[rows.start * stride + column..].iter_mut().step_by(stride);
            for (word, old) in words.iter_mut().zip(olds) {
                gained += word.count_ones() as isize - old.count_ones() as isize;
                (*old, *word) = (*word, *word ^ *old);
            }
            let anywhere = words.iter().fold(0, |all, changes| all | changes);
            self.wake(tile, [words[0], anywhere, words[words.len() - 1]]);
        }
        let woken = self.awake.members.len();
        self.edited.take().into_iter().for_each(|tile| _ = self.awake.insert(tile));
        Changes { gained, woken }
    }

    /// Wakes the tiles that see the changes in a tile's top row, in any row, and in its bottom row.
    /// It takes no notice of walls, since waking too many does no harm.
    #[inline]
    fn wake(&mut self, tile: Cell, changes: [u64; 3]) {
        let around = |place: u16, length: usize| {
            let (place, last) = (usize::from(place), length - 1);
            [place.checked_sub(1).unwrap_or(last), place, if place < last { place + 1 } else { 0 }]
        };
        let (across, down) = extent(self.size);
        let last_bit = (self.size.width() - 1 - 64 * usize::from(tile.x)).min(63);
        for (y, changes) in around(tile.y, down).into_iter().zip(changes) {
            for (x, seen) in around(tile.x, across).into_iter().zip([1, !0, 1 << last_bit]) {
                if changes & seen != 0 {
                    self.awake.insert(Cell::at(x, y));
                }
            }
        }
    }

    /// An estimate, from every so many tiles, of how many the next generation will leave different
    /// from `before`.
    #[inline(always)]
    pub fn estimate_active(kernel: &Kernel<impl Gates>, before: &Plane, spacing: usize) -> usize {
        let Grid { size, .. } = kernel.grid;
        let (across, mut active) = (extent(size).0, 0);
        for number in (0..Self::count(size)).step_by(spacing) {
            let (column, rows) = (number % across, rows_of(size, Cell::at(0, number / across)));
            let words = &mut [0; ROWS][..rows.len()];
            kernel.column(column, rows.clone(), words);
            active += usize::from(rows.zip(words).any(|(y, word)| before.row(y)[column] != *word));
        }
        active * spacing
    }
}
