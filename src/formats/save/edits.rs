//! The stored form of an edit. Version 1 has the first four kinds, and version 2 all but the last two.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    packing::{Doubles, Packed},
    v1,
    v3::Digits,
};
use crate::{
    formats::prelude::*,
    model::{self, Edit as Made, Field},
};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct StoredEdit {
    tick: u64,
    edit: Edit,
    joined: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Edit {
    Place(u16, u16, Placed),
    Plant(u16, u16),
    Erase(u16, u16),
    Set(String, String),
    Scatter(String, u64),
    Remove(Vec<u64>),
    Update(Vec<Update>),
    Reseed(Digits),
    Stamp(Vec<(u16, u16)>),
    Clear(u16, u16, u16, u16),
    Animals(String, Vec<(u16, u16)>),
    Grass(Packed),
    Layer(String, Doubles),
    Mow(Vec<(u16, u16)>),
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Placed {
    /// A classic kind, in version 1.
    Number(u8),
    /// A species, or `zombies`.
    Name(String),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Update {
    id: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    species: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    cell: Option<(u16, u16)>,
    /// Energy and traits by their keys, as text so that no digit is lost.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    values: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    attributes: Vec<(String, String)>,
}

const ZOMBIES: &str = "zombies";

impl Placed {
    fn unpack(self, cell: Cell) -> Result<Made> {
        let name = match self {
            Self::Number(number) => v1::kind(number)?.population.to_owned(),
            Self::Name(name) => name,
        };
        Ok(if name == ZOMBIES { Made::PlaceZombie(cell) } else { Made::PlaceAnimal(name, cell) })
    }
}

impl StoredEdit {
    pub fn of(stamped: &model::TimedEdit, start: &Scenario) -> Self {
        let pairs = |cells: Vec<Cell>| cells.iter().map(|cell| (cell.x, cell.y)).collect();
        let edit = match stamped.edit.clone() {
            Made::PlaceZombie(cell) => {
                Edit::Place(cell.x, cell.y, Placed::Name(ZOMBIES.to_owned()))
            }
            Made::PlaceAnimal(species, cell) => Edit::Place(cell.x, cell.y, Placed::Name(species)),
            Made::Plant(cell) => Edit::Plant(cell.x, cell.y),
            Made::Erase(cell) => Edit::Erase(cell.x, cell.y),
            Made::Set(key, value) => Edit::Set(key, value),
            Made::Scatter(species, count) => Edit::Scatter(species, count),
            Made::Remove(ids) => Edit::Remove(ids),
            Made::Update(updates) => Edit::Update(updates.into_iter().map(Update::of).collect()),
            Made::Reseed(seed) => Edit::Reseed(Digits(seed)),
            Made::Stamp(cells) => Edit::Stamp(pairs(cells)),
            Made::Mow(cells) => Edit::Mow(pairs(cells)),
            Made::Clear(one, other) => Edit::Clear(one.x, one.y, other.x, other.y),
            Made::PlaceAnimals(species, cells) => Edit::Animals(species, pairs(cells)),
            Made::SetLayer(name, numbers) => Edit::Layer(name, Doubles::of(&numbers)),
            Made::SetGrass(cells) => {
                let mut grass = Plane::new(start.size());
                cells.into_iter().for_each(|cell| grass.set(cell, true));
                Edit::Grass(Packed::cells(&grass))
            }
        };
        Self { tick: stamped.tick, edit, joined: stamped.joined }
    }

    pub fn unpack(self, size: Size) -> Result<model::TimedEdit> {
        let cells = |pairs: Vec<_>| pairs.into_iter().map(|(x, y)| Cell::new(x, y)).collect();
        let edit = match self.edit {
            Edit::Place(x, y, placed) => placed.unpack(Cell::new(x, y))?,
            Edit::Plant(x, y) => Made::Plant(Cell::new(x, y)),
            Edit::Erase(x, y) => Made::Erase(Cell::new(x, y)),
            Edit::Set(key, value) => Made::Set(key, value),
            Edit::Scatter(species, count) => Made::Scatter(species, count),
            Edit::Remove(ids) => Made::Remove(ids),
            Edit::Update(updates) => {
                Made::Update(updates.into_iter().map(Update::unpack).collect::<Result<_>>()?)
            }
            Edit::Reseed(seed) => Made::Reseed(seed.0),
            Edit::Stamp(pairs) => Made::Stamp(cells(pairs)),
            Edit::Mow(pairs) => Made::Mow(cells(pairs)),
            Edit::Clear(x1, y1, x2, y2) => Made::Clear(Cell::new(x1, y1), Cell::new(x2, y2)),
            Edit::Animals(species, pairs) => Made::PlaceAnimals(species, cells(pairs)),
            Edit::Grass(grass) => Made::SetGrass(grass.to_cells(size)?.cells().collect()),
            Edit::Layer(name, numbers) => {
                Made::SetLayer(name, numbers.unpack(size.cells(), |_| true, "a layer")?.into())
            }
        };
        Ok(model::TimedEdit { tick: self.tick, edit, joined: self.joined, displaced: Vec::new() })
    }
}

impl Update {
    fn of(update: model::Update) -> Self {
        let values = update.numbers().map(|(field, it)| (field.name().to_owned(), it.to_string()));
        let (values, cell) = (values.collect(), update.cell.map(|cell| (cell.x, cell.y)));
        let attributes = update.attributes().map(|(name, it)| (name.to_owned(), it.to_string()));
        let attributes = attributes.collect();
        Self { id: update.id, species: update.species, cell, values, attributes }
    }

    fn unpack(self) -> Result<model::Update> {
        let unreadable = || Error::new("an update has a value that cannot be read");
        let mut update = model::Update::of(self.id);
        (update.species, update.cell) = (self.species, self.cell.map(|(x, y)| Cell::new(x, y)));
        for (name, text) in &self.values {
            let field = Field::ALL.iter().find(|it| it.name() == name).ok_or_else(unreadable)?;
            update = update.with(*field, text.parse().map_err(|_| unreadable())?);
        }
        for (name, text) in &self.attributes {
            update = update.attribute(name, text.parse().map_err(|_| unreadable())?);
        }
        Ok(update)
    }
}
