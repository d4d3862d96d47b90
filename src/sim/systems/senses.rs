use super::prelude::*;
use crate::{
    grid::{Aim, Directions, Distances, steps_to},
    sim::herd::Place,
};

/// What the animals of a species can make out in this tick.
pub(super) struct Senses {
    species: SpeciesId,
    sights: Vec<u8>,
    /// The distances of all cells from the threats and from the lures, where there are any. A few
    /// animals on a large grid do without, and each looks about it.
    maps: Option<[Option<Distances>; 2]>,
}

impl Senses {
    /// Keeps of each animal's choices the safest, and of those the most tempting.
    pub fn narrow(&self, land: &Land, animals: Columns, choices: &mut [Directions]) {
        let Some([threats, lures]) = &self.maps else {
            return choices.iter_mut().enumerate().for_each(|(row, choices)| {
                let (cell, sight) = (animals.places[row].0, self.sights[row]);
                *choices = self.best_by_looking(land, cell, *choices, sight.into());
            });
        };
        let (walkers, sights) = ((animals.places, |place: &Place| place.0), &self.sights);
        threats.iter().for_each(|threats| threats.narrow(Aim::Farthest, choices, walkers, sights));
        lures.iter().for_each(|lures| lures.narrow(Aim::Nearest, choices, walkers, sights));
    }

    fn best_by_looking(
        &self,
        land: &Land,
        cell: Cell,
        choices: Directions,
        sight: u32,
    ) -> Directions {
        let (grid, species) = (land.rules.grid, &land.rules.settings[self.species]);
        let distance = |things: &[Population], way| {
            let from = grid.step(cell, way);
            let nearer =
                |reach, &it| steps_to(grid, species.directions, land.cells_of(it), from, reach);
            i64::from(things.iter().fold(sight, nearer))
        };
        let safest = choices.cheapest(|way| -distance(&species.flees.0, way));
        safest.cheapest(|way| distance(&species.seeks.0, way))
    }
}

impl Turn<'_, '_> {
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
        let needs_maps = !grid.size.is_sparse(self.adults);
        (reach > 0).then(|| Senses {
            species: self.id,
            sights: sights.for_all(self.adults),
            maps: needs_maps.then(|| [flees, seeks].map(measure)),
        })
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

    fn for_all(self, animals: usize) -> Vec<u8> {
        match self {
            Self::Alike(number) => vec![number; animals],
            Self::Each(numbers) => numbers,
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
