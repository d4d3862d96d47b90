//! "Movement" with `jumps`.

use super::{
    Animal, Key, Result, World,
    movement::{Choice, Pick, Step},
    rules::Gait,
};

impl World {
    pub(super) fn jumps(&self, mut step: Step) -> Result<Vec<Pick>> {
        let (mut jumps, mut r) = (Vec::new(), 0);
        while !step.movers.is_empty() {
            let [walk, push] =
                [self.keys.walk, self.keys.push].map(|it| Key(it.varied(step.j).draw(r)));
            let mut picks = Vec::new();
            for place in std::mem::take(&mut step.movers) {
                let animal = &self.animals[place];
                let choices = self.best(animal, self.landings(animal, &step), &step)?;
                let choice = walk.pick(animal.id, &choices).unwrap();
                picks.extend((choice.cell != animal.cell).then_some((place, choice)));
            }
            if step.species.one_per_cell {
                (picks, step.movers) = self.after_pushing(picks, push);
            }
            for &(place, choice) in &picks {
                step.standing[self.animals[place].cell] -= 1;
                step.standing[choice.cell] += 1;
            }
            jumps.extend(picks);
            r += 1;
        }
        Ok(jumps)
    }

    fn landings(&self, animal: &Animal, step: &Step) -> Vec<Choice> {
        let (v, directions) = (self.sight(animal), &step.species.directions);
        let mut cells = Vec::new();
        if step.species.gait == Gait::JumpsInArea {
            cells = self.space.within(animal.cell, v).collect();
            cells.retain(|&cell| self.space.steps(animal.cell, cell, directions) <= v);
        } else {
            for (dx, dy) in directions {
                let line =
                    (0..=v as isize).map(|n| self.space.offset(animal.cell, (n * dx, n * dy)));
                cells.extend(line.flatten());
            }
        }
        cells.sort();
        cells.dedup();
        cells.retain(|&cell| {
            cell == animal.cell || self.may_enter(animal.species, cell, &step.standing)
        });
        cells.into_iter().map(|cell| Choice { direction: None, cell }).collect()
    }
}
