//! The step "Change of species".

use std::collections::BTreeMap;

use super::{Animal, Result, Thing, World};

/// The new species of the animal in each place.
type Changes = BTreeMap<usize, usize>;

impl World {
    pub(super) fn changes_of_species(&mut self) -> Result<()> {
        let mut changes = self.infections()?;
        for (place, s) in self.own_changes()? {
            changes.entry(place).or_insert(s);
        }
        let before = self.clone();
        self.find_room(&mut changes);
        for (&place, &new) in &changes {
            self.record(self.animals[place].species, "lost", 1);
            self.record(new, "gained", 1);
        }
        self.change_species(&before, &changes)
    }

    fn infections(&self) -> Result<Changes> {
        let (is_once, mut caught) = (self.is_set("infects_once"), Vec::new());
        for (s, species) in self.rules.species.iter().enumerate() {
            let standing = self.amounts(Thing::Species(s));
            for (victim, chance) in &species.infects {
                let chances = self.read_animals(chance, |animal| animal.species == *victim)?;
                for (place, animal) in
                    self.animals.iter().enumerate().filter(|it| it.1.species == *victim)
                {
                    let (p, k) = (chances[place], standing[animal.cell]);
                    let q = if k == 1 || is_once { p } else { 1.0 - libm::pow(1.0 - p, k as f64) };
                    if k > 0
                        && self.keys.infect.varied(s).passes(animal.id, q)
                        && self.may_be(s, animal)
                    {
                        let luck = if is_once {
                            s as u64
                        } else {
                            self.keys.ties.varied(3 + s).draw(animal.id)
                        };
                        caught.push((luck, place, s));
                    }
                }
            }
        }
        caught.sort();
        Ok(caught.into_iter().rev().map(|(_, place, s)| (place, s)).collect())
    }

    /// An animal may come more than once, and its first change counts.
    fn own_changes(&self) -> Result<Vec<(usize, usize)>> {
        let mut changes = Vec::new();
        for (old, species) in self.rules.species.iter().enumerate() {
            let mut entries = Vec::new();
            for (s, chance) in species.becomes.iter().filter(|it| !it.1.is_zero()) {
                entries.push((*s, self.read_animals(chance, |animal| animal.species == old)?));
            }
            for group in
                entries.chunks(if self.is_set("becomes_in_order") { 1 } else { usize::MAX })
            {
                for (place, animal) in
                    self.animals.iter().enumerate().filter(|it| it.1.species == old)
                {
                    let sum_of = |n: usize| group[..n].iter().map(|it| it.1[place]).sum::<f64>();
                    let (key, total) =
                        (self.keys.change.varied(group[0].0), sum_of(group.len()).max(1.0));
                    let first =
                        (0..group.len()).find(|&n| key.passes(animal.id, sum_of(n + 1) / total));
                    let new = first.map(|n| group[n].0).filter(|&s| self.may_be(s, animal));
                    changes.extend(new.map(|s| (place, s)));
                }
            }
        }
        Ok(changes)
    }

    fn may_be(&self, s: usize, animal: &Animal) -> bool {
        self.rules.is_open(Thing::Species(s), animal.cell)
    }

    fn find_room(&mut self, changes: &mut Changes) {
        let species = 0..self.rules.species.len();
        let mut standing = Vec::from_iter(species.map(|s| self.amounts(Thing::Species(s))));
        let mut seekers =
            Vec::from_iter(changes.clone().into_iter().filter(|it| self.is_spaced(it.1)));
        seekers.sort_by_key(|it| self.keys.ties.varied(1).draw(self.animals[it.0].id));
        for (place, s) in seekers {
            let changed = Animal { species: s, ..self.animals[place].clone() };
            let aside =
                self.keys.ties.varied(2).pick(changed.id, &self.choices(&changed, &standing[s]));
            match Some(changed.cell)
                .filter(|&own| standing[s][own] == 0)
                .or(aside.map(|it| it.cell))
            {
                Some(cell) => (self.animals[place].cell, standing[s][cell]) = (cell, 1),
                None => _ = changes.remove(&place),
            }
        }
    }

    /// Their formulas see the world `before`.
    pub(super) fn change_species(&mut self, before: &Self, changes: &Changes) -> Result<()> {
        let mut changed = Vec::new();
        for (new, species) in self.rules.species.iter().enumerate() {
            let places = Vec::from_iter(changes.keys().filter(|place| changes[place] == new));
            let mut animals = Vec::from_iter(places.iter().map(|&&it| self.animals[it].clone()));
            for animal in &mut animals {
                (animal.species, animal.traits) = (new, species.evolving(animal.traits));
                animal.attributes.retain(|name, _| species.has(name));
            }
            before.start_attributes(new, &mut animals)?;
            changed.extend(places.into_iter().zip(animals));
        }
        for (&place, animal) in changed {
            self.animals[place] = animal;
        }
        Ok(())
    }
}
