//! The section "A tick": its order, and the step "Arrival".

use super::{Animal, Keys, Result, Thing, World, rules::Food};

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
        for species in self.order_of_turns() {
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

    pub(super) fn order_of_turns(&self) -> Vec<usize> {
        let all = &self.rules.species;
        let share =
            |a: usize, b: usize| all[a].eats.iter().any(|x| all[b].eats.iter().any(|y| x.0 == y.0));
        let turn_at = |place: usize| {
            let mut rivals = vec![place];
            while let Some(next) = (0..all.len())
                .find(|&s| !rivals.contains(&s) && rivals.iter().any(|&r| share(r, s)))
            {
                rivals.push(next);
            }
            rivals.sort_by_key(|&s| self.keys.ties.draw(s as u64));
            rivals[rivals.iter().filter(|&&s| s < place).count()]
        };
        let is_listed = self.settings.get("turn_order") == "listed";
        (0..all.len()).map(|place| if is_listed { place } else { turn_at(place) }).collect()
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
}
