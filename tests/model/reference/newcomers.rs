//! The section "Animals": what one has when it appears, and "Scattering".

use std::collections::BTreeSet;

use super::{
    Animal, Key, Result, Thing, World,
    formula::{Reading, Subject},
    rules::Energy,
};

impl World {
    /// Animals with no parent, which have only their ids, their cells and their traits.
    pub(super) fn blanks(&mut self, species: usize, cells: &[usize]) -> Vec<Animal> {
        let traits = self.rules.species[species].evolving([None; 4]);
        let blank = |(id, &cell)| Animal { id, species, cell, traits, ..Animal::default() };
        let animals = (self.next_id..).zip(cells).map(blank).collect();
        self.next_id += cells.len() as u64;
        animals
    }

    pub(super) fn equip(&self, s: usize, animals: &mut [Animal]) -> Result<()> {
        self.start_attributes(s, animals)?;
        match &self.rules.species[s].energy {
            Energy::Between(low, high) => {
                for animal in animals {
                    animal.energy = low + (high - low) * self.keys.energy.unit(animal.id);
                }
            }
            Energy::Formula(formula) => {
                let reading = Reading::new(self, formula);
                for animal in animals {
                    animal.energy = reading.of(Subject::animal(animal))?;
                }
            }
        }
        Ok(())
    }

    /// Gives each the attributes of the species that it lacks.
    pub(super) fn start_attributes(&self, s: usize, animals: &mut [Animal]) -> Result<()> {
        for attribute in &self.rules.species[s].attributes {
            let reading = Reading::new(self, &attribute.start);
            for animal in animals.iter_mut().filter(|a| !a.attributes.contains_key(&attribute.name))
            {
                let value = reading.of(Subject::animal(animal))?;
                animal.attributes.insert(attribute.name.clone(), value);
            }
        }
        Ok(())
    }

    /// They have yet to join.
    pub(super) fn newcomers(&mut self, s: usize, cells: &[usize]) -> Result<Vec<Animal>> {
        let mut animals = self.blanks(s, cells);
        self.equip(s, &mut animals)?;
        Ok(animals)
    }

    pub(super) fn appear(&mut self, s: usize, cells: &[usize]) -> Result<()> {
        let animals = self.newcomers(s, cells)?;
        self.join(animals);
        Ok(())
    }

    pub(super) fn join(&mut self, animals: Vec<Animal>) {
        self.animals.extend(animals);
        self.animals.sort_by_key(|animal| animal.id);
    }

    pub(super) fn is_spaced(&self, s: usize) -> bool {
        self.rules.species[s].one_per_cell && !self.rules.stacked_start
    }

    /// Where a species may be scattered, of the cells that are seen.
    pub(super) fn site(&self, s: usize, sees: impl Fn(usize) -> bool) -> Site {
        let is_open = |&cell: &usize| sees(cell) && self.rules.is_open(Thing::Species(s), cell);
        let (open, standing) =
            (Vec::from_iter(self.land().filter(is_open)), self.amounts(Thing::Species(s)));
        let is_free = |&cell: &usize| !self.is_spaced(s) || standing[cell] == 0;
        Site { species: s, free: open.iter().copied().filter(is_free).collect(), open }
    }

    /// The cells of `n` animals, in cell order.
    pub(super) fn scatter(&self, site: Site, n: usize, key: Key, a: u64) -> Result<Vec<usize>> {
        let weights = match &self.rules.species[site.species].scatter_on {
            Some(formula) if n > 0 => Some(self.read_cells(formula)?),
            _ => None,
        };
        let mut cells = match (weights, self.is_spaced(site.species)) {
            (None, false) => (a..a + n as u64).filter_map(|a| key.pick(a, &site.open)).collect(),
            (None, true) => site.spaced(n, key, a),
            (Some(weights), false) => site.weighted(n, key, a, &weights),
            (Some(weights), true) => site.spaced_and_weighted(n, Key(key.draw(a)), &weights),
        };
        cells.sort();
        Ok(cells)
    }
}

pub struct Site {
    species: usize,
    open: Vec<usize>,
    pub free: BTreeSet<usize>,
}

impl Site {
    fn spaced(mut self, n: usize, key: Key, a: u64) -> Vec<usize> {
        let n = n.min(self.free.len());
        let spots = (a..).map(|a| key.pick(a, &self.open).unwrap());
        spots.filter(|cell| self.free.remove(cell)).take(n).collect()
    }

    fn weighted(self, n: usize, key: Key, a: u64, weights: &[f64]) -> Vec<usize> {
        let (mut sums, mut total) = (Vec::new(), 0.0);
        for cell in self.free.into_iter().filter(|&cell| weights[cell] > 0.0) {
            total += weights[cell];
            sums.push((cell, total));
        }
        let first_above = |mark| sums.get(sums.partition_point(|it| it.1 <= mark)).or(sums.last());
        (a..a + n as u64).filter_map(|a| first_above(key.unit(a) * total)).map(|it| it.0).collect()
    }

    fn spaced_and_weighted(self, n: usize, key: Key, weights: &[f64]) -> Vec<usize> {
        let wait = |cell: usize| -libm::log(1.0 - key.unit(cell as u64)) / weights[cell];
        let mut cells = Vec::from_iter(self.free.into_iter().filter(|&cell| weights[cell] > 0.0));
        cells.sort_by(|&a, &b| wait(a).total_cmp(&wait(b)));
        cells.truncate(n);
        cells
    }
}
