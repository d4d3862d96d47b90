//! How many steps each cell is from the nearest of some targets.

use super::{Cell, Counters, Directions, Grid, Plane, parallel, simd};

/// Walkers that choose together, a digit at a time.
const BLOCK: usize = 128;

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

    /// Keeps of each walker's `choices` those that lead nearest to a target, or else farthest from
    /// every one. `walker` gives, by its number, where it stands and how many steps it sees.
    pub fn narrow(
        &self,
        aim: Aim,
        choices: &mut [Directions],
        walker: impl Fn(usize) -> (Cell, u8) + Sync + Copy,
    ) {
        parallel::for_pieces(choices, 1, |first, piece| {
            for (block, first) in piece.chunks_mut(BLOCK).zip((first..).step_by(BLOCK)) {
                let (mut cells, mut sights) = ([Cell::default(); BLOCK], [0; BLOCK]);
                (0..block.len()).for_each(|nth| (cells[nth], sights[nth]) = walker(first + nth));
                simd::vectorised(
                    #[inline(always)]
                    || self.narrow_block(aim, block, &cells, &sights),
                );
            }
        });
    }

    /// Chooses by each binary digit of the neighbours' distances, from the highest down. A distance
    /// that is beyond a walker's sight counts as just that far.
    #[inline(always)]
    fn narrow_block(
        &self,
        aim: Aim,
        choices: &mut [Directions],
        cells: &[Cell],
        sights: &[u8; BLOCK],
    ) {
        let [mut digits, mut within, mut beyond] = [[Directions::NONE; BLOCK]; 3];
        let flip = Directions::all_if(aim == Aim::Nearest);
        for (place, plane) in self.steps.digits().iter().enumerate().rev() {
            self.grid.towards_each(plane, &cells[..choices.len()], &mut digits);
            for (nth, choices) in choices.iter_mut().enumerate().take(BLOCK) {
                let (digit, limit) =
                    (digits[nth], Directions::all_if(sights[nth] & 1 << place != 0));
                beyond[nth] = beyond[nth] | !within[nth] & digit & !limit;
                within[nth] = within[nth] | !beyond[nth] & !digit & limit;
                *choices = choices.prefer((within[nth] & digit | !within[nth] & limit) ^ flip);
            }
        }
    }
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
