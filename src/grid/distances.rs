//! How many steps each cell is from the nearest of some targets.

use super::{
    Cell, Counters, Directions, Grid, Plane, directions::Window, pack, parallel, set_bits, simd,
};

/// Walkers that choose together, a digit at a time.
const BLOCK: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aim {
    Nearest,
    Farthest,
}

/// Measured up to some reach, beyond which all cells count as equally far.
pub(crate) struct Distances {
    grid: Grid,
    steps: Counters,
}

impl Distances {
    /// Grows the targets by a step at a time, and counts how long each cell stays outside.
    pub fn measure(grid: Grid, directions: Directions, targets: Plane, reach: u32) -> Self {
        let (mut near, mut other, mut steps) =
            (targets, Plane::new(grid.size), Counters::default());
        steps.make_room(grid.size, reach);
        for step in 1..=reach {
            other.set_all();
            other.remove(&near);
            steps.increment(&other);
            if step < reach {
                grow(grid, directions, &near, &mut other);
                std::mem::swap(&mut near, &mut other);
            }
        }
        Self { grid, steps }
    }

    pub fn at(&self, cell: Cell) -> u32 {
        self.steps.get(cell)
    }

    /// Keeps of each walker's `choices` those that lead nearest to a target, or else farthest from
    /// every one. `sights` are how many steps each sees.
    pub fn narrow<T: Sync>(
        &self,
        aim: Aim,
        choices: &mut [Directions],
        (walkers, cell): (&[T], impl Fn(&T) -> Cell + Sync + Copy),
        sights: &[u8],
    ) {
        parallel::for_pieces(choices, 1, |first, piece| {
            let others = walkers[first..].chunks(BLOCK).zip(sights[first..].chunks(BLOCK));
            for (block, (walkers, sights)) in piece.chunks_mut(BLOCK).zip(others) {
                simd::vectorised(
                    #[inline(always)]
                    || self.narrow_block(aim, block, (walkers, cell), sights),
                );
            }
        });
    }

    /// Chooses by each binary digit of the neighbours' distances, from the highest down. A distance
    /// that is beyond a walker's sight counts as just that far.
    #[inline(always)]
    fn narrow_block<T>(
        &self,
        aim: Aim,
        choices: &mut [Directions],
        (walkers, cell): (&[T], impl Fn(&T) -> Cell),
        sights: &[u8],
    ) {
        let (grid, mut windows) = (self.grid, [Window::default(); BLOCK]);
        for (window, walker) in windows.iter_mut().zip(walkers) {
            *window = grid.window(cell(walker)).unwrap_or_default();
        }
        let on_edges = pack(walkers, |walker| grid.window(cell(walker)).is_none());
        let [mut digits, mut within, mut beyond] = [[Directions::NONE; BLOCK]; 3];
        let flip = Directions::all_if(aim == Aim::Nearest);
        for (place, plane) in self.steps.digits().iter().enumerate().rev() {
            for (digit, window) in digits.iter_mut().zip(&windows[..walkers.len()]) {
                *digit = window.read(plane);
            }
            set_bits(on_edges).for_each(|nth| {
                digits[nth] = grid.towards_across_edges(plane, cell(&walkers[nth]))
            });
            for nth in 0..choices.len().min(sights.len()).min(BLOCK) {
                let (digit, limit) =
                    (digits[nth], Directions::all_if(sights[nth] & 1 << place != 0));
                beyond[nth] = beyond[nth] | !within[nth] & digit & !limit;
                within[nth] = within[nth] | !beyond[nth] & !digit & limit;
                choices[nth] =
                    choices[nth].prefer((within[nth] & digit | !within[nth] & limit) ^ flip);
            }
        }
    }
}

/// The least number of steps from one cell to another.
pub(crate) fn steps_between(grid: Grid, directions: Directions, from: Cell, to: Cell) -> u32 {
    let apart = |a: u16, b: u16, side: usize| {
        let direct = u32::from(a.abs_diff(b));
        if grid.wraps() { direct.min(side as u32 - direct) } else { direct }
    };
    let (across, down) =
        (apart(from.x, to.x, grid.size.width()), apart(from.y, to.y, grid.size.height()));
    if directions == Directions::ALL { across.max(down) } else { across + down }
}

/// How many steps one cell is from the nearest of `targets`, but at most `reach`. It looks only at
/// the cells round about.
pub(crate) fn steps_to(
    grid: Grid,
    directions: Directions,
    targets: &Plane,
    from: Cell,
    reach: u32,
) -> u32 {
    let (x, y) = (usize::from(from.x), usize::from(from.y));
    let is_within = |steps: u32| {
        (-(steps as i32)..=steps as i32).any(|dy| {
            let across =
                if directions == Directions::ALL { steps } else { steps - dy.unsigned_abs() };
            let columns = grid.columns_near(x, across as usize);
            grid.row(y, dy).is_some_and(|y| columns.into_iter().any(|it| targets.any_in(y, it)))
        })
    };
    // Most often nothing is in sight at all, which the first look shows.
    (0..reach).rev().take_while(|&steps| is_within(steps)).last().unwrap_or(reach)
}

/// Writes into `grown` the cells that are at most one step from any of `cells`.
fn grow(grid: Grid, directions: Directions, cells: &Plane, grown: &mut Plane) {
    grown.rewrite(|top, words| {
        let mut column = vec![0; cells.stride()];
        for (y, row) in (top..).zip(words.chunks_exact_mut(cells.stride())) {
            column.copy_from_slice(cells.row(y));
            for beside in [-1, 1].into_iter().filter_map(|dy| grid.row(y, dy)) {
                column.iter_mut().zip(cells.row(beside)).for_each(|(all, word)| *all |= word);
            }
            row.copy_from_slice(&column);
            let sideways = if directions == Directions::ALL { &column } else { cells.row(y) };
            add_sideways(grid, sideways, row);
        }
    });
}

fn add_sideways(grid: Grid, cells: &[u64], row: &mut [u64]) {
    row.iter_mut().zip(cells).for_each(|(word, cells)| *word |= cells << 1 | cells >> 1);
    row[1..].iter_mut().zip(cells).for_each(|(word, before)| *word |= before >> 63);
    row.iter_mut().zip(&cells[1..]).for_each(|(word, after)| *word |= after << 63);
    if grid.wraps() {
        let (word, bit) = ((grid.size.width() - 1) / 64, (grid.size.width() - 1) % 64);
        row[0] |= cells[word] >> bit & 1;
        row[word] |= (cells[0] & 1) << bit;
    }
}
