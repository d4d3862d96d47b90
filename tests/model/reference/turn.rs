//! "Attributes", "Hunger", "Mortality" and "Loneliness", in a species' turn.

use std::collections::BTreeSet;

use super::{Animal, Result, Thing, World, rules::NEVER};

impl World {
    pub(super) fn attributes(&mut self, s: usize) -> Result<()> {
        let species = &self.rules.clone().species[s];
        for attribute in &species.attributes {
            let Some(values) = self.read_if_any(s, &attribute.next)? else { continue };
            for place in self.actors(s) {
                self.animals[place].attributes.insert(attribute.name.clone(), values[place]);
            }
        }
        for (layer, amount) in &species.leaves {
            let amounts = self.read(s, amount)?;
            for place in self.actors(s) {
                self.layers.get_mut(layer).unwrap()[self.animals[place].cell] += amounts[place];
            }
        }
        Ok(())
    }

    pub(super) fn hunger(&mut self, s: usize) -> Result<()> {
        let species = &self.rules.clone().species[s];
        let (costs, most) =
            (self.read(s, &species.cost)?, self.read_if_any(s, &species.max_energy)?);
        for place in self.actors(s) {
            let animal = &mut self.animals[place];
            let energy = animal.energy + animal.gain.unwrap_or(0.0)
                - costs[place]
                - species.step_cost * animal.steps_taken as f64
                - species.vision_cost * animal.vision;
            animal.energy = most.as_ref().map_or(energy, |most| energy.min(most[place]));
            animal.hunger = if animal.gain.is_some() { 0 } else { animal.hunger + 1 };
        }
        let starves = |a: &Animal| a.energy < 0.0 || a.hunger >= species.starve_after;
        self.kill(s, "starved", |a| a.acts_for(s) && starves(a));
        Ok(())
    }

    pub(super) fn mortality(&mut self, s: usize) -> Result<()> {
        let species = &self.rules.clone().species[s];
        for place in self.actors(s) {
            self.animals[place].age += 1;
        }
        let chances = self.read(s, &species.death_chance)?;
        let risks =
            self.actors(s).into_iter().map(|place| (self.animals[place].id, chances[place]));
        let unlucky = risks.filter(|&(id, chance)| self.keys.death.passes(id, chance));
        let unlucky = BTreeSet::from_iter(unlucky.map(|it| it.0));
        self.kill(s, "aged", |a| a.acts_for(s) && a.age >= species.max_age);
        self.kill(s, "died_by_chance", |a| unlucky.contains(&a.id));
        Ok(())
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
            let has_company = self.space.within(animal.cell, radius as usize).any(has_another);
            animal.loneliness = if has_company { 0 } else { animal.loneliness + 1 };
        }
        self.kill(s, "lonely", |animal| animal.acts_for(s) && animal.loneliness > max_lonely);
    }

    pub(super) fn kill(&mut self, species: usize, cause: &str, dies: impl Fn(&Animal) -> bool) {
        let dead = self.remove(dies);
        self.record(species, cause, dead);
    }
}
