//! Putting animals in the order of their cells, in time that grows only with their number.

use crate::grid::{Cell, Size, parallel};

/// Outside this range, sorting by buckets does not pay for its time or its memory.
const BUCKETED: std::ops::Range<usize> = 24..1 << 21;
/// If any bucket has more than this, each is sorted by itself.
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

pub(super) fn sorted(size: Size, mut tickets: Vec<Ticket>) -> Vec<Ticket> {
    if tickets.len() < BUCKETED.start {
        tickets.sort_unstable();
    } else if tickets.len() >= BUCKETED.end {
        parallel::sort(&mut tickets);
    } else {
        return dealt(size, &tickets);
    }
    tickets
}

/// Deals the tickets into twice as many buckets by their cells, which leaves few out of place.
fn dealt(size: Size, tickets: &[Ticket]) -> Vec<Ticket> {
    let buckets = (2 * tickets.len()).min(size.cells());
    let scale = ((buckets as u64) << 32) / size.cells() as u64;
    let bucket_of = move |ticket: Ticket| ((size.index(ticket.cell()) * scale) >> 32) as u32;
    let mut places: Vec<(u32, u32)> = tickets.iter().map(|&it| (bucket_of(it), 0)).collect();

    let (mut starts, mut most) = (vec![0u32; buckets], 0);
    for (bucket, before) in &mut places {
        *before = starts[*bucket as usize];
        starts[*bucket as usize] += 1;
        most |= *before;
    }
    starts.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));

    let (mut dealt, mut followers) = (tickets.to_vec(), 0);
    for (number, &ticket) in tickets.iter().enumerate() {
        let (bucket, before) = places[number];
        let place = starts[bucket as usize] + before;
        (dealt[place as usize], places[followers]) = (ticket, (place, before));
        followers += usize::from(before > 0);
    }
    match most < CROWD {
        true => sort_buckets(&mut dealt, &mut places[..followers]),
        false => {
            dealt.chunk_by_mut(|&a, &b| bucket_of(a) == bucket_of(b)).for_each(<[_]>::sort_unstable)
        }
    }
    dealt
}

/// A bubble sort of all buckets at once, with no branch to mispredict. `followers` has the place of each
/// ticket that is not the first of its bucket, and how many come before it there.
fn sort_buckets(tickets: &mut [Ticket], mut followers: &mut [(u32, u32)]) {
    while !followers.is_empty() {
        let mut left = 0;
        for number in 0..followers.len() {
            let (place, before) = followers[number];
            let pair = &mut tickets[place as usize - 1..][..2];
            let lesser = usize::from(pair[1] < pair[0]);
            (pair[0], pair[1]) = (pair[lesser], pair[1 - lesser]);
            followers[left] = (place - 1, before - 1);
            left += usize::from(before > 1);
        }
        followers = &mut followers[..left];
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
