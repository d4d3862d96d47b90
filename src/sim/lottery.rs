//! Fair choices among rivals. The lowest draws win, so the order of storage plays no part.

use std::hint::select_unpredictable;

use super::{
    herd::Occupancy,
    prelude::*,
    tickets::{self, Ticket},
};
use crate::grid::Size;

/// Some rows, each of which wants a cell.
pub(super) struct Rivals<C, D> {
    pub size: Size,
    pub rows: Selection,
    pub cell: C,
    pub draw: D,
}

/// Some animals, each of which wants the cell that it stands on.
pub(super) fn rivals_in_place(
    size: Size,
    (ids, positions): (&[Id], &[Position]),
    rows: Selection,
    key: Key,
) -> Rivals<impl Fn(usize) -> Cell + Sync + Copy, impl Fn(usize) -> u64 + Sync + Copy> {
    let cell = move |row: usize| positions[row].0;
    Rivals { size, rows, cell, draw: move |row: usize| key.draw(ids[row].0) }
}

impl<C: Fn(usize) -> Cell + Sync + Copy, D: Fn(usize) -> u64 + Sync + Copy> Rivals<C, D> {
    /// One for each cell. `claims` is room to work in.
    pub fn winners(mut self, claims: &mut Occupancy) -> Selection {
        for pair in self.contests(claims).windows(2) {
            self.rows.set(pair[1].holder() as usize, pair[0].cell() != pair[1].cell());
        }
        self.rows
    }

    /// The [queues](Self::queues) of the cells that more than one wants.
    pub fn contests(&self, claims: &mut Occupancy) -> Vec<Ticket> {
        let cell = self.cell;
        let wishes = self.rows.map(move |row| (cell(row), row as u32));
        let claims = claims.of(&wishes, |it| it.0);
        let contested = Selection::on(claims.shared(), &wishes, |it| it.0);
        tickets::sorted(self.size, contested.map(|place| self.ticket(wishes[place].1 as usize)))
    }

    /// Pairs these off with `others`, cell by cell, and gives those of each side that found a
    /// partner. Both sides must stand on the same cells.
    pub fn pair_with<E, F>(mut self, mut others: Rivals<E, F>) -> (Selection, Selection)
    where
        E: Fn(usize) -> Cell + Sync + Copy,
        F: Fn(usize) -> u64 + Sync + Copy,
    {
        let (ours, theirs) = (self.queues(), others.queues());
        let (our_lengths, their_lengths) = (lengths(&ours), lengths(&theirs));
        admit(&ours, &their_lengths, &mut self.rows);
        admit(&theirs, &our_lengths, &mut others.rows);
        (self.rows, others.rows)
    }

    /// By cell, and the luckiest first.
    fn queues(&self) -> Vec<Ticket> {
        tickets::sorted(self.size, self.rows.map(|row| self.ticket(row)))
    }

    #[inline]
    fn ticket(&self, row: usize) -> Ticket {
        Ticket::new((self.cell)(row), (self.draw)(row), row as u32)
    }
}

/// Visits each ticket with the number of its cell's queue and its place in that. It has no branch,
/// since the lengths of the queues are random.
#[inline]
fn each_in_queues(tickets: &[Ticket], mut visit: impl FnMut(Ticket, usize, u32)) {
    let (mut queue, mut place) = (0, 0);
    let mut cell = tickets.first().copied().unwrap_or_default().cell();
    for &ticket in tickets {
        let is_first = std::mem::replace(&mut cell, ticket.cell()) != ticket.cell();
        (queue, place) = (queue + usize::from(is_first), select_unpredictable(is_first, 0, place));
        visit(ticket, queue, place);
        place += 1;
    }
}

/// Of each queue, in order.
fn lengths(tickets: &[Ticket]) -> Vec<u32> {
    let mut lengths = vec![1; tickets.len()];
    each_in_queues(tickets, |_, queue, place| lengths[queue] = place + 1);
    lengths
}

/// Leaves selected only so many of each queue.
fn admit(tickets: &[Ticket], numbers: &[u32], rows: &mut Selection) {
    each_in_queues(tickets, |it, queue, place| {
        rows.set(it.holder() as usize, place < numbers[queue])
    });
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
