//! "Movement", in a species' turn.

use std::collections::BTreeMap;

use super::{
    Animal, Key, Result, SPEED, Species, Thing, VISION, World,
    formula::{Reading, Subject},
    rules::Gait,
    space::{Direction, angle},
};

#[derive(Clone, Copy)]
pub struct Choice {
    /// None for a jump.
    pub direction: Option<Direction>,
    pub cell: usize,
}

/// The place of an animal in their list, and where it wants to go.
pub type Pick = (usize, Choice);

/// What one step is decided by.
pub struct Step<'a> {
    pub j: usize,
    pub species: &'a Species,
    /// The places of those who try it.
    pub movers: Vec<usize>,
    /// How many of the species are on each cell.
    pub standing: Vec<usize>,
    /// Each cell's distance from what it flees and seeks, before the limit of vision.
    fled: &'a [usize],
    sought: &'a [usize],
    prefers: Option<Reading<'a>>,
}

impl World {
    pub(super) fn movement(&mut self, s: usize) -> Result<()> {
        let species = &self.rules.clone().species[s];
        let (speeds, visions) = (self.read_trait(s, SPEED)?, self.read_trait(s, VISION)?);
        let straight_chances = self.read(s, &species.straight_chance)?;
        for place in self.actors(s) {
            self.animals[place].vision = visions[place];
        }
        let [fled, sought] =
            &[&species.flees, &species.seeks].map(|it| self.distances(species, it));
        for j in 0.. {
            let mut movers = self.actors(s);
            movers.retain(|&place| j < self.keys.pace.round(self.animals[place].id, speeds[place]));
            if movers.is_empty() {
                break;
            }
            let prefers = species.prefers.as_ref().map(|formula| Reading::new(self, formula));
            let standing = self.amounts(Thing::Species(s));
            let step = Step { j, species, movers, standing, fled, sought, prefers };
            let picks = match species.gait {
                Gait::Steps => self.steps(step, &straight_chances)?,
                _ => self.jumps(step)?,
            };
            self.go(picks);
        }
        Ok(())
    }

    fn steps(&self, step: Step, straight_chances: &[f64]) -> Result<Vec<Pick>> {
        let [straight, walk, push] =
            [self.keys.straight, self.keys.walk, self.keys.push].map(|key| key.varied(step.j));
        let mut picks = Vec::new();
        for &place in &step.movers {
            let animal = &self.animals[place];
            let choices = self.best(animal, self.choices(animal, &step.standing), &step)?;
            let pick = match choices.iter().find(|choice| choice.direction == animal.direction) {
                Some(&ahead) if straight.passes(animal.id, straight_chances[place]) => Some(ahead),
                _ => walk.pick(animal.id, &choices),
            };
            picks.extend(pick.map(|choice| (place, choice)));
        }
        Ok(if step.species.one_per_cell { self.after_pushing(picks, push).0 } else { picks })
    }

    fn go(&mut self, picks: Vec<Pick>) {
        let keeps_directions = self.rules.keeps_directions();
        for (place, Choice { direction, cell }) in picks {
            let animal = &mut self.animals[place];
            animal.cell = cell;
            animal.steps_taken += 1;
            if direction.is_some() {
                animal.direction = direction.filter(|_| keeps_directions);
            }
        }
    }

    /// `standing` counts the animal's own species on each cell.
    pub(super) fn choices(&self, animal: &Animal, standing: &[usize]) -> Vec<Choice> {
        let mut choices = Vec::with_capacity(8);
        for &direction in &self.rules.species[animal.species].directions {
            let cell = self.space.offset(animal.cell, direction);
            let cell = cell.filter(|&cell| self.may_enter(animal.species, cell, standing));
            let cell = cell.filter(|&cell| !self.squeezes(animal.species, animal.cell, cell));
            choices.extend(cell.map(|cell| Choice { direction: Some(direction), cell }));
        }
        choices
    }

    pub(super) fn may_enter(&self, s: usize, cell: usize, standing: &[usize]) -> bool {
        self.rules.is_open(Thing::Species(s), cell)
            && !(self.rules.species[s].one_per_cell && standing[cell] > 0)
    }

    fn distances(&self, species: &Species, things: &[Thing]) -> Vec<usize> {
        let mut targets = Vec::new();
        for &thing in things {
            let amounts = self.amounts(thing);
            targets.extend((0..self.space.cells()).filter(|&cell| amounts[cell] > 0));
        }
        self.space.distances(targets, &species.directions)
    }

    pub(super) fn sight(&self, animal: &Animal) -> usize {
        self.keys.sight.round(animal.id, animal.vision)
    }

    pub(super) fn best(
        &self,
        animal: &Animal,
        mut choices: Vec<Choice>,
        step: &Step,
    ) -> Result<Vec<Choice>> {
        let v = self.sight(animal);
        let fled = |choice: &Choice| step.fled[choice.cell].min(v);
        let sought = |choice: &Choice| step.sought[choice.cell].min(v);
        let greatest = choices.iter().map(fled).max();
        choices.retain(|choice| Some(fled(choice)) == greatest);
        let least = choices.iter().map(sought).min();
        choices.retain(|choice| Some(sought(choice)) == least);
        let Some(prefers) = &step.prefers else { return Ok(choices) };
        let score = |choice: &Choice| prefers.of(self.choosing(animal, choice, step));
        let scores: Vec<f64> = choices.iter().map(score).collect::<Result<_>>()?;
        let highest = scores.iter().copied().fold(f64::MIN, f64::max);
        Ok(choices.into_iter().zip(scores).filter(|it| it.1 == highest).map(|it| it.0).collect())
    }

    fn choosing<'a>(&self, animal: &'a Animal, choice: &Choice, step: &Step) -> Subject<'a> {
        Subject {
            address: Key(animal.id).draw(((step.j as u64) << 32) + choice.cell as u64),
            cell: Some(choice.cell),
            turn: animal.direction.zip(choice.direction).map_or(0, |(old, new)| angle(old, new)),
            distance: self.space.steps(animal.cell, choice.cell, &step.species.directions),
            ..Subject::animal(animal)
        }
    }

    /// Those who go, and the places of the others.
    pub(super) fn after_pushing(&self, mut picks: Vec<Pick>, push: Key) -> (Vec<Pick>, Vec<usize>) {
        picks.sort_by_key(|&(place, _)| push.draw(self.animals[place].id));
        let (mut winners, mut losers) = (BTreeMap::new(), Vec::new());
        for pick in picks {
            if winners.entry(pick.1.cell).or_insert(pick).0 != pick.0 {
                losers.push(pick.0);
            }
        }
        (winners.into_values().collect(), losers)
    }
}
