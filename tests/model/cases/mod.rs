//! Random starts and edits, which are the same on every run of the tests.

mod classic;
mod ecosystem;
mod edits;
mod formulas;
mod grammar;
mod values;
mod vocabulary;

pub use classic::classic_tables;
pub use ecosystem::{Ecosystem, WITH_FORMULAS};

use crate::reference::{Key, Space};

pub struct Dice {
    key: Key,
    rolls: u64,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self { key: Key(Key(seed).draw(1)), rolls: 0 }
    }

    pub fn between(&mut self, least: usize, most: usize) -> usize {
        least + self.below(most - least + 1)
    }

    fn seed(&mut self) -> u64 {
        self.below(usize::MAX) as u64 >> self.pick(&[0, 0, 33, 62])
    }

    fn rule(&mut self) -> String {
        match self.below(6) {
            0 | 1 => "B3/S23".to_owned(),
            2 => "B3/S12345".to_owned(),
            _ => format!("B{}/S{}", self.neighbour_counts(), self.neighbour_counts()),
        }
    }

    fn neighbour_counts(&mut self) -> String {
        ('0'..='9').filter(|_| self.below(5) < 2).collect()
    }

    fn grass(&mut self, space: Space) -> Vec<usize> {
        let sparseness = self.between(2, 5);
        (0..space.cells()).filter(|_| self.one_in(sparseness)).collect()
    }

    /// Up to `most` of them, and at least one if there are any, in any order.
    fn some<T>(&mut self, mut choices: Vec<T>, most: usize) -> Vec<T> {
        let count = self.between(1, most).min(choices.len());
        (0..count).map(|_| choices.swap_remove(self.below(choices.len()))).collect()
    }

    /// One of the words of a text.
    fn word(&mut self, words: &str) -> String {
        self.pick(&words.split_whitespace().collect::<Vec<_>>()).to_owned()
    }

    /// Favours the edges and corners.
    fn cell(&mut self, space: Space) -> usize {
        let [x, y] = [space.width, space.height].map(|length| {
            if self.one_in(3) { self.pick(&[0, length - 1]) } else { self.below(length) }
        });
        y * space.width + x
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn one_in(&mut self, n: usize) -> bool {
        self.below(n) == 0
    }

    fn below(&mut self, n: usize) -> usize {
        self.rolls += 1;
        self.key.below(self.rolls, n)
    }
}
