//! Finding a mate nearby.

use std::ops::Range;

use super::{
    prelude::*,
    tickets::{self, Ticket},
};

/// Those that may be mates, in the order of their cells and then of their ids.
pub(super) struct Mates {
    grid: Grid,
    radius: usize,
    all: Vec<Ticket>,
    key: Key,
}

impl Mates {
    /// `None` if the acting species breeds without.
    pub fn of(turn: &Turn, ids: &[Id], positions: &[Position]) -> Option<Self> {
        let (grid, species) = (turn.rules.grid, turn.species());
        let is_fit = species.mate.is_given().then(|| turn.value(&species.mate))?;
        let fit = (0..ids.len()).filter(|&row| is_fit.at(row) != 0.0);
        let all = fit.map(|row| Ticket::new(positions[row].0, ids[row].0, row as u32)).collect();
        let (radius, key) =
            (species.mate_radius.0.min(1 << 16) as usize, turn.dice.key(Purpose::Mate));
        Some(Self { grid, radius, all: tickets::sorted(grid.size, all), key })
    }

    /// The row of a random one near an animal, which is not its own mate.
    pub fn pick(&self, Id(id): Id, cell: Cell) -> Option<u32> {
        let own = self.all.binary_search_by_key(&(cell, id), |it| (it.cell(), it.rank())).ok();
        let near = self.near(cell);
        let count = near.iter().map(Range::len).sum::<usize>() - usize::from(own.is_some());
        let (mut skipped, own) = (self.key.below(id, count), own.unwrap_or(usize::MAX));
        let without_own = near.into_iter().flat_map(|it| {
            [it.start..it.end.min(own), it.start.max(own.saturating_add(1))..it.end]
        });
        for places in without_own {
            match skipped.checked_sub(places.len()) {
                Some(left) => skipped = left,
                None => return Some(self.all[places.start + skipped].holder()),
            }
        }
        None
    }

    /// The places in `all` of those within the radius, in order.
    fn near(&self, cell: Cell) -> Vec<Range<usize>> {
        let (size, width) = (self.grid.size, self.grid.size.width());
        let place =
            |index: usize| self.all.partition_point(|it| size.index(it.cell()) < index as u64);
        let (rows, columns) = (self.spans(cell.y, size.height()), self.spans(cell.x, width));
        if columns[0].len() == width {
            return rows.map(|it| place(it.start * width)..place(it.end * width)).into();
        }
        let in_row = |y: usize| {
            let spans = columns.clone().into_iter().filter(|it| !it.is_empty());
            spans.map(move |it| place(y * width + it.start)..place(y * width + it.end))
        };
        rows.into_iter().flatten().flat_map(in_row).collect()
    }

    /// The columns or rows within the radius of one, in rising order.
    fn spans(&self, centre: u16, side: usize) -> [Range<usize>; 2] {
        let (centre, radius) = (usize::from(centre), self.radius);
        let (start, end) = (centre.saturating_sub(radius), side.min(centre + radius + 1));
        match self.grid.wraps() {
            true if 2 * radius + 1 >= side => [0..side, 0..0],
            true if radius > centre => [0..end, side + centre - radius..side],
            true => [0..centre + radius + 1 - end, start..end],
            false => [start..end, 0..0],
        }
    }
}
