//! The section "Edits".

use std::collections::BTreeSet;

use super::{Ground, Keys, Rules, Thing, World, rules::NEVER};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// Of the species with this number.
    Animal(usize),
    Zombie,
}

#[derive(Debug, Clone)]
pub enum Edit {
    Place(Kind, usize),
    Plant(usize),
    Erase(usize),
    Scatter(usize, u64),
    Remove(Vec<u64>),
    Update(Vec<Update>),
    Set(String, String),
    Reseed(u64),
}

#[derive(Debug, Clone)]
pub struct Update {
    pub id: u64,
    pub species: Option<usize>,
    pub cell: Option<usize>,
    pub energy: Option<f64>,
    pub traits: [Option<f64>; 4],
}

impl World {
    /// False, with nothing changed, if the edit is refused.
    pub fn edit(&mut self, edit: &Edit) -> bool {
        if !self.allows(edit) {
            return false;
        }
        match *edit {
            Edit::Place(Kind::Animal(species), cell) => _ = self.appear(species, cell),
            Edit::Place(Kind::Zombie, cell) => self.cover(cell, Ground::Zombie),
            Edit::Plant(cell) if self.ground[cell] == Ground::Zombie => {}
            Edit::Plant(cell) => self.cover(cell, Ground::Grass),
            Edit::Erase(cell) => {
                self.ground[cell] = Ground::Bare;
                self.remove(|animal| animal.cell == cell);
            }
            Edit::Scatter(species, amount) => {
                self.scatter(species, amount, &vec![true; self.space.cells()]);
            }
            Edit::Remove(ref ids) => _ = self.remove(|animal| ids.contains(&animal.id)),
            Edit::Update(ref updates) => updates.iter().for_each(|update| self.update(update)),
            Edit::Set(ref key, ref value) => self.set(key, value),
            Edit::Reseed(seed) => (self.seed, self.keys) = (seed, Keys::new(seed, self.tick)),
        }
        true
    }

    fn allows(&self, edit: &Edit) -> bool {
        match *edit {
            Edit::Place(Kind::Animal(s), cell) => self.rules.is_open(Thing::Species(s), cell),
            Edit::Plant(cell) => self.rules.is_open(Thing::Grass, cell),
            Edit::Remove(ref ids) => self.are_distinct_animals(ids),
            Edit::Update(ref updates) => {
                let ids: Vec<u64> = updates.iter().map(|update| update.id).collect();
                self.are_distinct_animals(&ids) && updates.iter().all(|u| self.allows_update(u))
            }
            Edit::Set(ref key, _) => {
                let of_the_start = [".count", ".counts", "grass.density", "grass.patches"];
                !of_the_start.iter().any(|ending| key.ends_with(ending))
            }
            _ => true,
        }
    }

    fn are_distinct_animals(&self, ids: &[u64]) -> bool {
        BTreeSet::from_iter(ids).len() == ids.len()
            && ids.iter().all(|&id| self.place_of(id).is_some())
    }

    fn allows_update(&self, update: &Update) -> bool {
        let animal = &self.animals[self.place_of(update.id).unwrap()];
        let s = update.species.unwrap_or(animal.species);
        let is_put = update.cell.is_some() || s != animal.species;
        let is_open = self.rules.is_open(Thing::Species(s), update.cell.unwrap_or(animal.cell));
        let drifts = self.rules.species[s].drifts;
        (is_open || !is_put) && (0..4).all(|n| update.traits[n].is_none() || drifts[n].is_some())
    }

    fn update(&mut self, update: &Update) {
        let place = self.place_of(update.id).unwrap();
        if let Some(species) = update.species {
            self.change_species(place, species);
        }
        let animal = &mut self.animals[place];
        animal.cell = update.cell.unwrap_or(animal.cell);
        animal.energy = update.energy.unwrap_or(animal.energy);
        animal.traits = std::array::from_fn(|n| update.traits[n].or(animal.traits[n]));
    }

    fn place_of(&self, id: u64) -> Option<usize> {
        self.animals.iter().position(|animal| animal.id == id)
    }

    pub(super) fn set(&mut self, key: &str, value: &str) {
        let was_never = self.rules.regrow_after == NEVER;
        self.settings.set(key, value);
        self.rules = Rules::read(&self.settings, self.space);
        if was_never && self.rules.regrow_after != NEVER {
            self.draw_bare_times();
        }
    }
}
