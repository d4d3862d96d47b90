use super::prelude::*;
use crate::grid::{Directions, Distances};

/// What the animals of a species can make out in this tick.
pub(super) struct Senses {
    sights: Drawn,
    threats: Option<Distances>,
    lures: Option<Distances>,
}

impl Senses {
    /// The safest choices, and of those the most tempting.
    #[inline]
    pub fn best(&self, row: usize, cell: Cell, choices: Directions) -> Directions {
        let sight = self.sights.of(row).into();
        let safest = self.threats.as_ref().map_or(choices, |it| it.farthest(cell, choices, sight));
        self.lures.as_ref().map_or(safest, |it| it.nearest(cell, safest, sight))
    }
}

impl Turn<'_> {
    /// `None` if they step blindly.
    pub(super) fn look_around(&mut self) -> Option<Senses> {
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
    pub(super) fn draw_each(&mut self, feature: Trait, purpose: Purpose) -> Drawn {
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

/// A small number for each animal.
pub(super) enum Drawn {
    Alike(u8),
    Each(Vec<u8>),
}

impl Drawn {
    #[inline]
    pub fn of(&self, row: usize) -> u8 {
        match self {
            Self::Alike(number) => *number,
            Self::Each(numbers) => numbers[row],
        }
    }

    pub fn most(&self) -> u8 {
        match self {
            Self::Alike(number) => *number,
            Self::Each(numbers) => numbers.iter().copied().max().unwrap_or(0),
        }
    }

    pub fn all_exceed(&self, least: u8) -> bool {
        match self {
            Self::Alike(number) => *number > least,
            Self::Each(numbers) => numbers.iter().all(|&number| number > least),
        }
    }
}
