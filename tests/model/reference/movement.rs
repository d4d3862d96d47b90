//! "Movement", in a species' turn.

use std::collections::BTreeMap;

use super::{Animal, SPEED, Species, Thing, VISION, World, space::Direction};

#[derive(Clone, Copy)]
pub struct Choice {
    pub direction: Direction,
    pub cell: usize,
}

/// Each cell's distance from what a species flees and seeks, before the limit of vision.
struct Distances {
    fled: Vec<usize>,
    sought: Vec<usize>,
}

impl World {
    pub(super) fn movement(&mut self, s: usize) {
        let species = self.rules.species[s].clone();
        let distances = Distances {
            fled: self.distances(&species, &species.flees),
            sought: self.distances(&species, &species.seeks),
        };
        for j in 0.. {
            let tries = |animal: &Animal| {
                animal.acts_for(s)
                    && j < self.keys.pace.round(animal.id, animal.value(&species, SPEED))
            };
            if !self.animals.iter().any(tries) {
                return;
            }
            let standing = self.amounts(Thing::Species(s));
            let mut picks = Vec::new();
            for (place, animal) in self.animals.iter().enumerate().filter(|a| tries(a.1)) {
                let choices = self.best_choices(animal, &standing, &distances);
                picks.extend(self.pick_step(animal, j, &choices).map(|choice| (place, choice)));
            }
            if species.one_per_cell {
                picks = self.after_pushing(picks, j);
            }
            let any_go_straight = self.rules.species.iter().any(|it| it.straight_chance > 0.0);
            for (place, Choice { direction, cell }) in picks {
                let animal = &mut self.animals[place];
                (animal.cell, animal.direction) = (cell, any_go_straight.then_some(direction));
                animal.steps_taken += 1;
            }
        }
    }

    /// `standing` counts the animal's own species on each cell.
    pub(super) fn choices(&self, animal: &Animal, standing: &[usize]) -> Vec<Choice> {
        let species = &self.rules.species[animal.species];
        let mut choices = Vec::with_capacity(8);
        for &direction in &species.directions {
            if let Some(cell) = self.space.offset(animal.cell, direction)
                && self.rules.is_open(Thing::Species(animal.species), cell)
                && !(species.one_per_cell && standing[cell] > 0)
            {
                choices.push(Choice { direction, cell });
            }
        }
        choices
    }

    fn distances(&self, species: &Species, things: &[Thing]) -> Vec<usize> {
        let mut targets = Vec::new();
        for &thing in things {
            let amounts = self.amounts(thing);
            targets.extend((0..self.space.cells()).filter(|&cell| amounts[cell] > 0));
        }
        self.space.distances(targets, &species.directions)
    }

    fn best_choices(&self, animal: &Animal, standing: &[usize], to: &Distances) -> Vec<Choice> {
        let vision = animal.value(&self.rules.species[animal.species], VISION);
        let v = self.keys.sight.round(animal.id, vision);
        let fled = |choice: &Choice| to.fled[choice.cell].min(v);
        let sought = |choice: &Choice| to.sought[choice.cell].min(v);
        let mut choices = self.choices(animal, standing);
        let greatest = choices.iter().map(fled).max();
        choices.retain(|choice| Some(fled(choice)) == greatest);
        let least = choices.iter().map(sought).min();
        choices.retain(|choice| Some(sought(choice)) == least);
        choices
    }

    fn pick_step(&self, animal: &Animal, j: usize, choices: &[Choice]) -> Option<Choice> {
        let chance = self.rules.species[animal.species].straight_chance;
        match choices.iter().find(|choice| Some(choice.direction) == animal.direction) {
            Some(&ahead) if self.keys.straight.varied(j).passes(animal.id, chance) => Some(ahead),
            _ => self.keys.walk.varied(j).pick(animal.id, choices),
        }
    }

    fn after_pushing(&self, mut picks: Vec<(usize, Choice)>, j: usize) -> Vec<(usize, Choice)> {
        picks.sort_by_key(|&(place, _)| self.keys.push.varied(j).draw(self.animals[place].id));
        let mut winners = BTreeMap::new();
        for pick in picks {
            winners.entry(pick.1.cell).or_insert(pick);
        }
        winners.into_values().collect()
    }
}
