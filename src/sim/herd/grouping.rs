//! Keeping the rows of a large herd in the order of the grid.
//!
//! A rule that looks at each animal's cell then goes down the grid as it goes down the table, and
//! finds the ground in the cache. Deaths and births undo the order, so it is mended now and then.

use super::{columns::Table, components::Position};
use crate::grid::{Size, parallel};

/// The planes of a smaller grid stay in the cache in any order.
const LEAST_CELLS: usize = 1 << 22;
/// Rows that are put in order together, which bounds the memory that it takes.
const PIECE: usize = 1 << 22;
const BANDS: usize = 64;

/// Whether it is time, once so many of the `living` have been moved to other rows.
pub(super) fn is_due(size: Size, moved: usize, living: usize) -> bool {
    size.cells() >= LEAST_CELLS && !size.is_sparse(living) && 3 * moved > living
}

pub(super) fn group_by_band(size: Size, mut table: Table) {
    let rows = table.ids.len();
    if rows > PIECE || rows > PIECE / 4 && parallel::shares(rows) > 1 {
        let (upper, lower) = table.split_at(rows / 2);
        return parallel::both(rows, || group_by_band(size, upper), || group_by_band(size, lower));
    }
    let bands = bands(size, table.positions);
    table.deal(&bands, &starts(&bands));
}

pub(super) fn bands(size: Size, positions: &[Position]) -> Vec<u8> {
    let shift = size.height().div_ceil(BANDS).next_power_of_two().ilog2();
    positions.iter().map(|it| (it.0.y >> shift) as u8).collect()
}

/// The first row of each group, once the rows are in the order of their `groups`.
pub(super) fn starts(groups: &[u8]) -> [u32; 256] {
    let mut starts = [0; 256];
    groups.iter().for_each(|&group| starts[usize::from(group)] += 1);
    starts.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
    starts
}

/// Moves each item of a column to the next place in its group.
pub(super) fn deal<T: Copy>(column: &mut [T], groups: &[u8], starts: &[u32; 256]) {
    let (mut next, items) = (*starts, column.to_vec());
    for (item, &group) in items.into_iter().zip(groups) {
        column[next[usize::from(group)] as usize] = item;
        next[usize::from(group)] += 1;
    }
}
