//! The cells that animals could go to, and which of them they like best.

use super::{prelude::*, subjects::Subjects};
use crate::formula::{Formula, Need, Prepared};

/// About so many choices are scored at a time, which keeps them in the cache.
const BATCH: usize = 1 << 11;

/// A list in columns. It has room at its end, so that adding to it needs no branch.
pub(super) struct Choices {
    len: usize,
    cells: Vec<Cell>,
    /// In eighths of a circle.
    turns: Vec<u8>,
    distances: Vec<u8>,
}

impl Choices {
    #[inline]
    pub fn push_if(&mut self, is_wanted: bool, cell: Cell, turn: u8, distance: u8) {
        (self.cells[self.len], self.turns[self.len], self.distances[self.len]) =
            (cell, turn, distance);
        self.len += usize::from(is_wanted);
    }
}

/// Scores choices by `prefers`, on the state as one step begins.
pub(super) struct Judge<'a> {
    formulas: &'a Formulas<'a>,
    prefers: Option<(&'a Formula, Prepared<'a>)>,
    acting: Subjects<'a>,
    step: u8,
    choices: Choices,
    /// The row that has each choice.
    owners: Vec<u32>,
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
        let room = all.min(BATCH) + most;
        let choices = Choices {
            len: 0,
            cells: vec![Cell::default(); room],
            turns: vec![0; room],
            distances: vec![0; room],
        };
        Self {
            formulas,
            prefers,
            acting,
            step,
            choices,
            owners: Vec::with_capacity(room),
            scores: Vec::new(),
        }
    }

    /// For each row, `list` adds its choices. `take` then gets the places among them of those with the
    /// greatest score, with their cells.
    pub fn favourites(
        &mut self,
        mut rows: impl Iterator<Item = usize>,
        mut list: impl FnMut(usize, &mut Choices),
        mut take: impl FnMut(usize, &mut [usize], &[Cell]),
    ) {
        let (mut ends, mut best) = (Vec::new(), Vec::new());
        loop {
            self.choices.len = 0;
            self.owners.clear();
            while self.choices.len < BATCH
                && let Some(row) = rows.next()
            {
                list(row, &mut self.choices);
                self.owners.resize(self.choices.len, row as u32);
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
        let Self { choices, owners, scores, .. } = self;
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
    let greatest = scores.iter().fold(f64::MIN, |most, &it| if it > most { it } else { most });
    places.resize(places.len().max(scores.len()), 0);
    let mut count = 0;
    for (place, &score) in scores.iter().enumerate() {
        places[count] = place;
        count += usize::from(score == greatest);
    }
    &mut places[..count]
}
