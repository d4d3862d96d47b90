//! Working a prepared formula out, for a chunk of rows at a time. Each operation is one loop over
//! columns that stay in the first cache.

use smallvec::SmallVec;

use super::{
    Subjects,
    blocks::{Arguments, Block, Column, LANES, Room},
    functions::truth,
    operations::{Operation, Prepared},
};
use crate::grid::{Cell, simd};

/// The most rows that are worked out at a time.
pub(crate) const CHUNK: usize = 256;
/// A layer with more cells than this does not stay in the second cache.
const CACHED_CELLS: usize = 1 << 16;

pub(crate) struct Evaluator<'a> {
    formula: &'a Prepared<'a>,
    subjects: Subjects<'a>,
    /// A block for each.
    constants: &'a [Block],
    stack: Vec<Column<'a>>,
    spare: Vec<&'a mut [Block]>,
    /// The large tables that it goes through in order.
    streams: Vec<&'a [f64]>,
    /// Of the rows in hand, if any operation needs them.
    cells: Option<Vec<Cell>>,
    addresses: Option<Vec<u64>>,
}

impl<'a> Evaluator<'a> {
    /// For chunks of up to so many `rows`, which it works out in `room`.
    pub(super) fn new(
        formula: &'a Prepared,
        subjects: Subjects<'a>,
        rows: usize,
        room: &'a mut Room,
    ) -> Self {
        let (operations, length) = (&formula.operations, rows.min(CHUNK).div_ceil(LANES));
        let known = operations.iter().filter_map(Operation::as_constant);
        let count = known.clone().count();
        let room = room.for_blocks(count + columns_needed(operations) * length);
        let (constants, columns) = room.split_at_mut(count);
        constants.iter_mut().zip(known).for_each(|(block, number)| *block = [number; LANES]);

        let draws =
            |it: &Operation| matches!(it, Operation::Draw(..) | Operation::Neighbour { .. });
        let cells = operations.iter().any(|it| it.needs_cells(subjects)).then(Vec::new);
        let addresses = operations.iter().any(draws).then(Vec::new);
        let (stack, spare) =
            (Vec::with_capacity(operations.len().min(8)), columns.chunks_mut(length).collect());
        let streams = streams(operations, subjects);
        Self { formula, subjects, constants, stack, spare, streams, cells, addresses }
    }

    /// The values of the rows from `first` on, as many as `destination` has. That is where the caller
    /// will write next.
    pub fn chunk(&mut self, first: usize, destination: &[f64]) -> &[f64] {
        let (operations, rows) = (&self.formula.operations, destination.len());
        let (mut constants, mut fetched) = (self.constants.chunks(1), 0);
        self.drop_above(0);
        self.locate(first, rows);
        for operation in operations {
            let shared = match (operation, self.subjects) {
                (Operation::Constant(_), _) if operations.len() > 1 => constants.next(),
                (Operation::Table(table), Subjects::AllCells(_)) => {
                    table[first..].as_chunks().0.get(..rows.div_ceil(LANES))
                }
                _ => None,
            };
            let column = shared.map(Column::Shared).unwrap_or_else(|| {
                fetched = self.fetch_ahead(first, destination, fetched);
                self.operate(operation, first, rows)
            });
            self.stack.push(column);
        }
        &self.stack[0].blocks().as_flattened()[..rows]
    }

    /// Memory is fetched while the operations run, a quarter of a chunk with each. Gives how many rows
    /// have then been `fetched`.
    #[inline]
    fn fetch_ahead(&self, first: usize, destination: &[f64], fetched: usize) -> usize {
        let (next, end) = (first + destination.len(), destination.len().min(fetched + CHUNK / 4));
        if !self.streams.is_empty() {
            simd::prefetch(&destination[fetched..end]);
        }
        for stream in &self.streams {
            simd::prefetch(stream.get(next + fetched..next + end).unwrap_or_default());
        }
        end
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

    /// Takes its arguments off the stack.
    fn operate(&mut self, operation: &Operation, first: usize, rows: usize) -> Column<'a> {
        let column = self.spare.pop().expect("the columns that it needs have been counted");
        let height = self.stack.len() - operation.arguments();
        let (columns, results) = (&self.stack[height..], &mut column[..rows.div_ceil(LANES)]);
        match *operation {
            Operation::Apply(function, _) => {
                function.apply(&mut Arguments { columns, results, rows })
            }
            Operation::Draw(distribution, _, key) => {
                let addresses = self.addresses.as_deref().unwrap_or_default();
                distribution.draw(key, addresses, &mut Arguments { columns, results, rows });
            }
            _ => self.read(operation, first, &mut results.as_flattened_mut()[..rows]),
        }
        self.drop_above(height);
        Column::Own(column)
    }

    #[inline]
    fn drop_above(&mut self, height: usize) {
        while self.stack.len() > height {
            if let Some(Column::Own(column)) = self.stack.pop() {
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
                let picks = of.pick_neighbours(cells, addresses, by.as_deref(), *key);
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

/// The most that are in use at once. A constant needs none, unless it is the result.
fn columns_needed(operations: &[Operation]) -> usize {
    let (mut below, mut in_use, mut most) = (SmallVec::<[usize; 8]>::new(), 0, 1);
    for operation in operations {
        let (height, own) =
            (below.len() - operation.arguments(), usize::from(operation.as_constant().is_none()));
        most = most.max(in_use + own);
        let before = below.get(height).copied().unwrap_or(in_use);
        below.truncate(height);
        below.push(before);
        in_use = before + own;
    }
    most
}

fn streams<'a>(operations: &'a [Operation], subjects: Subjects) -> Vec<&'a [f64]> {
    let mut streams: Vec<&[f64]> = Vec::new();
    for operation in operations {
        if let (Operation::Table(table), Subjects::AllCells(_)) = (operation, subjects)
            && table.len() > CACHED_CELLS
            && !streams.iter().any(|&known| std::ptr::eq(known, &**table))
        {
            streams.push(table);
        }
    }
    streams
}
