//! The section "Formulas": a setting's formula, its range, and who reads it.

mod functions;
mod parse;
mod reading;
mod sum;

use parse::Tree;
pub use reading::{Reading, Subject};

use super::{Animal, Result, World};

const MOST: f64 = 1e12;

#[derive(Clone)]
pub struct Formula {
    key: String,
    tree: Tree,
    range: (f64, f64),
}

impl Formula {
    pub fn new(key: &str, text: &str) -> Self {
        Self { key: key.to_owned(), tree: parse::tree(text), range: range(key) }
    }

    /// Nothing unless the setting is a plain number.
    pub fn plain(&self) -> Option<f64> {
        if let Tree::Number(number) = self.tree { Some(number) } else { None }
    }

    pub fn is_zero(&self) -> bool {
        self.plain() == Some(0.0)
    }

    pub fn reads(&self, name: &str) -> bool {
        self.tree.has_name(name)
    }

    /// FNV-1a of the key.
    fn hash(&self) -> u64 {
        let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        self.key.bytes().fold(0xcbf2_9ce4_8422_2325, mix)
    }
}

fn range(key: &str) -> (f64, f64) {
    match key.split('.').nth(1).unwrap_or_default() {
        field if field.ends_with("_chance") => (0.0, 1.0),
        "infects" | "becomes" | "density" | "diffuse" => (0.0, 1.0),
        "speed" | "litter" => (0.0, 16.0),
        "vision" => (0.0, 32.0),
        field if field.ends_with("energy") => (0.0, MOST),
        "bite" | "eats" | "scatter_on" => (0.0, MOST),
        "cost" | "leaves" => (-MOST, MOST),
        "count" | "arrivals" | "amount" | "breed_age" => (0.0, u32::MAX.into()),
        _ => (f64::MIN, f64::MAX),
    }
}

impl World {
    pub(super) fn read_once(&self, formula: &Formula) -> Result<f64> {
        Reading::new(self, formula).of(Subject::WORLD)
    }

    /// For each cell, and NaN off the land.
    pub(super) fn read_cells(&self, formula: &Formula) -> Result<Vec<f64>> {
        let (reading, mut values) =
            (Reading::new(self, formula), vec![f64::NAN; self.space.cells()]);
        for cell in self.land() {
            values[cell] = reading.of(Subject::cell(cell))?;
        }
        Ok(values)
    }

    /// For each place in the list of animals, and NaN for those that are not concerned.
    pub(super) fn read_animals(
        &self,
        formula: &Formula,
        is_concerned: impl Fn(&Animal) -> bool,
    ) -> Result<Vec<f64>> {
        let reading = Reading::new(self, formula);
        let read = |a| if is_concerned(a) { reading.of(Subject::animal(a)) } else { Ok(f64::NAN) };
        self.animals.iter().map(read).collect()
    }

    /// By those who act in the turn of the species.
    pub(super) fn read(&self, s: usize, formula: &Formula) -> Result<Vec<f64>> {
        self.read_animals(formula, |animal| animal.acts_for(s))
    }

    pub(super) fn read_if_any(
        &self,
        s: usize,
        formula: &Option<Formula>,
    ) -> Result<Option<Vec<f64>>> {
        formula.as_ref().map(|formula| self.read(s, formula)).transpose()
    }

    pub(super) fn read_trait(&self, s: usize, n: usize) -> Result<Vec<f64>> {
        let settings = self.read(s, &self.rules.species[s].traits[n])?;
        Ok(self
            .animals
            .iter()
            .zip(settings)
            .map(|(a, value)| a.traits[n].unwrap_or(value))
            .collect())
    }
}
