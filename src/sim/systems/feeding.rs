use super::prelude::*;
use crate::sim::lottery::Rivals;

impl Turn<'_> {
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
                let energies = self.herd().needs_mut(adults).energies;
                eaters.rows().for_each(|row| energies[row].0 += gain.0);
            }
            fed.add(&eaters);
        }
        fed
    }

    /// A cell's grass feeds one animal, or all if they share.
    fn graze(&mut self, course: usize, fed: &Selection) -> Selection {
        let mut eaters = self.hungry_on(&self.land.ground.grass, fed);
        let (key, size) =
            (self.land.dice.key(Purpose::Eat).varied(course), self.land.rules.grid.size);
        let animals = self.land.herds[self.id].first(self.adults);
        if !self.species.shares_food {
            eaters = rivals(animals, eaters, key).winners(size);
        }
        eaters.rows().for_each(|row| self.land.ground.grass.set(animals.places[row].0, false));
        eaters
    }

    /// One prey feeds one hunter. If the hunters share, they all eat and no prey on the cell lives.
    fn hunt(&mut self, course: usize, prey: SpeciesId, fed: &Selection) -> Selection {
        let (eat, fall) = (self.land.dice.key(Purpose::Eat), self.land.dice.key(Purpose::Prey));
        let (hunters, quarry) = (self.animals(), self.land.herds[prey].living());

        let mut hungry = Selection::all(self.adults);
        hungry.remove(fed);
        let mut caught = standing_on(&self.cells_of(hunters, &hungry), quarry);
        if caught.is_empty() {
            return Selection::none(self.adults);
        }
        let mut eaters = self.hungry_on(&self.cells_of(quarry, &caught), fed);
        if !self.species.shares_food {
            let rivals_for_prey = rivals(hunters, eaters, eat.varied(course));
            (eaters, caught) =
                rivals_for_prey.pair_with(rivals(quarry, caught, fall.varied(self.id.index())));
        }
        self.land.herds[prey].remove(&caught, Event::Eaten);
        eaters
    }

    fn hungry_on(&self, cells: &Plane, fed: &Selection) -> Selection {
        let mut hungry = standing_on(cells, self.animals());
        hungry.remove(fed);
        hungry
    }

    fn cells_of(&self, animals: Columns, rows: &Selection) -> Plane {
        let mut cells = Plane::new(self.land.rules.grid.size);
        rows.rows().for_each(|row| _ = cells.mark(animals.places[row].0, true));
        cells
    }
}

pub(super) fn standing_on(cells: &Plane, animals: Columns) -> Selection {
    if cells.is_empty() {
        return Selection::none(animals.len());
    }
    Selection::of(animals.places, |place| cells.get(place.0))
}

fn rivals(
    animals: Columns,
    rows: Selection,
    key: crate::sim::dice::Key,
) -> Rivals<impl Fn(usize) -> Cell + Sync + Copy, impl Fn(usize) -> u64> {
    Rivals {
        rows,
        cell: move |row: usize| animals.places[row].0,
        draw: move |row: usize| key.draw(animals.ids[row].0),
    }
}
