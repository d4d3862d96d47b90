//! Reading all that a species has, whatever is in the schema.

use std::sync::Arc;

use bevy_ecs::{query::QueryData, system::SystemParam};

use super::{
    Census,
    birth_ticks::BirthTicks,
    columns::{Columns, Everything, Picks, gather},
    query::{Tables, first_rows},
};
use crate::{
    model::{Animal, AnimalNames, Animals, Field, Quantity, Settings},
    sim::prelude::*,
};

/// Lets a system read every component.
#[derive(SystemParam)]
pub(in crate::sim) struct WholeAnimals<'w, 's> {
    tables: Tables<'w, 's, <Everything as QueryData>::ReadOnly>,
}

impl WholeAnimals<'_, '_> {
    pub fn herd<'a>(
        &'a self,
        id: SpeciesId,
        settings: &'a Settings,
        census: &'a Census,
    ) -> Herd<'a> {
        let columns = first_rows(self.tables.as_readonly(), census[id].first, census[id].living);
        Herd::new(id, settings, columns.into(), census)
    }
}

/// The living animals of one species, borrowed. Each is a row, and the rows are in no meaningful
/// order.
#[derive(Clone)]
pub struct Herd<'a> {
    id: SpeciesId,
    names: &'a Arc<AnimalNames>,
    species: &'a Species,
    columns: Columns<'a>,
    attributes: &'a [Vec<f64>],
    birth_ticks: &'a BirthTicks,
}

impl<'a> Herd<'a> {
    pub(super) fn new(
        id: SpeciesId,
        settings: &'a Settings,
        columns: Columns<'a>,
        census: &'a Census,
    ) -> Self {
        let (names, attributes) = (settings.names.of_animals(id), &census[id].attributes);
        Self {
            id,
            names,
            species: &settings[id],
            columns,
            attributes,
            birth_ticks: &census.birth_ticks,
        }
    }

    /// Every animal of some herds in the order of the ids, as its herd and its row.
    pub fn by_id(herds: &[Self]) -> Vec<(&Self, usize)> {
        let mut all = Vec::with_capacity(herds.iter().map(|herd| herd.columns.ids.len()).sum());
        for (herd, place) in herds.iter().zip(0u8..) {
            all.extend(herd.ids().zip(0u32..).map(|(id, row)| (id, place, row)));
        }
        all.sort_unstable_by_key(|animal| animal.0);
        all.into_iter().map(|(_, place, row)| (&herds[usize::from(place)], row as usize)).collect()
    }

    /// Whose herd it is.
    pub fn species(&self) -> SpeciesId {
        self.id
    }

    /// The id of the animal in a row.
    pub fn id(&self, row: usize) -> u64 {
        self.columns.ids[row].0
    }

    /// Where the animal in a row stands.
    pub fn cell(&self, row: usize) -> Cell {
        self.columns.positions[row].0
    }

    /// One number of the animal in a row. A trait that does not evolve is the species' setting, or
    /// NaN if that is a formula.
    #[inline]
    pub fn number(&self, field: Field, row: usize) -> f64 {
        self.columns.number(field, row).unwrap_or_else(|| match field.as_trait() {
            Some(feature) => self.species.usual(feature),
            None if field == Field::Age => self.birth_ticks.age_of(self.columns.ids[row]).into(),
            None => 0.0,
        })
    }

    /// One attribute of each row, by its place among [those of the species](Settings::attributes).
    pub fn attribute(&self, place: usize) -> &'a [f64] {
        &self.attributes[place]
    }

    /// Any number of the animal in a row.
    #[inline]
    pub fn get(&self, quantity: Quantity, row: usize) -> f64 {
        match quantity {
            Quantity::Field(field) => self.number(field, row),
            Quantity::Attribute(place) => self.attributes[place][row],
        }
    }

    /// A copy of the animal in a row.
    pub fn animal(&self, row: usize) -> Animal {
        let species = (self.id, Arc::clone(self.names));
        let attributes = self.attributes.iter().map(|column| column[row]).collect();
        Animal::new(self.id(row), species, self.cell(row), attributes, |it| self.number(it, row))
    }

    /// The id in each row.
    pub fn ids(&self) -> impl ExactSizeIterator<Item = u64> + use<'a> {
        self.columns.ids.iter().map(|id| id.0)
    }

    /// The cell in each row.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> + use<'a> {
        self.columns.positions.iter().map(|position| position.0)
    }

    /// One number of each row.
    pub fn values(self, field: impl Into<Field>) -> impl ExactSizeIterator<Item = f64> + Clone {
        let field = field.into();
        (0..self.columns.ids.len()).map(move |row| self.number(field, row))
    }

    /// A copy of each row.
    pub fn animals(self) -> impl Iterator<Item = Animal> {
        (0..self.columns.ids.len()).map(move |row| self.animal(row))
    }

    /// False if it is not stored.
    pub(in crate::sim) fn gather(
        &self,
        quantity: Quantity,
        rows: Picks,
        numbers: &mut [f64],
    ) -> bool {
        match quantity {
            Quantity::Field(field) => self.columns.gather(field, rows, numbers),
            Quantity::Attribute(place) => gather(&self.attributes[place], rows, numbers, |&it| it),
        }
    }

    pub(in crate::sim) fn gather_ids(&self, rows: Picks, ids: &mut [u64]) -> bool {
        gather(self.columns.ids, rows, ids, |id| id.0)
    }

    pub(in crate::sim) fn positions(&self) -> &'a [Position] {
        self.columns.positions
    }

    pub(in crate::sim) fn headings(&self) -> &'a [Heading] {
        self.columns.direction
    }

    /// A copy of all that is stored of some rows, with their ages.
    pub(in crate::sim) fn copy(&self, rows: impl Iterator<Item = usize> + Clone) -> Animals {
        let mut animals = Animals::on(rows.clone().map(|row| self.cell(row)).collect());
        animals.ids = rows.clone().map(|row| self.id(row)).collect();
        let copy = |column: &Vec<f64>| rows.clone().map(|row| column[row]).collect();
        animals.attributes = self.attributes.iter().map(copy).collect();
        for &field in Field::ALL {
            if field == Field::Age || self.columns.number(field, 0).is_some() {
                animals.set(field, rows.clone().map(|row| self.number(field, row)).collect());
            }
        }
        animals
    }
}
