//! Finding a mate nearby.

use std::ops::Range;

use smallvec::SmallVec;

use super::{
    prelude::*,
    tickets::{self, Ticket},
};

/// Those that may be mates, in the order of their cells and then of their ids.
pub(super) struct Mates {
    grid: Grid,
    radius: usize,
    all: Vec<Ticket>,
    /// The place in `all` at which each row of the grid begins, and then its end.
    starts: Vec<u32>,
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
        let (all, mut starts) = (tickets::sorted(grid.size, all), vec![0; grid.size.height() + 1]);
        all.iter().for_each(|it| starts[usize::from(it.cell().y)] += 1);
        starts.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        Some(Self { grid, radius, all, starts, key })
    }

    /// Whether any is near the animal in a row, which is not its own mate.
    pub fn has_any(&self, row: usize, cell: Cell) -> bool {
        self.near(cell).flat_map(|places| &self.all[places]).any(|it| it.holder() != row as u32)
    }

    /// The row of a random one of those.
    pub fn pick(&self, Id(id): Id, cell: Cell) -> Option<u32> {
        let (first, row) = self.row(cell.y.into());
        let own = row.binary_search_by_key(&(cell, id), |it| (it.cell(), it.rank()));
        let own = own.ok().map(|place| first + place);
        let near: SmallVec<[_; 32]> = self.near(cell).collect();
        let count = near.iter().map(Range::len).sum::<usize>() - usize::from(own.is_some());
        let (mut skipped, own) = (self.key.below(id, count), own.unwrap_or(usize::MAX));
        let without_own = near.iter().flat_map(|it| {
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

    /// Those in a row of the grid, after the place in `all` of the first.
    fn row(&self, y: usize) -> (usize, &[Ticket]) {
        let (start, end) = (self.starts[y] as usize, self.starts[y + 1] as usize);
        (start, &self.all[start..end])
    }

    /// The places in `all` of those within the radius, in order.
    fn near(&self, cell: Cell) -> impl Iterator<Item = Range<usize>> {
        let size = self.grid.size;
        let (rows, columns) = (self.spans(cell.y, size.height()), self.spans(cell.x, size.width()));
        // Whole rows lie side by side, and are taken at once.
        let at_once = if columns[0].len() == size.width() { size.height() } else { 1 };
        let bands = rows.into_iter().flat_map(move |it| {
            it.clone().step_by(at_once).map(move |y| y..it.end.min(y + at_once))
        });
        bands.flat_map(move |band| {
            let (start, end) = (self.starts[band.start] as usize, self.starts[band.end] as usize);
            let place = move |x| {
                start + self.all[start..end].partition_point(|it| usize::from(it.cell().x) < x)
            };
            let columns =
                columns.clone().into_iter().filter(move |it| start < end && !it.is_empty());
            columns.map(move |it| place(it.start)..place(it.end))
        })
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
