//! Putting animals in the order of their cells, in time that grows only with their number.

use crate::grid::{Cell, Size, parallel};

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
        parallel::sort(&mut tickets);
    } else {
        tickets = dealt(size, &tickets);
        // These sort every bucket of up to three, so that what follows seldom mispredicts a branch.
        [0, 1, 0].into_iter().for_each(|first| order_pairs(&mut tickets[first..]));
        insertion_sort(&mut tickets);
    }
    tickets
}

fn dealt(size: Size, tickets: &[Ticket]) -> Vec<Ticket> {
    let buckets = (2 * tickets.len()).min(size.cells());
    let scale = ((buckets as u64) << 32) / size.cells() as u64;
    let bucket_of = move |ticket: Ticket| ((size.index(ticket.cell()) * scale) >> 32) as u32;
    let mut places = vec![(0, 0); tickets.len()];
    parallel::zip(&mut places, tickets, move |(bucket, _), &ticket| *bucket = bucket_of(ticket));

    let (mut starts, mut most) = (vec![0u32; buckets], 0);
    for (bucket, place) in &mut places {
        *place = starts[*bucket as usize];
        starts[*bucket as usize] += 1;
        most |= *place;
    }
    starts.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));

    let mut dealt = tickets.to_vec();
    for (&ticket, (bucket, place)) in tickets.iter().zip(places) {
        dealt[(starts[bucket as usize] + place) as usize] = ticket;
    }
    if most >= CROWD {
        dealt.chunk_by_mut(|&a, &b| bucket_of(a) == bucket_of(b)).for_each(<[_]>::sort_unstable);
    }
    dealt
}

fn order_pairs(tickets: &mut [Ticket]) {
    for pair in tickets.as_chunks_mut::<2>().0 {
        let lesser = usize::from(pair[1] < pair[0]);
        *pair = [pair[lesser], pair[1 - lesser]];
    }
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
    use crate::random::mix;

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
