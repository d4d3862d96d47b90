use super::prelude::*;
use crate::{
    grid::{Direction, Directions, Distances},
    model::Chance,
    sim::{dice::Key, lottery::Rivals},
};

impl Turn<'_> {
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
            taken
                .iter_mut()
                .zip(&picks)
                .for_each(|(n, &pick)| *n += u8::from(pick != Direction::NONE));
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
        match (ways.are_clear() && paces.all_exceed(step), senses) {
            (true, None) if ways.are_all_eight() => whim.pick(animals, |_, _| Directions::ALL),
            (true, None) => whim.pick(animals, move |_, cell| ways.within_walls(cell)),
            _ => whim.pick(animals, move |row, cell| {
                let choices = if step < paces.of(row) { ways.from(cell) } else { Directions::NONE };
                senses.map_or(choices, |senses| senses.best(row, cell, choices))
            }),
        }
    }

    /// Of those that picked the same cell, only one goes.
    fn hold_back_rivals(&mut self, step: u8, picks: &mut [Direction]) {
        let (grid, key) =
            (self.land.rules.grid, self.land.dice.key(Purpose::Push).varied(step.into()));
        let (animals, wishes) = (self.animals(), &*picks);
        let going = Rivals {
            rows: Selection::of(wishes, |&pick| pick != Direction::NONE),
            cell: move |row: usize| grid.step(animals.places[row].cell, wishes[row]),
            draw: |row: usize| key.draw(animals.ids[row].0),
        };
        let going = &going.winners(grid.size);
        parallel::update(picks, |row, pick| {
            *pick = if going.contains(row) { *pick } else { Direction::NONE }
        });
    }

    fn go(&mut self, picks: &[Direction]) {
        let grid = self.land.rules.grid;
        parallel::update(self.herd().places_mut(picks.len()), move |row, place| {
            place.cell = grid.step(place.cell, picks[row]);
            place.direction =
                if picks[row] == Direction::NONE { place.direction } else { picks[row] };
        });
    }

    pub(super) fn ways(&self) -> Ways<'_> {
        let own_kind =
            self.species.one_per_cell.then(|| &self.land.herds[self.id].occupancy().cells);
        let obstacles = [self.land.rules.closed_to(self.id), own_kind];
        Ways { grid: self.land.rules.grid, directions: self.species.directions, obstacles }
    }

    /// `None` if it steps blindly.
    fn look_around(&mut self) -> Option<Senses> {
        let (seeks, flees) = (&self.species.seeks.0, &self.species.flees.0);
        if seeks.is_empty() && flees.is_empty() {
            return None;
        }
        let sights = self.draw_each(Trait::Vision, Purpose::Sight);
        let (grid, reach) = (self.land.rules.grid, sights.most().into());
        let measure = |things: &Vec<Population>| {
            let mut targets = Plane::new(grid.size);
            things.iter().for_each(|&thing| targets.add(self.land.cells_of(thing)));
            (!targets.is_empty())
                .then(|| Distances::measure(grid, self.species.directions, targets, reach))
        };
        (reach > 0).then(|| Senses { lures: measure(seeks), threats: measure(flees), sights })
    }

    /// Each animal's speed or vision for this tick, as a whole number.
    fn draw_each(&mut self, feature: Trait, purpose: Purpose) -> Drawn {
        let usual = self.species.usual(feature);
        if !self.species.does_evolve(feature) && usual == f64::from(usual as u8) {
            return Drawn::Alike(usual as u8);
        }
        let (key, mut drawn) = (self.land.dice.key(purpose), vec![0; self.adults]);
        let (ids, value) = (self.animals().ids, self.animals().values(feature, self.species));
        parallel::update(&mut drawn, move |row, drawn| {
            *drawn = key.round(ids[row].0, value(row)) as u8
        });
        Drawn::Each(drawn)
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
    #[inline]
    pub fn from(self, cell: Cell) -> Directions {
        let blocked = self.obstacles.into_iter().flatten().map(|it| self.grid.towards(it, cell));
        blocked.fold(self.within_walls(cell), |choices, blocked| choices & !blocked)
    }

    #[inline]
    fn within_walls(self, cell: Cell) -> Directions {
        self.directions & self.grid.exits(cell)
    }

    fn are_clear(self) -> bool {
        matches!(self.obstacles, [None, None])
    }

    fn are_all_eight(self) -> bool {
        self.grid.wraps() && self.directions == Directions::ALL
    }
}

struct Senses {
    sights: Drawn,
    threats: Option<Distances>,
    lures: Option<Distances>,
}

impl Senses {
    /// The safest choices, and of those the most tempting.
    #[inline]
    fn best(&self, row: usize, cell: Cell, choices: Directions) -> Directions {
        let sight = self.sights.of(row).into();
        let safest = self.threats.as_ref().map_or(choices, |it| it.farthest(cell, choices, sight));
        self.lures.as_ref().map_or(safest, |it| it.nearest(cell, safest, sight))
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

    #[inline]
    fn pick(
        self,
        animals: Columns,
        choices: impl Fn(usize, Cell) -> Directions + Sync + Copy,
    ) -> Vec<Direction> {
        let (may_go_straight, goes_straight) =
            (self.straight_chance.is_possible(), self.straight.odds(self.straight_chance));
        let (Columns { ids, places, .. }, mut picks) =
            (animals, vec![Direction::NONE; animals.len()]);
        parallel::update(&mut picks, move |row, pick| {
            let (id, place) = (ids[row].0, places[row]);
            let choices = choices(row, place.cell);
            *pick = choices.nth(self.walk.below(id, choices.len()));
            if may_go_straight {
                let keeps_on = choices.contains(place.direction) & goes_straight(id);
                *pick = std::hint::select_unpredictable(keeps_on, place.direction, *pick);
            }
        });
        picks
    }
}

/// A small number for each animal.
enum Drawn {
    Alike(u8),
    Each(Vec<u8>),
}

impl Drawn {
    #[inline]
    fn of(&self, row: usize) -> u8 {
        match self {
            Self::Alike(number) => *number,
            Self::Each(numbers) => numbers[row],
        }
    }

    fn most(&self) -> u8 {
        match self {
            Self::Alike(number) => *number,
            Self::Each(numbers) => numbers.iter().copied().max().unwrap_or(0),
        }
    }

    fn all_exceed(&self, least: u8) -> bool {
        match self {
            Self::Alike(number) => *number > least,
            Self::Each(numbers) => numbers.iter().all(|&number| number > least),
        }
    }
}
