//! What is left of a formula to be done for each animal or cell.

use std::{
    borrow::Cow,
    collections::HashMap,
    ops::RangeInclusive,
    sync::atomic::{AtomicBool, Ordering},
};

use super::{
    Name, Room, Subjects, Window,
    columns::{CHUNK, Evaluator},
    draws::Distribution,
    functions::{Function, greater},
};
use crate::{
    grid::{Cell, Grid, Plane, parallel, simd},
    random::Key,
};

/// Each puts a column on a stack, in place of its arguments.
pub(super) enum Operation<'a> {
    Constant(f64),
    Apply(Function, usize),
    Draw(Distribution, usize, Key),
    Own(Name),
    Column,
    Row,
    /// A number for every cell.
    Table(Cow<'a, [f64]>),
    /// A number for some cells, and 0 for the others.
    Sparse(HashMap<Cell, f64>),
    Bits(&'a Plane),
    Around(Window, Prepared<'a>),
    Neighbour {
        of: Box<Prepared<'a>>,
        by: Option<Box<Prepared<'a>>>,
        key: Key,
    },
}

impl Operation<'_> {
    pub fn as_constant(&self) -> Option<f64> {
        if let Self::Constant(number) = *self { Some(number) } else { None }
    }

    pub fn arguments(&self) -> usize {
        if let Self::Apply(_, count) | Self::Draw(_, count, _) = *self { count } else { 0 }
    }

    pub fn needs_cells(&self, subjects: Subjects) -> bool {
        match self {
            Self::Constant(_) | Self::Apply(..) | Self::Draw(..) | Self::Own(_) => false,
            Self::Table(_) => !matches!(subjects, Subjects::AllCells(_)),
            _ => true,
        }
    }
}

/// A formula that is ready to be worked out on one state of the world.
pub(crate) struct Prepared<'a> {
    pub(super) grid: Grid,
    off_land: Option<&'a Plane>,
    pub(super) operations: Vec<Operation<'a>>,
}

impl<'a> Prepared<'a> {
    pub(super) fn new(
        grid: Grid,
        off_land: Option<&'a Plane>,
        operations: Vec<Operation<'a>>,
    ) -> Self {
        Self { grid, off_land, operations }
    }

    /// One that just reads a number for each cell.
    pub fn table(grid: Grid, numbers: &'a [f64]) -> Self {
        Self::new(grid, None, vec![Operation::Table(Cow::Borrowed(numbers))])
    }

    /// One for each row. They need not be finite.
    pub fn values(&self, subjects: Subjects) -> Vec<f64> {
        let mut values = vec![0.0; subjects.len()];
        self.each_chunk(subjects, &mut values, &|results, values| values.copy_from_slice(results));
        values
    }

    /// Writes a value for each row: held in a range, with 0 for -0, and NaN unless it is finite. False if
    /// there is such a NaN.
    pub fn held(
        &self,
        subjects: Subjects,
        range: &RangeInclusive<f64>,
        values: &mut [f64],
    ) -> bool {
        let (least, most, are_finite) = (*range.start(), *range.end(), AtomicBool::new(true));
        self.each_chunk(subjects, values, &|results, values| {
            if simd::vectorised(
                #[inline(always)]
                || hold(results, values, least, most),
            ) {
                are_finite.store(false, Ordering::Relaxed);
            }
        });
        are_finite.into_inner()
    }

    fn each_chunk(
        &self,
        subjects: Subjects,
        values: &mut [f64],
        store: &(dyn Fn(&[f64], &mut [f64]) + Sync),
    ) {
        let work = values.len().saturating_mul(self.operations.len().min(8));
        parallel::for_pieces_of(work, values, CHUNK, |before, piece| {
            let room = &mut Room::default();
            let mut evaluator = self.evaluator(subjects, piece.len(), room);
            for (chunk, place) in piece.chunks_mut(CHUNK).zip(before..) {
                store(evaluator.chunk(place * CHUNK, chunk), chunk);
            }
        });
    }

    /// What works it out in `room`, for up to so many `rows` at a time.
    pub fn evaluator<'b>(
        &'b self,
        subjects: Subjects<'b>,
        rows: usize,
        room: &'b mut Room,
    ) -> Evaluator<'b> {
        Evaluator::new(self, subjects, rows, room)
    }

    pub fn value(&self, subjects: Subjects, row: usize) -> f64 {
        if let [Operation::Constant(number)] = self.operations[..] {
            return number;
        }
        self.evaluator(subjects, 1, &mut Room::default()).chunk(row, &[0.0])[0]
    }

    /// Its value on every cell.
    pub(super) fn into_table(mut self) -> Cow<'a, [f64]> {
        match &mut self.operations[..] {
            [Operation::Table(table)] => std::mem::take(table),
            _ => Cow::Owned(self.values(Subjects::AllCells(self.grid))),
        }
    }

    pub(super) fn at(&self, cells: &[Cell]) -> Vec<f64> {
        self.values(Subjects::Cells(cells))
    }

    fn is_land(&self, cell: &Cell) -> bool {
        self.off_land.is_none_or(|off_land| !off_land.get(*cell))
    }

    /// What [`Window::sums`] gives for one cell.
    pub(super) fn sum_round(&self, window: Window, centre: Cell) -> f64 {
        let mut cells = Vec::new();
        window.sum(centre, |cell| {
            cells.extend(Some(cell).filter(|cell| self.is_land(cell)));
            0.0
        });
        let mut values = self.at(&cells).into_iter();
        window
            .sum(centre, |cell| self.is_land(&cell).then(|| values.next()).flatten().unwrap_or(0.0))
    }

    /// `None` for a cell that has no neighbour, or one whose score is no number.
    pub(super) fn pick_neighbours(
        &self,
        cells: &[Cell],
        addresses: &[u64],
        by: Option<&Self>,
        key: Key,
    ) -> Vec<Option<Cell>> {
        let (mut all, mut ends) = (Vec::new(), Vec::new());
        for &cell in cells {
            all.extend(self.grid.neighbours(cell).filter(|cell| self.is_land(cell)));
            ends.push(all.len());
        }
        let (scores, mut start) = (by.map_or_else(|| vec![0.0; all.len()], |by| by.at(&all)), 0);
        let pick = |(end, &address): (usize, &u64)| {
            let own = std::mem::replace(&mut start, end)..end;
            let best = scores[own.clone()].iter().copied().reduce(greater)?;
            let mut tied = own.filter(|&place| scores[place] == best);
            tied.nth(key.below(address, tied.clone().count())).map(|place| all[place])
        };
        ends.into_iter().zip(addresses).map(pick).collect()
    }
}

/// True if any is not finite.
#[inline(always)]
#[expect(clippy::eq_op, reason = "it is 0 for a finite number, and NaN for any other")]
fn hold(results: &[f64], values: &mut [f64], least: f64, most: f64) -> bool {
    let mut has_failed = false;
    for (value, &result) in values.iter_mut().zip(results) {
        let at_least = if result < least { least } else { result };
        *value = if at_least > most { most } else { at_least } + (result - result);
        has_failed |= value.is_nan();
    }
    has_failed
}
