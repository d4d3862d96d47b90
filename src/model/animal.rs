//! Animals as plain data: one at a time, and many in columns.

use std::sync::Arc;

use super::{AnimalNames, Field, Number, Settings, SpeciesId, Trait, animal_schema};
use crate::{
    error::{Cause, Error, Result},
    grid::Cell,
};

pub(crate) const MAX_ANIMALS: usize = 50_000_000;

pub(crate) fn check_animal_limit(animals: usize) -> Result<()> {
    if animals > MAX_ANIMALS {
        return Err(Error::new(format!("{animals} animals are over the limit of 50 million"))
            .help("use a smaller grid, fewer animals or lower chances of birth")
            .caused_by(Cause::Limit));
    }
    Ok(())
}

macro_rules! declare_animals {
    ($($(#[$doc:meta])* $vis:vis $name:ident: $field:ident($type:ty) = $spec:expr;)*) => {
        /// One animal of any species at one moment.
        #[derive(Debug, Clone)]
        #[non_exhaustive]
        pub struct Animal {
            /// No other animal of the run has this id. It stays through a change of species.
            pub id: u64,
            species: (SpeciesId, Arc<AnimalNames>),
            /// Where it stands.
            pub cell: Cell,
            $($(#[$doc])* $vis $name: $type,)*
            attributes: Vec<f64>,
        }

        impl Animal {
            #[inline]
            pub(crate) fn new(
                id: u64,
                species: (SpeciesId, Arc<AnimalNames>),
                cell: Cell,
                attributes: Vec<f64>,
                number: impl Fn(Field) -> f64,
            ) -> Self {
                Self { id, species, cell, attributes, $($name: Number::from_f64(number(Field::$field)),)* }
            }

            /// Any of its numbers.
            pub fn number(&self, field: Field) -> f64 {
                match field {
                    $(Field::$field => self.$name.into(),)*
                }
            }
        }

        /// Animals of one species, a row for each. A column that is all 0 may be empty.
        #[derive(Debug, Clone, Default)]
        pub(crate) struct Animals {
            /// Empty for newcomers that have yet to be given their ids.
            pub ids: Vec<u64>,
            pub cells: Vec<Cell>,
            $(pub $name: Vec<$type>,)*
            /// A whole column for each of its species', unless there are no animals.
            pub attributes: Vec<Vec<f64>>,
        }

        impl Animals {
            /// `None` if the column is empty.
            #[inline]
            pub fn number(&self, field: Field, row: usize) -> Option<f64> {
                match field {
                    $(Field::$field => self.$name.get(row).copied().map(Into::into),)*
                }
            }

            fn replace(&mut self, field: Field, numbers: Vec<f64>) {
                match field {
                    $(Field::$field => {
                        self.$name = numbers.into_iter().map(Number::from_f64).collect();
                        self.$name.shrink_to_fit();
                    })*
                }
            }
        }
    };
}

animal_schema!(declare_animals);

impl Animal {
    /// The name of its species.
    pub fn species(&self) -> &str {
        &self.species.1.species
    }

    /// The attributes of its species, each with its name.
    pub fn attributes(&self) -> impl Iterator<Item = (&str, f64)> {
        self.species.1.attributes.iter().map(String::as_str).zip(self.attributes.iter().copied())
    }

    /// `None` if its species has no attribute of that name.
    pub fn attribute(&self, name: &str) -> Option<f64> {
        self.species.1.attribute(name).map(|place| self.attributes[place])
    }

    /// The place of its species in the scenario's order.
    pub fn species_id(&self) -> SpeciesId {
        self.species.0
    }
}

/// A trait that is a formula is NaN, and equals itself here.
impl PartialEq for Animal {
    fn eq(&self, other: &Self) -> bool {
        let agrees = |&it: &Field| self.number(it).total_cmp(&other.number(it)).is_eq();
        (self.id, &self.species, self.cell) == (other.id, &other.species, other.cell)
            && self.attributes == other.attributes
            && Field::ALL.iter().all(agrees)
    }
}

impl Animals {
    pub fn on(cells: Vec<Cell>) -> Self {
        Self { cells, ..Self::default() }
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// Those whose columns are not empty.
    pub fn fields(&self) -> impl Iterator<Item = Field> {
        Field::ALL.iter().copied().filter(|&field| self.number(field, 0).is_some())
    }

    /// Sets a whole column. The numbers must be in the range of the field.
    pub fn set(&mut self, field: Field, numbers: Vec<f64>) {
        let is_needed = numbers.iter().any(|&number| number != 0.0);
        self.replace(field, if is_needed { numbers } else { Vec::new() });
    }

    /// Gives them the traits of another species: their own where both evolve one, and otherwise the
    /// new species' setting. Of its attributes, those that they did not have are left empty.
    pub fn change_species(&mut self, settings: &Settings, from: SpeciesId, to: SpeciesId) {
        let (mut old, names) = (std::mem::take(&mut self.attributes), &settings.names);
        let kept = |name: &String| {
            let column = names.of_animals(from).attribute(name).and_then(|it| old.get_mut(it));
            column.map(std::mem::take).unwrap_or_default()
        };
        self.attributes = names.of_animals(to).attributes.iter().map(kept).collect();
        let (from, to) = (&settings[from], &settings[to]);
        for feature in Trait::ALL {
            match (from.does_evolve(feature), to.does_evolve(feature)) {
                (_, false) => self.set(feature.into(), Vec::new()),
                (false, true) => self.set(feature.into(), vec![to.usual(feature); self.len()]),
                (true, true) => {}
            }
        }
    }

    /// The rows, in the order of their ids.
    pub fn rows_by_id(&self) -> Vec<u32> {
        let mut rows: Vec<(u64, u32)> = self.ids.iter().copied().zip(0..).collect();
        rows.sort_unstable();
        rows.into_iter().map(|(_, row)| row).collect()
    }

    pub fn bytes(&self) -> usize {
        self.len()
            * (size_of::<u64>()
                + size_of::<Cell>()
                + size_of::<f64>() * self.attributes.len()
                + self.fields().map(Field::bytes).sum::<usize>())
    }
}

/// The same animals, in whatever order.
impl PartialEq for Animals {
    fn eq(&self, other: &Self) -> bool {
        let is_same = |(ours, theirs): (u32, u32)| {
            let (ours, theirs) = (ours as usize, theirs as usize);
            let agrees = |&field: &Field| {
                self.number(field, ours).unwrap_or(0.0)
                    == other.number(field, theirs).unwrap_or(0.0)
            };
            (self.ids[ours], self.cells[ours]) == (other.ids[theirs], other.cells[theirs])
                && Field::ALL.iter().all(agrees)
                && self.attributes.iter().zip(&other.attributes).all(|(a, b)| a[ours] == b[theirs])
        };
        self.len() == other.len()
            && self.rows_by_id().into_iter().zip(other.rows_by_id()).all(is_same)
    }
}
