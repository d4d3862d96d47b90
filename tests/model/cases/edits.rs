//! Random edits of an ecosystem, some of which must be refused.

use super::{Ecosystem, vocabulary::ATTRIBUTES};
use crate::reference::{Edit, Seen, State, TRAITS, Table, Update};

impl Ecosystem {
    /// Mostly none. They are all made for one state, so the later ones may name the dead.
    pub fn edits(&mut self, state: &State) -> Vec<Edit> {
        let count = if self.dice.one_in(4) { self.dice.between(1, 6) } else { 0 };
        let mut cell = self.target(state);
        let mut edits = Vec::new();
        for _ in 0..count {
            edits.push(self.edit(cell, state));
            if self.dice.one_in(2) {
                cell = self.target(state);
            }
        }
        edits
    }

    fn edit(&mut self, cell: usize, state: &State) -> Edit {
        match self.dice.below(40) {
            0..5 => Edit::Place(self.kind(), cell),
            5..7 => Edit::Plant(cell),
            7..9 => Edit::Erase(cell),
            9..13 => Edit::Scatter(self.any_species(), self.dice.pick(&[0, 1, 5, 30])),
            13..15 => Edit::Remove(self.animals(state).iter().map(|animal| animal.id).collect()),
            15..20 => Edit::Update(self.animals(state).iter().map(|a| self.update(a)).collect()),
            20 => Edit::Reseed(self.dice.seed()),
            21 => {
                let species = self.any_species();
                Edit::Set(format!("{}.count", self.species[species].name), "9999".to_owned())
            }
            22..25 if self.has_formulas => {
                let name = self.dice.some(self.names(Table::Layer), 1).concat();
                let numbers = self.numbers(self.space.cells(), "1e9");
                Edit::SetLayer(name, numbers.split(' ').map(|it| it.parse().unwrap()).collect())
            }
            _ => {
                let key = self.changeable_key();
                self.change(key)
            }
        }
    }

    pub fn change(&mut self, key: String) -> Edit {
        Edit::Set(key.clone(), self.value(&key))
    }

    fn update(&mut self, animal: &Seen) -> Update {
        let species = self.dice.one_in(3).then(|| self.any_species());
        let evolves = &self.species[species.unwrap_or(animal.species)].evolves;
        let traits = TRAITS.map(|name| {
            let is_given = self.dice.one_in(if evolves.contains(&name) { 2 } else { 60 });
            is_given.then(|| self.dice.pick(&[0.0, 0.1, 1.0 / 3.0, 1.0]))
        });
        let cell = self.dice.one_in(2).then(|| self.dice.cell(self.space));
        let energy =
            self.dice.one_in(2).then(|| self.dice.pick(&[0.0, 0.1 + 0.2, 12.0, 1e6, -2.5]));
        let attribute = (self.has_formulas && self.dice.one_in(2))
            .then(|| (self.dice.pick(&ATTRIBUTES).to_owned(), self.dice.pick(&[0.0, 0.7, -1e6])));
        Update {
            id: animal.id,
            species,
            cell,
            energy,
            traits,
            attributes: Vec::from_iter(attribute),
        }
    }

    /// The same one may come twice.
    fn animals(&mut self, state: &State) -> Vec<Seen> {
        let count = self.dice.between(1, 4).min(state.animals.len());
        (0..count).map(|_| self.dice.pick(&state.animals)).collect()
    }

    fn target(&mut self, state: &State) -> usize {
        if state.animals.is_empty() || self.dice.one_in(2) {
            self.dice.cell(self.space)
        } else {
            self.dice.pick(&state.animals).cell
        }
    }
}
