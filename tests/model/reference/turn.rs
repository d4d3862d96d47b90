//! "Feeding", "Hunger and death" and "Loneliness", in a species' turn.

use std::collections::{BTreeMap, BTreeSet};

use super::{Animal, Ground, Thing, VISION, World, rules::NEVER};

impl World {
    pub(super) fn feeding(&mut self, s: usize) {
        for f in 0..self.rules.species[s].eats.len() {
            self.feed_on(s, f);
        }
    }

    fn feed_on(&mut self, s: usize, f: usize) {
        let species = &self.rules.species[s];
        let (food, gain) = species.eats[f];
        let amounts = self.amounts(food);
        let prey = self.ids_by_cell(|animal| Thing::Species(animal.species) == food);
        let (mut fed, mut eaten) = (BTreeSet::new(), BTreeSet::new());
        for (cell, hungry) in self.ids_by_cell(|a| a.acts_for(s) && a.gain.is_none()) {
            let (e, p) = (hungry.len(), amounts[cell]);
            if p == 0 {
                continue;
            }
            let (eaters, taken) = if species.shares_food { (e, p) } else { (e.min(p), e.min(p)) };
            fed.extend(self.keys.eat.varied(f).lowest(eaters, hungry));
            match food {
                Thing::Grass => self.ground[cell] = Ground::Bare,
                _ => eaten.extend(self.keys.prey.varied(s).lowest(taken, prey[&cell].clone())),
            }
        }
        for animal in self.animals.iter_mut().filter(|animal| fed.contains(&animal.id)) {
            animal.gain = Some(gain);
        }
        if let Thing::Species(prey) = food {
            self.kill(prey, "eaten", |animal| eaten.contains(&animal.id));
        }
    }

    fn ids_by_cell(&self, counts: impl Fn(&Animal) -> bool) -> BTreeMap<usize, Vec<u64>> {
        let mut ids = BTreeMap::<_, Vec<_>>::new();
        for animal in self.animals.iter().filter(|animal| counts(animal)) {
            ids.entry(animal.cell).or_default().push(animal.id);
        }
        ids
    }

    pub(super) fn hunger_and_death(&mut self, s: usize) {
        let (species, death) = (self.rules.species[s].clone(), self.keys.death);
        for animal in self.animals.iter_mut().filter(|animal| animal.acts_for(s)) {
            let energy = animal.energy + animal.gain.unwrap_or(0.0)
                - species.cost
                - species.step_cost * animal.steps_taken as f64
                - species.vision_cost * animal.value(&species, VISION);
            animal.energy = energy.min(species.max_energy);
            animal.hunger = if animal.gain.is_some() { 0 } else { animal.hunger + 1 };
            animal.age += 1;
        }
        let starves =
            |animal: &Animal| animal.energy < 0.0 || animal.hunger >= species.starve_after;
        self.kill(s, "starved", |a| a.acts_for(s) && starves(a));
        self.kill(s, "aged", |a| a.acts_for(s) && a.age >= species.max_age);
        self.kill(s, "died_by_chance", |a| {
            a.acts_for(s) && death.passes(a.id, species.death_chance)
        });
    }

    pub(super) fn loneliness(&mut self, s: usize) {
        let species = &self.rules.species[s];
        let max_lonely = species.max_lonely;
        let Some(radius) = species.pack_radius.or((max_lonely != NEVER).then_some(1)) else {
            return;
        };
        let standing = self.amounts(Thing::Species(s));
        for animal in self.animals.iter_mut().filter(|animal| animal.acts_for(s)) {
            let has_another = |cell: usize| standing[cell] > usize::from(cell == animal.cell);
            let has_company = self.space.any_within(animal.cell, radius as usize, has_another);
            animal.loneliness = if has_company { 0 } else { animal.loneliness + 1 };
        }
        self.kill(s, "lonely", |animal| animal.acts_for(s) && animal.loneliness > max_lonely);
    }

    fn kill(&mut self, species: usize, cause: &str, dies: impl Fn(&Animal) -> bool) {
        let dead = self.remove(dies);
        self.record(species, cause, dead);
    }
}
