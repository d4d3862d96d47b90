//! Putting animals in the order of their cells, in time that grows only with their number.

use std::hint::select_unpredictable;

use rayon::prelude::*;

use crate::grid::{Cell, Size};

/// Outside this range, sorting by buckets does not pay for its time or its memory.
const BUCKETED: std::ops::Range<usize> = 24..1 << 21;
/// A bucket with more than this is sorted by itself.
const CROWD: u32 = 16;

/// A claim on a cell. Tickets sort by cell, then by rank, then by holder.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ticket(u128);

impl Ticket {
    #[inline]
    pub fn new(cell: Cell, rank: u64, holder: u32) -> Self {
        let cell = u32::from(cell.y) << 16 | u32::from(cell.x);
        Self(u128::from(cell) << 96 | u128::from(rank) << 32 | u128::from(holder))
    }

    #[inline]
    pub fn cell(self) -> Cell {
        Cell::new((self.0 >> 96) as u16, (self.0 >> 112) as u16)
    }

    #[inline]
    pub fn rank(self) -> u64 {
        (self.0 >> 32) as u64
    }

    #[inline]
    pub fn holder(self) -> u32 {
        self.0 as u32
    }
}

/// Deals the tickets into twice as many buckets by their cells, which leaves few out of place.
pub(super) fn sorted(size: Size, mut tickets: Vec<Ticket>) -> Vec<Ticket> {
    if tickets.len() < BUCKETED.start {
        tickets.sort_unstable();
    } else if tickets.len() >= BUCKETED.end {
        tickets.par_sort_unstable();
    } else {
        tickets = dealt(size, &tickets);
        // Whether two neighbours are in order is too random for a branch to be predicted.
        carry_greater_on(&mut tickets);
        carry_greater_on(&mut tickets);
        insertion_sort(&mut tickets);
    }
    tickets
}

fn dealt(size: Size, tickets: &[Ticket]) -> Vec<Ticket> {
    let buckets = (2 * tickets.len()).min(size.cells());
    let scale = ((buckets as u64) << 32) / size.cells() as u64;
    let bucket_of = |ticket: Ticket| ((size.index(ticket.cell()) * scale) >> 32) as usize;
    let mut ends = vec![0u32; buckets];
    tickets.iter().for_each(|&ticket| ends[bucket_of(ticket)] += 1);
    let is_crowded = ends.iter().fold(0, |most, &count| count.max(most)) > CROWD;
    ends.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));

    let mut dealt = tickets.to_vec();
    for &ticket in tickets {
        let end = &mut ends[bucket_of(ticket)];
        dealt[*end as usize] = ticket;
        *end += 1;
    }
    if is_crowded {
        dealt.chunk_by_mut(|&a, &b| bucket_of(a) == bucket_of(b)).for_each(<[_]>::sort_unstable);
    }
    dealt
}

/// One pass of a bubble sort.
fn carry_greater_on(tickets: &mut [Ticket]) {
    let mut carried = tickets[0];
    for place in 1..tickets.len() {
        let (next, is_less) = (tickets[place], tickets[place] < carried);
        tickets[place - 1] = select_unpredictable(is_less, next, carried);
        carried = select_unpredictable(is_less, carried, next);
    }
    tickets[tickets.len() - 1] = carried;
}

fn insertion_sort(tickets: &mut [Ticket]) {
    for mut place in 1..tickets.len() {
        while place > 0 && tickets[place] < tickets[place - 1] {
            tickets.swap(place, place - 1);
            place -= 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::mix;

    #[test]
    fn tickets_sort_however_they_are_spread() {
        let size = Size::new(300, 200).unwrap();
        for (count, cells) in
            [(0, 1), (23, 9), (24, 60_000), (5000, 3), (5000, 900), (90_000, 60_000)]
        {
            let ticket = |holder: u32| {
                let draw = mix(holder.into());
                Ticket::new(size.cell_at(59_999 - (draw % cells) as usize), draw >> 60, holder)
            };
            let mut tickets: Vec<Ticket> = (0..count).map(ticket).collect();
            let found = sorted(size, tickets.clone());
            tickets.sort_by_key(|it| (it.cell(), it.rank(), it.holder()));
            assert_eq!(found, tickets);
        }
    }
}
