//! How far animals go and see in a tick, and where what they see draws them.

use std::ops::Deref;

use super::prelude::*;
use crate::grid::{Aim, Directions, Distances, steps_to};

/// What the animals of the acting species can make out in this tick.
pub(super) struct Senses {
    sights: Vec<u8>,
    /// The distances of all cells from the threats and from the lures, where there are any. A few
    /// animals on a large grid do without, and each looks about it.
    maps: Option<[Option<Distances>; 2]>,
}

impl Senses {
    /// `None` if none of them sees anything.
    pub fn of(
        turn: &Turn,
        surroundings: &Surroundings,
        ids: &[Id],
        visions: &[Vision],
    ) -> Option<Self> {
        let (grid, species) = (turn.rules.grid, turn.species());
        let sights =
            Rounded::draw(&turn.dice, Purpose::Sight, ids, visions, turn.value(&species.vision));
        let reach = sights.most().into();
        let measure = |things: &Vec<Population>| {
            let mut targets = Plane::new(grid.size);
            things.iter().for_each(|&thing| targets.add(surroundings.cells_of(thing)));
            (!targets.is_empty())
                .then(|| Distances::measure(grid, species.directions, targets, reach))
        };
        let needs_maps = !grid.size.is_sparse(ids.len());
        (reach > 0).then(|| Self {
            sights: sights.for_all(ids.len()),
            maps: needs_maps.then(|| [&species.flees.0, &species.seeks.0].map(measure)),
        })
    }

    /// Less for a cell that is safer for the animal in a row, and then for one more tempting.
    pub fn dislike(
        &self,
        turn: &Turn,
        surroundings: &Surroundings,
        row: usize,
        cell: Cell,
    ) -> [i64; 2] {
        let (species, sight) = (turn.species(), self.sights[row].into());
        let [threat, lure] = match &self.maps {
            Some(maps) => maps
                .each_ref()
                .map(|map| map.as_ref().map_or(0, |map| map.at(cell).min(sight).into())),
            None => [&species.flees.0, &species.seeks.0]
                .map(|things| distance_by_looking(turn, surroundings, things, cell, sight)),
        };
        [-threat, lure]
    }

    /// Keeps of each animal's choices the safest, and of those the most tempting.
    pub fn narrow(
        &self,
        turn: &Turn,
        surroundings: &Surroundings,
        positions: &[Position],
        choices: &mut [Directions],
    ) {
        let Some(maps) = &self.maps else {
            for ((choices, at), &sight) in choices.iter_mut().zip(positions).zip(&self.sights) {
                *choices = best_by_looking(turn, surroundings, at.0, *choices, sight.into());
            }
            return;
        };
        for (map, aim) in maps.iter().zip([Aim::Farthest, Aim::Nearest]) {
            if let Some(map) = map {
                map.narrow(aim, choices, (positions, |at: &Position| at.0), &self.sights);
            }
        }
    }
}

fn best_by_looking(
    turn: &Turn,
    surroundings: &Surroundings,
    cell: Cell,
    choices: Directions,
    sight: u32,
) -> Directions {
    let (grid, species) = (turn.rules.grid, turn.species());
    let distance =
        |things, way| distance_by_looking(turn, surroundings, things, grid.step(cell, way), sight);
    let safest = choices.cheapest(|way| -distance(&species.flees.0, way));
    safest.cheapest(|way| distance(&species.seeks.0, way))
}

fn distance_by_looking(
    turn: &Turn,
    surroundings: &Surroundings,
    things: &[Population],
    from: Cell,
    sight: u32,
) -> i64 {
    let (grid, directions) = (turn.rules.grid, turn.species().directions);
    let nearer = |reach, &it| steps_to(grid, directions, surroundings.cells_of(it), from, reach);
    things.iter().fold(sight, nearer).into()
}

/// Each animal's speed, vision or litter for this tick, as a whole number.
pub(super) enum Rounded {
    Alike(u8),
    Each(Vec<u8>),
}

impl Rounded {
    /// `own` is empty unless the trait evolves.
    pub fn draw<T: Deref<Target = f64> + Sync>(
        dice: &Dice,
        purpose: Purpose,
        ids: &[Id],
        own: &[T],
        usual: Values,
    ) -> Self {
        if let Some(whole) = usual.alike().filter(|&it| own.is_empty() && it == f64::from(it as u8))
        {
            return Self::Alike(whole as u8);
        }
        let (key, value, mut each) = (dice.key(purpose), own_or(own, usual), vec![0; ids.len()]);
        parallel::update(&mut each, move |row, it| *it = key.round(ids[row].0, value(row)) as u8);
        Self::Each(each)
    }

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
