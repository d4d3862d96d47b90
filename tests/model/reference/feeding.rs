//! "Grazing and predation", in a species' turn.

use std::collections::{BTreeMap, BTreeSet};

use super::{Ground, Result, Thing, World, rules::Food};

/// The place of each that has eaten, with what it took.
type Meals = BTreeMap<usize, f64>;

impl World {
    pub(super) fn feeding(&mut self, s: usize) -> Result<()> {
        let species = &self.rules.clone().species[s];
        let mut meals = BTreeMap::new();
        for (f, (food, energy)) in species.eats.iter().enumerate() {
            let (bites, energies) = (self.read_if_any(s, &species.bite)?, self.read(s, energy)?);
            let bite = |place: usize| bites.as_ref().map_or(f64::INFINITY, |bites| bites[place]);
            let mut hungry = self.actors(s);
            hungry.retain(|&place| self.animals[place].gain.is_none());
            hungry.sort_by_key(|&place| self.keys.eat.varied(f).draw(self.animals[place].id));
            let (taken, eaten) = match food {
                Food::Layer(name) => (self.graze(name, hungry, bite), BTreeSet::new()),
                Food::Thing(thing) => {
                    let appetite = self.keys.appetite.varied(f);
                    hungry.retain(|&place| appetite.passes(self.animals[place].id, bite(place)));
                    self.catch(s, *thing, hungry)
                }
            };
            for (place, amount) in taken {
                self.animals[place].gain = Some((energies[place] * amount).min(1e12));
                meals.insert(self.animals[place].id, amount);
            }
            if let Food::Thing(Thing::Species(prey)) = *food {
                self.kill(prey, "eaten", |animal| eaten.contains(&animal.id));
            }
        }
        let is_noted = self.notes_meals();
        for animal in self.animals.iter_mut().filter(|animal| is_noted && animal.acts_for(s)) {
            animal.meal = meals.get(&animal.id).copied().unwrap_or(0.0);
        }
        Ok(())
    }

    fn notes_meals(&self) -> bool {
        let mut foods = self.rules.species.iter().flat_map(|species| &species.eats);
        let formulas = self.settings.values.iter().filter(|(key, _)| !key.ends_with(".set"));
        let mut words = formulas.flat_map(|(_, text)| text.split(|c: char| !c.is_alphanumeric()));
        foods.any(|it| matches!(it.0, Food::Layer(_))) || words.any(|word| word == "meal")
    }

    fn graze(&mut self, layer: &str, hungry: Vec<usize>, bite: impl Fn(usize) -> f64) -> Meals {
        let mut meals = Meals::new();
        for place in hungry {
            let left = &mut self.layers.get_mut(layer).unwrap()[self.animals[place].cell];
            let amount = bite(place).min(*left);
            if amount > 0.0 {
                *left -= amount;
                meals.insert(place, amount);
            }
        }
        meals
    }

    /// Also gives the ids of the prey.
    fn catch(&mut self, s: usize, food: Thing, hungry: Vec<usize>) -> (Meals, BTreeSet<u64>) {
        let (mut queues, mut prey) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
        for place in hungry {
            queues.entry(self.animals[place].cell).or_default().push(place);
        }
        for animal in self.animals.iter().filter(|animal| Thing::Species(animal.species) == food) {
            prey.entry(animal.cell).or_default().push(animal.id);
        }
        let (amounts, shares) = (self.amounts(food), self.rules.species[s].shares_food);
        let (mut meals, mut eaten) = (Meals::new(), BTreeSet::new());
        for (cell, queue) in queues.into_iter().filter(|it| amounts[it.0] > 0) {
            let (e, p) = (queue.len(), amounts[cell]);
            let (eaters, taken) = if shares { (e, p) } else { (e.min(p), e.min(p)) };
            meals.extend(queue[..eaters].iter().map(|&place| (place, 1.0)));
            match food {
                Thing::Grass => self.ground[cell] = Ground::Bare,
                _ => eaten.extend(self.keys.prey.varied(s).lowest(taken, prey[&cell].clone())),
            }
        }
        (meals, eaten)
    }
}
