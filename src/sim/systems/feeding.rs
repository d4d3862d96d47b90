use std::hint::select_unpredictable;

use super::prelude::*;
use crate::sim::{dice::Key, lottery::Rivals};

impl Turn<'_, '_> {
    /// Each animal eats the first of its foods that it can get on its cell. Gives those that ate.
    pub fn feed(&mut self) -> Selection {
        let mut fed = Selection::none(self.adults);
        for (course, &(food, gain)) in self.species.eats.0.iter().enumerate() {
            let eaters = match food {
                Population::Species(prey) => self.hunt(course, prey, &fed),
                _ => self.graze(course, &fed),
            };
            if gain.0 > 0.0 {
                let adults = self.adults;
                eaters.update(self.herd().needs_mut(adults).energies, move |energy, has_eaten| {
                    energy.0 = select_unpredictable(has_eaten, energy.0 + gain.0, energy.0);
                });
            }
            fed.add(&eaters);
        }
        fed
    }

    /// A cell's grass feeds one animal, or all if they share.
    fn graze(&mut self, course: usize, fed: &Selection) -> Selection {
        let Land { rules, herds, ground, dice, scratch, .. } = &mut *self.land;
        let (animals, key) = (herds[self.id].first(self.adults), dice.key(Purpose::Eat));
        if !ground.has_grass() {
            return Selection::none(self.adults);
        }
        let mut eaters = standing_on(ground.grass(), animals);
        eaters.remove(fed);
        if !self.species.shares_food {
            eaters =
                rivals(rules, animals, eaters, key.varied(course)).winners(&mut scratch.claims);
        }
        ground.graze(&cells(animals, &eaters));
        eaters
    }

    /// One prey feeds one hunter. If the hunters share, they all eat and no prey on the cell lives.
    fn hunt(&mut self, course: usize, prey: SpeciesId, fed: &Selection) -> Selection {
        let Land { rules, herds, dice, scratch: Scratch { claims, .. }, .. } = &mut *self.land;
        let (eat, fall) = (dice.key(Purpose::Eat), dice.key(Purpose::Prey));
        let (hunters, quarry) = (herds[self.id].first(self.adults), herds[prey].living());

        let mut caught = standing_on(cells_of_hungry(claims, hunters, fed), quarry);
        if caught.is_empty() {
            return Selection::none(self.adults);
        }
        let mut eaters = standing_on(cells_of(claims, quarry, &caught), hunters);
        eaters.remove(fed);
        if !self.species.shares_food {
            let rivals_for_prey = rivals(rules, hunters, eaters, eat.varied(course));
            (eaters, caught) = rivals_for_prey.pair_with(rivals(
                rules,
                quarry,
                caught,
                fall.varied(self.id.index()),
            ));
        }
        herds[prey].remove(&caught, Event::Eaten);
        eaters
    }
}

pub(super) fn standing_on(cells: &Plane, animals: Columns) -> Selection {
    Selection::on(cells, animals.places, |place| place.0)
}

fn cells(animals: Columns, rows: &Selection) -> Vec<Cell> {
    let places = animals.places;
    rows.map(move |row| places[row].0)
}

fn cells_of<'a>(room: &'a mut Occupancy, animals: Columns, rows: &Selection) -> &'a Plane {
    room.cells_of(&cells(animals, rows), |&cell| cell)
}

fn cells_of_hungry<'a>(room: &'a mut Occupancy, animals: Columns, fed: &Selection) -> &'a Plane {
    if fed.is_empty() {
        return room.cells_of(animals.places, |place| place.0);
    }
    let mut hungry = Selection::all(animals.len());
    hungry.remove(fed);
    cells_of(room, animals, &hungry)
}

fn rivals(
    rules: &Rules,
    animals: Columns,
    rows: Selection,
    key: Key,
) -> Rivals<impl Fn(usize) -> Cell + Sync + Copy, impl Fn(usize) -> u64 + Sync + Copy> {
    let Columns { places, ids, .. } = animals;
    Rivals {
        size: rules.grid.size,
        rows,
        cell: move |row: usize| places[row].0,
        draw: move |row: usize| key.draw(ids[row].0),
    }
}
