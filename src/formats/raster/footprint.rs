//! The ground that a map covers, which all the maps of a scenario must share.

use crate::{formats::prelude::*, model::Place};

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Footprint {
    /// What to call the map.
    pub name: String,
    pub size: Size,
    pub place: Option<Place>,
}

impl Footprint {
    /// That of the map which says most of its place. Fails if any two disagree.
    pub fn shared_by(maps: impl IntoIterator<Item = Self>) -> Result<Option<Self>> {
        let mut maps: Vec<Self> = maps.into_iter().collect();
        maps.sort_by_key(|map| std::cmp::Reverse(map.place.as_ref().map(Place::precision)));
        maps.iter().skip(1).try_for_each(|other| maps[0].check(other))?;
        Ok(maps.into_iter().next())
    }

    fn check(&self, other: &Self) -> Result<()> {
        let places = self.place.as_ref().zip(other.place.as_ref());
        let (how, ours, theirs) = match places {
            _ if self.size != other.size => {
                ("size", format!("{} cells", self.size), format!("{} cells", other.size))
            }
            Some((ours, theirs)) if !ours.agrees_with(theirs, self.size) => {
                ("place", ours.to_string(), theirs.to_string())
            }
            _ => return Ok(()),
        };
        let (first, second) = (&self.name, &other.name);
        Err(Error::new(format!(
            "the maps differ in {how}: {first} has {ours}, but {second} has {theirs}"
        ))
        .help("give both the same extent and cells, with `gdalwarp` or QGIS's Align Rasters"))
    }
}
