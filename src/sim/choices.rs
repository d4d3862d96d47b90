//! The cells that animals could go to, and which of them they like best.

use super::{prelude::*, subjects::Subjects};
use crate::formula::{Formula, Need, Prepared};

/// About so many choices are scored at a time, which keeps them in the cache.
const BATCH: usize = 1 << 11;

/// A cell that an animal could go to.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub cell: Cell,
    /// In eighths of a circle.
    pub turn: u8,
    pub distance: u8,
}

/// A list in columns. It has room at its end, so that adding to it needs no branch.
pub(super) struct Choices {
    len: usize,
    /// The row that has each.
    owners: Vec<u32>,
    cells: Vec<Cell>,
    turns: Vec<u8>,
    distances: Vec<u8>,
}

impl Choices {
    fn with_room(room: usize) -> Self {
        let (turns, distances) = (vec![0; room], vec![0; room]);
        Self { len: 0, owners: vec![0; room], cells: vec![Cell::default(); room], turns, distances }
    }

    #[inline]
    pub fn add(&mut self, row: usize, Choice { cell, turn, distance }: Choice) {
        (self.owners[self.len], self.cells[self.len]) = (row as u32, cell);
        (self.turns[self.len], self.distances[self.len]) = (turn, distance);
        self.len += 1;
    }

    /// Adds those of the first `count` jumps for which `is_wanted` gives 1, with no branch.
    #[inline(always)]
    pub fn add_some<const N: usize>(
        &mut self,
        row: usize,
        (cells, distances): (&[Cell; N], &[u8; N]),
        count: usize,
        is_wanted: impl Fn(usize) -> u32,
    ) {
        let (room, mut kept) = (self.len..self.len + N, 0);
        self.owners[room.clone()].fill(row as u32);
        let (kept_cells, kept_distances) =
            (&mut self.cells[room.clone()], &mut self.distances[room]);
        for lane in 0..count.min(N) {
            (kept_cells[kept % N], kept_distances[kept % N]) = (cells[lane], distances[lane]);
            kept += is_wanted(lane) as usize;
        }
        self.len += kept;
    }
}

/// Scores choices by `prefers`, on the state as one step begins.
pub(super) struct Judge<'a> {
    formulas: &'a Formulas<'a>,
    prefers: Option<(&'a Formula, Prepared<'a>)>,
    acting: Subjects<'a>,
    step: u8,
    choices: Choices,
    scores: Vec<f64>,
}

impl<'a> Judge<'a> {
    /// No animal tries to add more than `most` choices.
    pub fn new(
        turn: &'a Turn,
        formulas: &'a Formulas,
        acting: Subjects<'a>,
        step: u8,
        most: usize,
    ) -> Self {
        let all = acting.len.saturating_mul(most);
        let prefers = turn.species().prefers.formula().map(|it| (it, it.prepare(formulas, all)));
        let choices = Choices::with_room(all.min(BATCH) + most);
        Self { formulas, prefers, acting, step, choices, scores: Vec::new() }
    }

    /// For each row, `list` adds its choices. `take` then gets the places among them of those with the
    /// greatest score, with their cells.
    pub fn favourites(
        &mut self,
        mut rows: impl Iterator<Item = usize>,
        mut list: impl FnMut(usize, &mut Choices),
        mut take: impl FnMut(usize, &mut [usize], &[Cell]),
    ) {
        let (mut ends, mut best) = (Vec::with_capacity(BATCH / 8), Vec::new());
        loop {
            self.choices.len = 0;
            while self.choices.len < BATCH
                && let Some(row) = rows.next()
            {
                list(row, &mut self.choices);
                ends.push((row, self.choices.len));
            }
            if ends.is_empty() {
                return;
            }
            self.score();
            let mut first = 0;
            for (row, end) in ends.drain(..) {
                take(
                    row,
                    places_of_greatest(&self.scores[first..end], &mut best),
                    &self.choices.cells[first..end],
                );
                first = end;
            }
        }
    }

    fn score(&mut self) {
        let Self { choices, scores, .. } = self;
        let owners = &choices.owners[..choices.len];
        let Some((formula, prepared)) = &self.prefers else {
            return scores.resize(owners.len(), 0.0);
        };
        let size = self.formulas.rules.grid.size;
        let address = |(&row, &cell): (&u32, &Cell)| {
            Key(self.acting.id(row as usize)).draw(u64::from(self.step) << 32 | size.index(cell))
        };
        let draws = formula.uses().iter().any(|it| it.need == Need::Draw);
        let addresses: Vec<u64> = if draws {
            owners.iter().zip(&choices.cells).map(address).collect()
        } else {
            Vec::new()
        };
        let mut them = self.acting.clone().at_rows(owners);
        (them.cells, them.addresses) = (&choices.cells, &addresses);
        (them.turns, them.distances) = (&choices.turns, &choices.distances);
        self.formulas.run(formula, prepared, Whom::Animals(&them), scores);
    }
}

#[inline]
fn places_of_greatest<'a>(scores: &[f64], places: &'a mut Vec<usize>) -> &'a mut [usize] {
    if places.len() < scores.len() {
        places.resize(scores.len(), 0);
    }
    let (places, mut greatest, mut count) = (&mut places[..], f64::MIN, 0);
    for (place, &score) in scores.iter().enumerate() {
        count = std::hint::select_unpredictable(score > greatest, 0, count);
        places[count] = place;
        count += usize::from(score >= greatest);
        greatest = if greatest > score { greatest } else { score };
    }
    &mut places[..count]
}
