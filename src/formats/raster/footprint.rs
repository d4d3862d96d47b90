//! The ground that a map covers, which all the maps of a scenario must share.

use crate::{formats::prelude::*, model::Place};

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Footprint {
    /// What to call the map.
    pub name: String,
    pub size: Size,
    pub place: Option<Place>,
    /// If not, it is a table or image of classes, which may lie in the corner of a larger grid.
    pub is_grid: bool,
}

impl Footprint {
    /// That of the maps which went into a start.
    pub fn of(start: &Scenario) -> Self {
        let name = start.name.clone();
        Self { name, size: start.size(), place: start.place.clone(), is_grid: true }
    }

    /// That of the map which says most of its place, if any is the grid. Fails if two then disagree.
    pub fn shared_by(maps: &[Self]) -> Result<Option<Self>> {
        let grids = maps.iter().rev().filter(|map| map.is_grid);
        let best = grids.max_by_key(|map| map.place.as_ref().map(Place::precision));
        let Some(best) = best else { return Ok(None) };
        maps.iter().try_for_each(|other| best.check(other)).map(|()| Some(best.clone()))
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
