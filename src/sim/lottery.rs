//! Fair choices among rivals. The lowest draws win, so the order of storage plays no part.

use super::herd::{Occupancy, Selection};
use crate::grid::{Cell, Size};

/// A row's ticket for what is on a cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ticket {
    cell: Cell,
    draw: u64,
    row: u32,
}

/// Some rows, each of which wants a cell.
pub(super) struct Rivals<C, D> {
    pub rows: Selection,
    pub cell: C,
    pub draw: D,
}

impl<C: Fn(usize) -> Cell + Sync + Copy, D: Fn(usize) -> u64> Rivals<C, D> {
    /// One for each cell.
    pub fn winners(mut self, size: Size) -> Selection {
        let (cell, claimed) = (self.cell, Occupancy::of(size, self.rows.rows().map(self.cell)));
        let shared = &claimed.shared;
        let contested = self.rows.clone().filter(move |row| shared.get(cell(row)));
        for queue in self.queues(&contested).chunk_by(|a, b| a.cell == b.cell) {
            queue[1..].iter().for_each(|loser| self.rows.set(loser.row as usize, false));
        }
        self.rows
    }

    /// Pairs these off with `others`, cell by cell, and gives those of each side that found a
    /// partner. Both sides must stand on the same cells.
    pub fn pair_with<E, F>(mut self, mut others: Rivals<E, F>) -> (Selection, Selection)
    where
        E: Fn(usize) -> Cell + Sync + Copy,
        F: Fn(usize) -> u64,
    {
        let (ours, theirs) = (self.queues(&self.rows), others.queues(&others.rows));
        let by_cell = |a: &Ticket, b: &Ticket| a.cell == b.cell;
        for (ours, theirs) in ours.chunk_by(by_cell).zip(theirs.chunk_by(by_cell)) {
            let pairs = ours.len().min(theirs.len());
            ours[pairs..].iter().for_each(|loser| self.rows.set(loser.row as usize, false));
            theirs[pairs..].iter().for_each(|loser| others.rows.set(loser.row as usize, false));
        }
        (self.rows, others.rows)
    }

    /// By cell, and the luckiest first.
    fn queues(&self, rows: &Selection) -> Vec<Ticket> {
        let ticket =
            |row| Ticket { cell: (self.cell)(row), draw: (self.draw)(row), row: row as u32 };
        let mut tickets: Vec<Ticket> = rows.rows().map(ticket).collect();
        tickets.sort_unstable();
        tickets
    }
}

/// The greatest of the `count` lowest draws, unless that is none of them. It takes little memory
/// however many there are.
pub(super) fn cutoff(draws: impl Iterator<Item = u64> + Clone, count: usize) -> Option<u64> {
    let bucket_of = |draw: u64| (draw >> 56) as usize;
    let mut sizes = [0; 256];
    draws.clone().for_each(|draw| sizes[bucket_of(draw)] += 1);
    let (mut bucket, mut place) = (0, count.checked_sub(1)?);
    while place >= *sizes.get(bucket)? {
        (bucket, place) = (bucket + 1, place - sizes[bucket]);
    }
    let mut near: Vec<u64> = draws.filter(|&draw| bucket_of(draw) == bucket).collect();
    Some(*near.select_nth_unstable(place).1)
}
