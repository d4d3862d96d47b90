//! The section "Edits".

use std::{collections::BTreeSet, rc::Rc};

use super::{Ground, Keys, Result, Rules, Stop, Thing, World, rules::NEVER};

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
    SetLayer(String, Vec<f64>),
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
    pub attributes: Vec<(String, f64)>,
}

impl World {
    /// False, with nothing changed, if the edit is refused.
    pub fn edit(&mut self, edit: &Edit) -> bool {
        self.allows(edit) && self.all_or_nothing(|world| world.make(edit)).is_ok()
    }

    fn make(&mut self, edit: &Edit) -> Result<()> {
        match *edit {
            Edit::Place(Kind::Animal(species), cell) => {
                self.appear(species, &[cell])?;
                self.check_alone(species, cell)?;
            }
            Edit::Place(Kind::Zombie, cell) => self.cover(cell, Ground::Zombie),
            Edit::Plant(cell) if self.ground[cell] == Ground::Zombie => {}
            Edit::Plant(cell) => self.cover(cell, Ground::Grass),
            Edit::Erase(cell) => {
                self.ground[cell] = Ground::Bare;
                self.remove(|animal| animal.cell == cell);
            }
            Edit::Scatter(species, amount) => {
                let site = self.site(species, |_| true);
                let cells = self.scatter(site, amount as usize, self.keys.add, self.next_id)?;
                self.appear(species, &cells)?;
            }
            Edit::Remove(ref ids) => _ = self.remove(|animal| ids.contains(&animal.id)),
            Edit::Update(ref updates) => self.update_all(updates)?,
            Edit::SetLayer(ref name, ref values) => self.set_layer(name, values),
            Edit::Set(ref key, ref value) => self.set(key, value),
            Edit::Reseed(seed) => (self.seed, self.keys) = (seed, Keys::new(seed, self.tick)),
        }
        Ok(())
    }

    pub(super) fn allows(&self, edit: &Edit) -> bool {
        match *edit {
            Edit::Place(Kind::Animal(s), cell) => self.rules.is_open(Thing::Species(s), cell),
            Edit::Place(Kind::Zombie, cell) => self.rules.has_grass && self.rules.is_land[cell],
            Edit::Plant(cell) => self.rules.is_open(Thing::Grass, cell),
            Edit::Remove(ref ids) => self.are_distinct_animals(ids),
            Edit::Update(ref updates) => {
                let ids: Vec<u64> = updates.iter().map(|update| update.id).collect();
                self.are_distinct_animals(&ids) && updates.iter().all(|u| self.allows_update(u))
            }
            Edit::SetLayer(_, ref values) => self.land().all(|cell| values[cell].is_finite()),
            Edit::Set(ref key, _) => !self.settings.is_of_the_start(key),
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
        let species = &self.rules.species[s];
        (is_open || !is_put)
            && (0..4).all(|n| update.traits[n].is_none() || species.drifts[n].is_some())
            && update.attributes.iter().all(|(name, _)| species.has(name))
    }

    pub(super) fn check_alone(&self, s: usize, cell: usize) -> Result<()> {
        let is_stacked = self.is_spaced(s) && self.amounts(Thing::Species(s))[cell] > 1;
        if is_stacked { Err(Stop(self.rules.species[s].name.clone())) } else { Ok(()) }
    }

    fn update_all(&mut self, updates: &[Update]) -> Result<()> {
        let before = self.clone();
        updates.iter().try_for_each(|it| self.update(&before, it))?;
        let pairs = self.animals.iter().zip(&before.animals);
        let mut moved =
            pairs.filter(|(new, old)| (new.species, new.cell) != (old.species, old.cell));
        moved.try_for_each(|(new, _)| self.check_alone(new.species, new.cell))
    }

    fn update(&mut self, before: &Self, update: &Update) -> Result<()> {
        let place = self.place_of(update.id).unwrap();
        if let Some(species) = update.species {
            self.change_species(before, &[(place, species)].into())?;
        }
        let animal = &mut self.animals[place];
        animal.cell = update.cell.unwrap_or(animal.cell);
        animal.energy = update.energy.unwrap_or(animal.energy);
        animal.traits = std::array::from_fn(|n| update.traits[n].or(animal.traits[n]));
        animal.attributes.extend(update.attributes.clone());
        Ok(())
    }

    fn place_of(&self, id: u64) -> Option<usize> {
        self.animals.iter().position(|animal| animal.id == id)
    }

    pub(super) fn set(&mut self, key: &str, value: &str) {
        let was_never = self.rules.regrow_after == NEVER;
        Rc::make_mut(&mut self.settings).set(key, value);
        self.rules = Rc::new(Rules::read(&self.settings, self.space));
        if was_never && self.rules.regrow_after != NEVER {
            self.draw_bare_times();
        }
    }
}
