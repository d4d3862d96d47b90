//! The section "A tick": its order, and the steps "Arrival" and "Change of species".

use std::collections::BTreeMap;

use super::{Animal, Formula, Key, Keys, Result, Thing, World, rules::Food};

impl World {
    pub fn step(&mut self) -> Result<()> {
        self.all_or_nothing(Self::tick)
    }

    fn tick(&mut self) -> Result<()> {
        self.tick += 1;
        self.keys = Keys::new(self.seed, self.tick);
        for animal in &mut self.animals {
            (animal.is_newborn, animal.steps_taken, animal.gain) = (false, 0, None);
        }
        self.globals()?;
        self.life()?;
        self.layers()?;
        for species in 0..self.rules.species.len() {
            self.movement(species)?;
            self.feeding(species)?;
            self.attributes(species)?;
            self.hunger(species)?;
            self.mortality(species)?;
            self.loneliness(species);
            self.breeding(species)?;
        }
        self.births()?;
        self.arrival()?;
        self.changes_of_species()?;
        if self.rules.has_grass {
            self.bites()?;
        }
        self.interventions()
    }

    fn arrival(&mut self) -> Result<()> {
        let mut arrived = Vec::<Animal>::new();
        for (s, species) in self.rules.clone().species.iter().enumerate() {
            let mut n = self.keys.arrivals.varied(s).round(0, self.read_once(&species.arrivals)?);
            if let Some(&(Food::Thing(food), _)) = species.eats.first() {
                let new = arrived.iter().filter(|a| Thing::Species(a.species) == food).count();
                let plenty = self.amounts(food).iter().sum::<usize>() + new;
                n += usize::from(plenty as u64 > species.arrive_above);
            }
            if n > 0 {
                let (site, address) = (self.site(s, |_| true), arrived.len() as u64);
                let cells = self.scatter(site, n, self.keys.arrival, address)?;
                arrived.extend(self.newcomers(s, &cells)?);
                self.record(s, "arrived", cells.len());
            }
        }
        self.join(arrived);
        Ok(())
    }

    fn changes_of_species(&mut self) -> Result<()> {
        let (rules, mut changes) = (self.rules.clone(), BTreeMap::new());
        for (s, species) in rules.species.iter().enumerate() {
            let standing = self.amounts(Thing::Species(s));
            for (victim, chance) in &species.infects {
                for place in self.passing(*victim, s, self.keys.infect, chance)? {
                    if standing[self.animals[place].cell] > 0 {
                        changes.entry(place).or_insert(s);
                    }
                }
            }
        }
        for (old, species) in rules.species.iter().enumerate() {
            for (s, chance) in &species.becomes {
                for place in self.passing(old, *s, self.keys.change, chance)? {
                    changes.entry(place).or_insert(*s);
                }
            }
        }
        for (&place, &new) in &changes {
            self.record(self.animals[place].species, "lost", 1);
            self.record(new, "gained", 1);
        }
        self.change_species(&changes)
    }

    /// The places of those of the old species that have the luck and the room to be of the new.
    fn passing(&self, old: usize, new: usize, key: Key, chance: &Formula) -> Result<Vec<usize>> {
        let chances = self.read_animals(chance, |animal| animal.species == old)?;
        let passes = |&place: &usize| {
            let Animal { id, species, cell, .. } = self.animals[place];
            species == old
                && key.varied(new).passes(id, chances[place])
                && self.rules.is_open(Thing::Species(new), cell)
        };
        Ok((0..self.animals.len()).filter(passes).collect())
    }

    /// Takes the new species of the animal in each place.
    pub(super) fn change_species(&mut self, changes: &BTreeMap<usize, usize>) -> Result<()> {
        let mut changed = Vec::new();
        for (new, species) in self.rules.species.iter().enumerate() {
            let places = Vec::from_iter(changes.keys().filter(|place| changes[place] == new));
            let mut animals = Vec::from_iter(places.iter().map(|&&it| self.animals[it].clone()));
            for animal in &mut animals {
                (animal.species, animal.traits) = (new, species.evolving(animal.traits));
                animal.attributes.retain(|name, _| species.has(name));
            }
            self.start_attributes(new, &mut animals)?;
            changed.extend(places.into_iter().zip(animals));
        }
        for (&place, animal) in changed {
            self.animals[place] = animal;
        }
        Ok(())
    }
}
