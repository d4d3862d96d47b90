//! The cells that animals could go to, and which of them they like best.

use super::{prelude::*, subjects::Subjects};
use crate::formula::{Formula, Need, Prepared};

/// So many choices are scored at a time, which bounds the memory that they take.
const BATCH: usize = 1 << 16;

#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub cell: Cell,
    /// In eighths of a circle.
    pub turn: u8,
    pub distance: u8,
}

/// Scores choices by `prefers`, on the state as one step begins.
pub(super) struct Judge<'a> {
    formulas: &'a Formulas<'a>,
    prefers: Option<(&'a Formula, Prepared<'a>)>,
    acting: Subjects<'a>,
    step: u8,
}

impl<'a> Judge<'a> {
    /// Each animal has about so many `choices`.
    pub fn new(
        turn: &'a Turn,
        formulas: &'a Formulas,
        acting: Subjects<'a>,
        step: u8,
        choices: usize,
    ) -> Self {
        let prefers = turn.species().prefers.formula();
        let prefers =
            prefers.map(|it| (it, it.prepare(formulas, acting.len.saturating_mul(choices))));
        Self { formulas, prefers, acting, step }
    }

    /// For each row, `list` adds its choices to a list. `take` then gets the places among them of those
    /// with the greatest score, with the choices themselves.
    pub fn favourites(
        &self,
        rows: impl Iterator<Item = usize>,
        mut list: impl FnMut(usize, &mut Vec<Choice>),
        mut take: impl FnMut(usize, &[usize], &[Choice]),
    ) {
        let (mut rows, mut best) = (rows.peekable(), Vec::new());
        while rows.peek().is_some() {
            let (mut owners, mut choices) = (Vec::new(), Vec::new());
            while let Some(row) = rows.next_if(|_| choices.len() < BATCH) {
                list(row, &mut choices);
                owners.resize(choices.len(), row as u32);
            }
            let (scores, mut first) = (self.scores(&owners, &choices), 0);
            for own in owners.chunk_by(u32::eq) {
                let scores = &scores[first..][..own.len()];
                let greatest = scores.iter().copied().fold(f64::MIN, f64::max);
                best.clear();
                best.extend((0..own.len()).filter(|&place| scores[place] == greatest));
                take(own[0] as usize, &best, &choices[first..]);
                first += own.len();
            }
        }
    }

    fn scores(&self, rows: &[u32], choices: &[Choice]) -> Vec<f64> {
        let Some((formula, prepared)) = &self.prefers else { return vec![0.0; rows.len()] };
        let size = self.formulas.rules.grid.size;
        let address = |(&row, it): (&u32, &Choice)| {
            Key(self.acting.id(row as usize)).draw(u64::from(self.step) << 32 | size.index(it.cell))
        };
        let draws = formula.uses().iter().any(|it| it.need == Need::Draw);
        let addresses: Vec<u64> =
            rows.iter().zip(choices).take_while(|_| draws).map(address).collect();
        let cells: Vec<Cell> = choices.iter().map(|it| it.cell).collect();
        let turns: Vec<f64> = choices.iter().map(|it| it.turn.into()).collect();
        let distances: Vec<f64> = choices.iter().map(|it| it.distance.into()).collect();
        let mut them = self.acting.clone().at_rows(rows);
        (them.cells, them.addresses, them.turns, them.distances) =
            (&cells, &addresses, &turns, &distances);
        self.formulas.run(formula, prepared, Whom::Animals(&them))
    }
}
