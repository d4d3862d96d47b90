//! The stored form of the numbers that users name: what they are called, and what files gave them.

use std::{collections::BTreeMap, sync::Arc};

use serde::{Deserialize, Serialize};

use crate::{
    formats::{
        prelude::*,
        save::{
            packing::{Doubles, is_finite_or_missing},
            validation::ensure,
        },
    },
    model::{CoordinateSystem, Group, Map, Memory, Place, Raster},
};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Named {
    lacks_grass: bool,
    parameters: Vec<String>,
    globals: Vec<String>,
    layers: Vec<String>,
    measures: Vec<String>,
    /// In the order of the species.
    attributes: Vec<Vec<String>>,
    /// By the names of their layers.
    maps: BTreeMap<String, StoredMap>,
    /// By the names of their globals.
    data: BTreeMap<String, Doubles>,
}

/// As large as the grid.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredMap {
    values: Doubles,
    place: Option<StoredPlace>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredPlace {
    /// The top left corner, east and north, and the width and height of a cell.
    frame: Doubles,
    /// A GeoTIFF's keys, with their numbers and their text.
    system: Option<(Vec<u16>, Doubles, String)>,
}

impl Named {
    /// `None` if there is nothing of the kind.
    pub fn of(settings: &Settings) -> Option<Self> {
        let names = Some(&settings.names).filter(|names| !names.is_plain())?;
        let maps = names.layers.iter().zip(&settings.layers);
        let data = names.globals.iter().zip(&settings.globals);
        Some(Self {
            lacks_grass: names.lacks_grass,
            parameters: names.parameters.clone(),
            globals: names.globals.clone(),
            layers: names.layers.clone(),
            measures: names.measures.clone(),
            attributes: names.species_ids().map(|id| settings.attributes(id).to_vec()).collect(),
            maps: maps
                .filter_map(|(name, it)| Some((name.clone(), StoredMap::of(it.map.0.as_ref()?))))
                .collect(),
            data: data
                .filter_map(|(name, it)| Some((name.clone(), Doubles::of(it.data.0.as_ref()?))))
                .collect(),
        })
    }

    /// The species must have been declared.
    pub fn declare(&self, settings: &mut Settings, size: Size) -> Result<()> {
        settings.names.lacks_grass = self.lacks_grass;
        for (group, names) in [
            (Group::Parameters, &self.parameters),
            (Group::Globals, &self.globals),
            (Group::Layers, &self.layers),
            (Group::Measures, &self.measures),
        ] {
            names.iter().try_for_each(|name| settings.declare(group, name))?;
        }
        for (id, names) in settings.names.species_ids().zip(&self.attributes) {
            names.iter().try_for_each(|name| settings.declare_attribute(id, name))?;
        }
        Memory::of(size, settings, 0).check()?;
        for (name, map) in &self.maps {
            let layer = settings.names.place_in(Group::Layers, name)?;
            settings.layers[layer].map = Map(Some(Arc::new(map.unpack(size)?)));
        }
        for (name, rows) in &self.data {
            let global = settings.names.place_in(Group::Globals, name)?;
            let rows = rows.unpack(rows.count().max(1), f64::is_finite, "a global's table")?;
            settings.globals[global].data = Map(Some(Arc::new(rows.into())));
        }
        Ok(())
    }
}

impl StoredMap {
    fn of(map: &Raster) -> Self {
        Self { values: Doubles::of(&map.values), place: map.place.as_ref().map(StoredPlace::of) }
    }

    fn unpack(&self, size: Size) -> Result<Raster> {
        Ok(Raster {
            width: size.width(),
            height: size.height(),
            values: self.values.unpack(size.cells(), is_finite_or_missing, "a map")?.into(),
            place: self.place.as_ref().map(StoredPlace::unpack).transpose()?,
        })
    }
}

impl StoredPlace {
    pub fn of(place: &Place) -> Self {
        let system =
            |it: &CoordinateSystem| (it.keys.clone(), Doubles::of(&it.numbers), it.text.clone());
        Self {
            frame: Doubles::of(&[place.corner, place.cell].concat()),
            system: place.system.as_ref().map(system),
        }
    }

    pub fn unpack(&self) -> Result<Place> {
        let system = self.system.as_ref().map(|(keys, numbers, text)| {
            ensure(text.is_ascii(), "a coordinate system's name is not ASCII")?;
            let numbers = numbers.unpack(numbers.count(), |_| true, "a coordinate system")?;
            Ok(CoordinateSystem { keys: keys.clone(), numbers, text: text.clone() })
        });
        let frame = self.frame.unpack(4, f64::is_finite, "a map's place")?;
        Place::new([frame[0], frame[1]], [frame[2], frame[3]], system.transpose()?)
            .ok_or_else(|| Error::new("a map's cells have no size"))
    }
}
