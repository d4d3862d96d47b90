//! The cells that a jumping animal sees.

use super::{choices::Choices, prelude::*};
use crate::{
    formula::Window,
    grid::{Directions, simd},
    model::Jumps,
};

/// So many cells are worked out at a time.
const BLOCK: usize = 32;

#[derive(Clone, Copy, Default)]
struct Offsets {
    right: [i32; BLOCK],
    down: [i32; BLOCK],
    steps: [u8; BLOCK],
}

/// Where they lie from its own cell, which is the same for all of a species.
pub(super) struct Sight {
    grid: Grid,
    /// The nearest first.
    blocks: Vec<Offsets>,
    len: usize,
    /// How many lie within each number of steps.
    counts: Vec<usize>,
}

impl Sight {
    pub fn new(grid: Grid, species: &Species, reach: u8) -> Self {
        let mut sight = Self { grid, blocks: Vec::new(), len: 0, counts: vec![0] };
        for steps in 1..=reach {
            match species.jumps {
                Jumps::Area => sight.add_ring(species.directions, steps),
                _ => sight.add_ends_of_lines(species.directions, steps),
            }
            sight.counts.push(sight.len);
        }
        sight
    }

    fn add_ring(&mut self, directions: Directions, steps: u8) {
        let (window, far) = (Window::new(self.grid, directions, steps.into()), i32::from(steps));
        for down in window.rows() {
            let side = if directions == Directions::ALL { far } else { far - down.abs() };
            let is_new = |right: &i32| right.abs() == side || down.abs() == far;
            window.columns(down).filter(is_new).for_each(|right| self.add(right, down, steps));
        }
    }

    fn add_ends_of_lines(&mut self, directions: Directions, steps: u8) {
        let grid = self.grid;
        let fits = |by: i32, side: usize| grid.wraps() || by.abs() < side as i32;
        for [right, down] in directions.iter().map(|way| way.step().map(|it| it * i32::from(steps)))
        {
            if fits(right, grid.size.width()) && fits(down, grid.size.height()) {
                self.add(right, down, steps);
            }
        }
    }

    fn add(&mut self, right: i32, down: i32, steps: u8) {
        let (place, lane) = (self.len / BLOCK, self.len % BLOCK);
        if lane == 0 {
            self.blocks.push(Offsets::default());
        }
        let block = &mut self.blocks[place];
        (block.right[lane], block.down[lane], block.steps[lane]) = (right, down, steps);
        self.len += 1;
    }

    /// The room that the choices of one animal take, with that of staying.
    pub fn breadth(&self) -> usize {
        1 + BLOCK * self.blocks.len()
    }

    /// Whether one that sees so far might see a cell twice, round a small torus.
    pub fn meets_itself(&self, steps: u8) -> bool {
        let size = self.grid.size;
        self.grid.wraps() && 2 * usize::from(steps) >= size.width().min(size.height())
    }

    pub fn cells(&self, centre: Cell, steps: u8) -> impl Iterator<Item = Cell> {
        (0..self.counts[usize::from(steps)]).filter_map(move |place| {
            let (block, lane) = (&self.blocks[place / BLOCK], place % BLOCK);
            self.grid.offset(centre, (block.right[lane], block.down[lane]))
        })
    }

    /// Adds those that are neither occupied nor closed to the choices of a row, unless its sight
    /// [meets itself](Self::meets_itself).
    #[inline(never)]
    pub fn offer(
        &self,
        (row, centre): (usize, Cell),
        steps: u8,
        (occupied, closed): (&Plane, Option<&Plane>),
        choices: &mut Choices,
    ) {
        simd::vectorised(
            #[inline(always)]
            || {
                let mut left = self.counts[usize::from(steps)];
                for block in &self.blocks[..left.div_ceil(BLOCK)] {
                    let (count, mut seen) = (left.min(BLOCK), Seen::default());
                    seen.locate(self.grid, centre, block, occupied);
                    if let Some(closed) = closed {
                        for lane in 0..count {
                            seen.exists[lane] = seen.is_free(lane, closed.words());
                        }
                    }
                    let words = occupied.words();
                    choices.add_some(row, (&seen.cells, &block.steps), count, |lane| {
                        seen.is_free(lane, words)
                    });
                    left -= count;
                }
            },
        );
    }
}

/// A block of cells. Truths are 1 and 0, which vector code can hold.
#[derive(Default)]
struct Seen {
    cells: [Cell; BLOCK],
    /// The number of each one's bit in a plane.
    bits: [u32; BLOCK],
    exists: [u32; BLOCK],
}

impl Seen {
    #[inline(always)]
    fn locate(&mut self, grid: Grid, centre: Cell, offsets: &Offsets, plane: &Plane) {
        let (width, height) = (grid.size.width() as u32, grid.size.height() as u32);
        let (wraps, row) = (grid.wraps(), 64 * plane.stride() as u32);
        let wrap = |at: u32, side: u32| at.min(at.wrapping_add(side)).min(at.wrapping_sub(side));
        for lane in 0..BLOCK {
            let x = u32::from(centre.x).wrapping_add_signed(offsets.right[lane]);
            let y = u32::from(centre.y).wrapping_add_signed(offsets.down[lane]);
            self.exists[lane] = u32::from(wraps | (x < width) & (y < height));
            let (x, y) = (wrap(x, width), wrap(y, height));
            self.cells[lane] = Cell::new(x as u16, y as u16);
            self.bits[lane] = y.wrapping_mul(row).wrapping_add(x);
        }
    }

    #[inline(always)]
    fn is_free(&self, lane: usize, words: &[u64]) -> u32 {
        let bit = self.bits[lane];
        self.exists[lane] & !(words[bit as usize / 64] >> (bit % 64)) as u32
    }
}
