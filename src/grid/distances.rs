//! How many steps each cell is from the nearest of some targets.

use super::{Cell, Counters, Directions, Grid, Plane};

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

    /// The choices that lead nearest to a target, for one who sees `sight` steps.
    #[inline(always)]
    pub fn nearest(&self, from: Cell, choices: Directions, sight: u32) -> Directions {
        self.narrow(from, choices, sight, |best, digit| best.prefer(!digit))
    }

    /// The choices that lead farthest from every target.
    #[inline(always)]
    pub fn farthest(&self, from: Cell, choices: Directions, sight: u32) -> Directions {
        self.narrow(from, choices, sight, Directions::prefer)
    }

    /// Has `prefer` choose by each binary digit of the neighbours' distances, from the highest down.
    /// A distance of more than `sight` counts as that.
    #[inline(always)]
    fn narrow(
        &self,
        from: Cell,
        mut choices: Directions,
        sight: u32,
        prefer: impl Fn(Directions, Directions) -> Directions,
    ) -> Directions {
        let (mut within, mut beyond) = (Directions::NONE, Directions::NONE);
        for (place, plane) in self.steps.digits().iter().enumerate().rev() {
            let digit = self.grid.towards(plane, from);
            let limit = Directions::all_if(sight >> place & 1 == 1);
            beyond = beyond | !within & digit & !limit;
            within = within | !beyond & !digit & limit;
            choices = prefer(choices, within & digit | !within & limit);
        }
        choices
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
