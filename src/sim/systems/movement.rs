use super::{
    prelude::*,
    senses::{Drawn, Senses},
};
use crate::{
    grid::{Direction, Directions},
    model::Chance,
    sim::{dice::Key, lottery::Rivals},
};

impl Turn<'_, '_> {
    /// Every animal takes its steps: away from what it flees, towards what it seeks, and otherwise
    /// at random. Gives how many each took, if steps cost anything.
    pub fn walk(&mut self) -> Vec<u8> {
        let mut taken = vec![0; if self.species.step_cost.0 > 0.0 { self.adults } else { 0 }];
        let (paces, senses) = (self.draw_each(Trait::Speed, Purpose::Pace), self.look_around());
        for step in 0..paces.most() {
            let mut picks = self.pick_directions(step, &paces, senses.as_ref());
            if self.species.one_per_cell {
                self.hold_back_rivals(step, &mut picks);
            }
            self.go(&picks);
            parallel::zip(&mut taken, &picks, |steps, pick| *steps += u8::from(pick.is_some()));
        }
        taken
    }

    fn pick_directions(
        &mut self,
        step: u8,
        paces: &Drawn,
        senses: Option<&Senses>,
    ) -> Vec<Direction> {
        let whim = Whim::new(self.land.dice, step, self.species.straight_chance);
        let (animals, ways) = (self.animals(), self.ways());
        let mut picks = vec![Direction::NONE; self.adults];
        if ways.are_clear() && senses.is_none() && paces.all_exceed(step) {
            // Only those beside a wall lack any choice, and the others can pick many at a time.
            whim.pick_freely(animals, ways.directions, &mut picks);
            for row in ways.beside_walls(animals) {
                picks[row] = whim.pick(animals, row, ways.from(animals.places[row].0));
            }
            return picks;
        }
        let mut choices = ways.of_each(animals);
        senses.inspect(|senses| senses.narrow(self.land, animals, &mut choices));
        let choices = &choices[..];
        parallel::update(
            &mut picks,
            #[inline(always)]
            move |row, pick| {
                *pick = whim.pick(
                    animals,
                    row,
                    choices[row] & Directions::all_if(step < paces.of(row)),
                );
            },
        );
        picks
    }

    /// Of those that picked the same cell, only one goes.
    fn hold_back_rivals(&mut self, step: u8, picks: &mut [Direction]) {
        let (grid, key) =
            (self.land.rules.grid, self.land.dice.key(Purpose::Push).varied(step.into()));
        let (animals, wishes) = (self.land.herds[self.id].first(self.adults), &*picks);
        let rivals = Rivals {
            size: grid.size,
            rows: Selection::of(wishes, |pick| pick.is_some()),
            cell: move |row: usize| grid.step(animals.places[row].0, wishes[row]),
            draw: move |row: usize| key.draw(animals.ids[row].0),
        };
        rivals
            .winners(&mut self.land.scratch.claims)
            .update(picks, |pick, goes| *pick = if goes { *pick } else { Direction::NONE });
    }

    fn go(&mut self, picks: &[Direction]) {
        let (grid, remembers) = (self.land.rules.grid, self.land.rules.keeps_directions);
        let Table { places, headings, .. } = self.herd().relocate(picks.len());
        parallel::zip(places, picks, move |place, &pick| place.0 = grid.step(place.0, pick));
        parallel::zip(headings, picks, move |heading, &pick| {
            let after_step = if remembers { pick } else { Direction::NONE };
            heading.0 = if pick.is_some() { after_step } else { heading.0 };
        });
    }

    pub(super) fn ways(&self) -> Ways<'_> {
        let own_kind = self.species.one_per_cell.then(|| self.land.cells_of(self.id.into()));
        let obstacles = [self.land.rules.closed_to(self.id), own_kind];
        Ways { grid: self.land.rules.grid, directions: self.species.directions, obstacles }
    }
}

/// Where a species can step.
#[derive(Clone, Copy)]
pub(super) struct Ways<'a> {
    grid: Grid,
    directions: Directions,
    obstacles: [Option<&'a Plane>; 2],
}

impl Ways<'_> {
    #[inline(always)]
    pub fn from(self, cell: Cell) -> Directions {
        let mut choices = self.directions & self.grid.exits(cell);
        for obstacle in self.obstacles.iter().flatten() {
            choices = choices & !self.grid.towards(obstacle, cell);
        }
        choices
    }

    fn are_clear(self) -> bool {
        matches!(self.obstacles, [None, None])
    }

    fn of_each(self, animals: Columns) -> Vec<Directions> {
        let (Self { grid, directions, .. }, places) = (self, animals.places);
        let mut choices = vec![directions; places.len()];
        parallel::zip(&mut choices, places, move |choices, it| {
            *choices = directions & grid.exits(it.0)
        });
        for obstacle in self.obstacles.into_iter().flatten() {
            parallel::zip(&mut choices, places, move |choices, place| {
                *choices = *choices & !grid.towards(obstacle, place.0);
            });
        }
        choices
    }

    fn beside_walls(self, animals: Columns) -> Vec<usize> {
        if self.grid.wraps() {
            return Vec::new();
        }
        let size = self.grid.size;
        Selection::of(animals.places, move |place| size.is_on_edge(place.0)).map(|row| row)
    }
}

/// How an animal decides among equally good choices.
#[derive(Clone, Copy)]
struct Whim {
    walk: Key,
    straight: Key,
    straight_chance: Chance,
}

impl Whim {
    fn new(dice: &mut Dice, step: u8, straight_chance: Chance) -> Self {
        let [walk, straight] =
            [Purpose::Walk, Purpose::Straight].map(|it| dice.key(it).varied(step.into()));
        Self { walk, straight, straight_chance }
    }

    #[inline(always)]
    fn pick(self, animals: Columns, row: usize, choices: Directions) -> Direction {
        let id = animals.ids[row].0;
        let at_random = choices.nth(self.walk.below(id, choices.len()));
        if !self.straight_chance.is_possible() {
            return at_random;
        }
        let heading = animals.headings[row].0;
        let keeps_on = choices.contains(heading) & self.straight.passes(id, self.straight_chance.0);
        std::hint::select_unpredictable(keeps_on, heading, at_random)
    }

    /// As [`Self::pick`], for animals that all have the same four or eight choices.
    fn pick_freely(self, animals: Columns, choices: Directions, picks: &mut [Direction]) {
        let (nth, bits) = (choices.members(), choices.len().ilog2());
        let at_random = move |id: u64| nth(self.walk.bits(id, bits));
        if !self.straight_chance.is_possible() {
            return parallel::zip(picks, animals.ids, move |pick, id| *pick = at_random(id.0));
        }
        let goes_straight = self.straight.odds(self.straight_chance);
        parallel::zip(picks, animals.headings, |pick, heading| *pick = heading.0);
        parallel::zip(picks, animals.ids, move |pick, id| {
            let keeps_on = choices.contains(*pick) & goes_straight(id.0);
            *pick = std::hint::select_unpredictable(keeps_on, *pick, at_random(id.0));
        });
    }
}
