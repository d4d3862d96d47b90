//! Keeping the living in the first rows of a table.

use std::ops::Range;

use super::{
    Selection,
    columns::{Columns, Table},
    selection::{PIECE, Room},
};
use crate::grid::parallel;

/// Moves the living from the row `end` on into the rows of the `dead` before it.
pub(super) fn close_gaps(table: Table, dead: &Selection, end: usize) {
    let (front, back) = table.split_at(end);
    let movers = Movers { dead, columns: back.columns(), end };
    movers.fill(front, 0, end..end + back.ids.len());
}

/// The same, for the columns that lie beside a table.
pub(super) fn close_gaps_beside(columns: &mut [Vec<f64>], dead: &Selection, end: usize) {
    let Some(rows) = columns.first().map(Vec::len) else { return };
    let (gaps, movers) = (&mut Room::new(), &mut Room::new());
    let (to, from) = (dead.list(0..end, true, 0, gaps), dead.list(end..rows, false, 0, movers));
    for column in columns {
        to.iter().zip(from).for_each(|(&to, &from)| column[to as usize] = column[from as usize]);
        column.truncate(end);
        column.shrink_to(4 * end + 1024);
    }
}

#[derive(Clone, Copy)]
struct Movers<'a> {
    dead: &'a Selection,
    /// The rows from `end` on.
    columns: Columns<'a>,
    end: usize,
}

impl Movers<'_> {
    /// `piece` begins at the row `first`, and has as many gaps as there are living among `rows`.
    fn fill(self, mut piece: Table, first: usize, rows: Range<usize>) {
        let (dead, length) = (self.dead, piece.ids.len());
        if length > PIECE {
            let ((upper, lower), middle) = (piece.split_at(length / 2), first + length / 2);
            let split = dead.nth_left_out(rows.clone(), dead.count_in(first..middle));
            return parallel::both(
                length,
                || self.fill(upper, first, rows.start..split),
                || self.fill(lower, middle, split..rows.end),
            );
        }
        let (gaps, movers) = (&mut Room::new(), &mut Room::new());
        let to = dead.list(first..first + length, true, first, gaps);
        piece.copy_rows(to, self.columns, dead.list(rows, false, self.end, movers));
    }
}
