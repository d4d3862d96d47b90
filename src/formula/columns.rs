//! Working a prepared formula out, for a chunk of rows at a time. Each operation is one loop over
//! columns that stay in the first cache.

use std::{borrow::Cow, collections::HashMap};

use super::{
    Name, Subjects, Window,
    draws::Distribution,
    functions::{Arguments, Function, greater, truth},
};
use crate::{
    grid::{Cell, Grid, Plane, parallel, simd},
    random::Key,
};

const CHUNK: usize = 256;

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
        of: Prepared<'a>,
        by: Option<Prepared<'a>>,
        key: Key,
    },
}

impl Operation<'_> {
    pub fn as_constant(&self) -> Option<f64> {
        if let Self::Constant(number) = *self { Some(number) } else { None }
    }

    fn arguments(&self) -> usize {
        if let Self::Apply(_, count) | Self::Draw(_, count, _) = *self { count } else { 0 }
    }

    fn needs_cells(&self, subjects: Subjects) -> bool {
        match self {
            Self::Constant(_) | Self::Apply(..) | Self::Draw(..) | Self::Own(_) => false,
            Self::Table(_) => !matches!(subjects, Subjects::AllCells(_)),
            _ => true,
        }
    }
}

/// A formula that is ready to be worked out on one state of the world.
pub(crate) struct Prepared<'a> {
    grid: Grid,
    off_land: Option<&'a Plane>,
    operations: Vec<Operation<'a>>,
}

/// The rows that are being worked on. The lists are empty unless an operation needs them.
struct Chunk<'a> {
    subjects: Subjects<'a>,
    first: usize,
    cells: Vec<Cell>,
    addresses: Vec<u64>,
}

impl<'a> Prepared<'a> {
    pub(super) fn new(
        grid: Grid,
        off_land: Option<&'a Plane>,
        operations: Vec<Operation<'a>>,
    ) -> Self {
        Self { grid, off_land, operations }
    }

    /// One for each row. They need not be finite.
    pub fn values(&self, subjects: Subjects) -> Vec<f64> {
        if let [Operation::Constant(number)] = self.operations[..] {
            return vec![number; subjects.len()];
        }
        let mut values = vec![0.0; subjects.len()];
        let work = values.len().saturating_mul(self.operations.len().min(8));
        parallel::for_pieces_of(work, &mut values, CHUNK, |chunks, piece| {
            self.fill(subjects, chunks * CHUNK, piece);
        });
        values
    }

    pub(super) fn value(&self, subjects: Subjects, row: usize) -> f64 {
        let mut value = [0.0];
        self.fill(subjects, row, &mut value);
        value[0]
    }

