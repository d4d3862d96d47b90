//! Working a prepared formula out, for a chunk of rows at a time. Each operation is one loop over
//! columns that stay in the first cache.

use std::borrow::Cow;

use smallvec::SmallVec;

use super::{
    Subjects,
    functions::{Arguments, truth},
    operations::{Operation, Prepared},
};
use crate::grid::Cell;

pub(super) const CHUNK: usize = 256;

pub(crate) struct Evaluator<'a> {
    formula: &'a Prepared<'a>,
    subjects: Subjects<'a>,
    /// A column of `length` rows for each constant, so that every function takes columns alone.
    constants: &'a [f64],
    length: usize,
    /// Constants and layers are borrowed where they lie.
    stack: SmallVec<[Cow<'a, [f64]>; 8]>,
    spare: SmallVec<[Vec<f64>; 8]>,
    /// Of the rows in hand, if any operation needs them.
    cells: Option<Vec<Cell>>,
    addresses: Option<Vec<u64>>,
}

impl<'a> Evaluator<'a> {
    pub(super) fn new(
        formula: &'a Prepared,
        subjects: Subjects<'a>,
        constants: &'a [f64],
        length: usize,
    ) -> Self {
        let draws =
            |it: &Operation| matches!(it, Operation::Draw(..) | Operation::Neighbour { .. });
        let cells = formula.operations.iter().any(|it| it.needs_cells(subjects)).then(Vec::new);
        let addresses = formula.operations.iter().any(draws).then(Vec::new);
        let (stack, spare) = Default::default();
        Self { formula, subjects, constants, length, stack, spare, cells, addresses }
    }

    /// Writes the values of the rows from `first` on.
    pub fn fill(&mut self, first: usize, values: &mut [f64]) {
        for (chunk, first) in values.chunks_mut(self.length).zip((first..).step_by(self.length)) {
            self.locate(first, chunk.len());
            self.run(first, chunk);
        }
    }

    fn locate(&mut self, first: usize, rows: usize) {
        if let Some(cells) = &mut self.cells {
            cells.resize(rows, Cell::default());
            self.subjects.cells(first, cells);
        }
        if let Some(addresses) = &mut self.addresses {
            addresses.resize(rows, 0);
            self.subjects.addresses(self.formula.grid, first, addresses);
        }
    }

    fn run(&mut self, first: usize, values: &mut [f64]) {
        let Some((last, earlier)) = self.formula.operations.split_last() else { return };
        let (rows, mut constants) = (values.len(), self.constants.chunks(self.length));
        for operation in earlier {
            let column = match (operation, self.subjects) {
                (Operation::Constant(_), _) => {
                    Cow::Borrowed(&constants.next().unwrap_or_default()[..rows])
                }
                (Operation::Table(table), Subjects::AllCells(_)) => {
                    Cow::Borrowed(&table[first..][..rows])
                }
                _ => {
                    let mut column = self.spare.pop().unwrap_or_default();
                    column.resize(rows, 0.0);
                    self.operate(operation, first, &mut column);
                    Cow::Owned(column)
                }
            };
            self.stack.push(column);
        }
        self.operate(last, first, values);
    }

    /// Takes its arguments off the stack.
    fn operate(&mut self, operation: &Operation, first: usize, results: &mut [f64]) {
        let height = self.stack.len() - operation.arguments();
        let (columns, addresses) =
            (&self.stack[height..], self.addresses.as_deref().unwrap_or_default());
        match *operation {
            Operation::Apply(function, _) => function.apply(Arguments { columns, results }),
            Operation::Draw(distribution, _, key) => {
                distribution.draw(key, addresses, Arguments { columns, results })
            }
            _ => self.read(operation, first, results),
        }
        while self.stack.len() > height {
            if let Some(Cow::Owned(column)) = self.stack.pop() {
                self.spare.push(column);
            }
        }
    }

    fn read(&self, operation: &Operation, first: usize, column: &mut [f64]) {
        fn each(column: &mut [f64], cells: &[Cell], number: impl Fn(Cell) -> f64) {
            column.iter_mut().zip(cells).for_each(|(it, &cell)| *it = number(cell));
        }
        let (cells, size) = (self.cells.as_deref().unwrap_or_default(), self.formula.grid.size);
        match (operation, self.subjects) {
            (Operation::Own(name), Subjects::Animals(it)) => it.numbers(*name, first, column),
            (Operation::Column, _) => each(column, cells, |cell| cell.x.into()),
            (Operation::Row, _) => each(column, cells, |cell| cell.y.into()),
            (Operation::Table(table), Subjects::AllCells(_)) => {
                column.copy_from_slice(&table[first..][..column.len()])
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
                let addresses = self.addresses.as_deref().unwrap_or_default();
                let picks = of.pick_neighbours(cells, addresses, by.as_ref(), *key);
                let values =
                    of.at(&picks.iter().map(|it| it.unwrap_or_default()).collect::<Vec<_>>());
                for ((it, pick), value) in column.iter_mut().zip(picks).zip(values) {
                    *it = pick.map_or(f64::NAN, |_| value);
                }
            }
            // The check of a scenario leaves no animal's name in the formula of a cell or the world.
            _ => column.fill(operation.as_constant().unwrap_or(f64::NAN)),
        }
    }
}
