//! The section "A tick": its order, and the steps "Arrival" and "Infection".

use super::{Animal, Keys, Thing, World};

impl World {
    pub fn step(&mut self) {
        self.tick += 1;
        self.keys = Keys::new(self.seed, self.tick);
        for animal in &mut self.animals {
            (animal.is_newborn, animal.steps_taken, animal.gain) = (false, 0, None);
        }
        self.life();
        for species in 0..self.rules.species.len() {
            self.movement(species);
            self.feeding(species);
            self.hunger_and_death(species);
            self.loneliness(species);
            self.breeding(species);
        }
        self.births();
        self.arrival();
        self.infection();
        self.bites();
        self.interventions();
    }

    fn arrival(&mut self) {
        let mut arrived = 0;
        for s in 0..self.rules.species.len() {
            let species = &self.rules.species[s];
            let Some(&(food, _)) = species.eats.first() else { continue };
            if self.amounts(food).iter().sum::<usize>() as u64 > species.arrive_above
                && let Some(cell) = self.keys.arrival.pick(arrived, &self.open_cells(s))
            {
                self.appear(s, cell);
                self.record(s, "arrived", 1);
                arrived += 1;
            }
        }
    }

    fn infection(&mut self) {
        let standing: Vec<Vec<usize>> =
            (0..self.rules.species.len()).map(|s| self.amounts(Thing::Species(s))).collect();
        for place in 0..self.animals.len() {
            if let Some(new) = self.first_change(&self.animals[place], &standing) {
                self.record(self.animals[place].species, "lost", 1);
                self.record(new, "gained", 1);
                self.change_species(place, new);
            }
        }
    }

    fn first_change(&self, animal: &Animal, standing: &[Vec<usize>]) -> Option<usize> {
        let mut tries = Vec::new();
        for (s, species) in self.rules.species.iter().enumerate() {
            for &(victim, chance) in &species.infects {
                if victim == animal.species && standing[s][animal.cell] > 0 {
                    tries.push((s, self.keys.infect, chance));
                }
            }
        }
        for &(s, chance) in &self.rules.species[animal.species].becomes {
            tries.push((s, self.keys.change, chance));
        }
        tries.retain(|&(s, key, chance)| {
            key.varied(s).passes(animal.id, chance)
                && self.rules.is_open(Thing::Species(s), animal.cell)
        });
        tries.first().map(|&(s, ..)| s)
    }

    pub(super) fn change_species(&mut self, place: usize, new: usize) {
        let (animal, species) = (&mut self.animals[place], &self.rules.species[new]);
        animal.traits =
            std::array::from_fn(|n| species.drifts[n].map(|_| animal.value(species, n)));
        animal.species = new;
    }
}