    /// Its value on every cell.
    pub(super) fn into_table(mut self) -> Cow<'a, [f64]> {
        match &mut self.operations[..] {
            [Operation::Table(table)] => std::mem::take(table),
            _ => Cow::Owned(self.values(Subjects::AllCells(self.grid))),
        }
    }

    fn fill(&self, subjects: Subjects, first: usize, values: &mut [f64]) {
        let heights = self.operations.iter().scan(0, |height, operation| {
            *height = *height + 1 - operation.arguments();
            Some(*height)
        });
        let mut stack = vec![0.0; heights.max().unwrap_or(0) * values.len().min(CHUNK)];
        let needs_cells = self.operations.iter().any(|it| it.needs_cells(subjects));
        let draws =
            |it: &Operation| matches!(it, Operation::Draw(..) | Operation::Neighbour { .. });
        let needs_addresses = self.operations.iter().any(draws);

        let mut chunk = Chunk { subjects, first, cells: Vec::new(), addresses: Vec::new() };
        for values in values.chunks_mut(CHUNK) {
            if needs_cells {
                chunk.cells.resize(values.len(), Cell::default());
                subjects.cells(chunk.first, &mut chunk.cells);
            }
            if needs_addresses {
                chunk.addresses.resize(values.len(), 0);
                subjects.addresses(self.grid, chunk.first, &mut chunk.addresses);
            }
            self.run(&chunk, values.len(), &mut stack);
            values.copy_from_slice(&stack[..values.len()]);
            chunk.first += values.len();
        }
    }

    fn run(&self, chunk: &Chunk, rows: usize, stack: &mut [f64]) {
        let mut height = 0;
        for operation in &self.operations {
            let arguments = operation.arguments();
            height -= arguments;
            let columns = &mut stack[height * rows..][..arguments.max(1) * rows];
            let (first, others) = columns.split_at_mut(rows);
            match *operation {
                Operation::Apply(function, _) => apply(function, Arguments { first, others }),
                Operation::Draw(distribution, _, key) => {
                    distribution.draw(key, &chunk.addresses, Arguments { first, others });
                }
                _ => self.read(operation, chunk, first),
            }
            height += 1;
        }
    }

    fn read(&self, operation: &Operation, chunk: &Chunk, column: &mut [f64]) {
        fn each(column: &mut [f64], cells: &[Cell], number: impl Fn(Cell) -> f64) {
            column.iter_mut().zip(cells).for_each(|(it, &cell)| *it = number(cell));
        }
        let (cells, size) = (&chunk.cells[..], self.grid.size);
        match (operation, chunk.subjects) {
            (Operation::Own(name), Subjects::Animals(it)) => it.numbers(*name, chunk.first, column),
            (Operation::Column, _) => each(column, cells, |cell| cell.x.into()),
            (Operation::Row, _) => each(column, cells, |cell| cell.y.into()),
            (Operation::Table(table), Subjects::AllCells(_)) => {
                column.copy_from_slice(&table[chunk.first..][..column.len()]);
            }
            (Operation::Table(table), _) => {
                each(column, cells, |it| table[size.index(it) as usize])
            }
            (Operation::Sparse(some), _) => {
                each(column, cells, |it| *some.get(&it).unwrap_or(&0.0))
            }
            (Operation::Bits(bits), _) => each(column, cells, |cell| truth(bits.get(cell))),
            (Operation::Around(window, of), _) => {
                each(column, cells, |it| of.sum_round(*window, it))
            }
            (Operation::Neighbour { of, by, key }, _) => {
                let picks = self.pick_neighbours(chunk, by.as_ref(), *key);
                let picked: Vec<Cell> = picks.iter().map(|it| it.unwrap_or_default()).collect();
                of.fill(Subjects::Cells(&picked), 0, column);
                column
                    .iter_mut()
                    .zip(picks)
                    .filter(|it| it.1.is_none())
                    .for_each(|it| *it.0 = f64::NAN);
            }
            // The check of a scenario leaves no animal's name in the formula of a cell or the world.
            _ => column.fill(operation.as_constant().unwrap_or(f64::NAN)),
        }
    }

    fn is_land(&self, cell: &Cell) -> bool {
        self.off_land.is_none_or(|off_land| !off_land.get(*cell))
    }

    fn at(&self, cells: &[Cell]) -> Vec<f64> {
        let mut values = vec![0.0; cells.len()];
        self.fill(Subjects::Cells(cells), 0, &mut values);
        values
    }

    /// What [`Window::sums`] gives for one cell.
    fn sum_round(&self, window: Window, centre: Cell) -> f64 {
        let row = |down| window.row(centre, down).filter(|cell| self.is_land(cell));
        let mut values = self.at(&window.rows().flat_map(row).collect::<Vec<_>>()).into_iter();
        let sum_of = |down| values.by_ref().take(row(down).count()).fold(0.0, |sum, it| sum + it);
        window.rows().map(sum_of).fold(0.0, |sum, it| sum + it)
    }

    /// `None` for a cell that has no neighbour, or one whose score is no number.
    fn pick_neighbours(&self, chunk: &Chunk, by: Option<&Self>, key: Key) -> Vec<Option<Cell>> {
        let (mut all, mut ends) = (Vec::new(), Vec::new());
        for &cell in &chunk.cells {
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
        ends.into_iter().zip(&chunk.addresses).map(pick).collect()
    }
}

#[inline(never)]
pub(super) fn apply(function: Function, arguments: Arguments) {
    simd::vectorised(
        #[inline(always)]
        || function.apply(arguments),
    );
}
