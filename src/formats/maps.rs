//! The files that settings name, and the grid that the maps among them make.

use std::sync::Arc;

use super::{
    Contents, Opener,
    prelude::*,
    raster::{self, Footprint},
    series,
    world::Pattern,
};
use crate::model::{Map, Owner, Raster};

/// The file of a `map` or of `data`. The last two wait for the `alive` or the `column` that says how
/// to read them, which may come later, or from an option.
#[derive(Debug, Clone)]
pub(crate) enum SettingFile {
    Layer(Footprint, Arc<Raster>),
    Zone(Arc<Contents>),
    Data(Arc<Source>),
}

impl SettingFile {
    pub(super) fn of(owner: Owner, contents: Contents, notes: &mut Vec<Warning>) -> Result<Self> {
        Ok(match owner {
            Owner::Zone(_) => Self::Zone(Arc::new(contents)),
            Owner::Global(_) => Self::Data(Arc::new(contents.into_text()?)),
            _ => {
                let (footprint, raster) = raster::read(&contents, notes)?;
                Self::Layer(footprint, Arc::new(raster))
            }
        })
    }
}

/// The maps of a start, while the size of its grid is not yet known.
#[derive(Default)]
pub(super) struct Maps {
    pub footprints: Vec<Footprint>,
    /// Each with its key and its place among the zones.
    zones: Vec<(String, usize, Arc<Pattern>)>,
}

impl Maps {
    /// Gives a layer or a global its numbers, and keeps a zone's cells for [`Self::place_zones`].
    pub fn read(
        &mut self,
        (key, file): &(String, SettingFile),
        settings: &mut Settings,
        warnings: &mut Vec<Warning>,
    ) -> Result<()> {
        match (settings.find(key)?.owner, file) {
            (Owner::Layer(layer), SettingFile::Layer(footprint, raster)) => {
                settings.layers[layer].map = Map(Some(Arc::clone(raster)));
                self.footprints.push(footprint.clone());
            }
            (Owner::Global(global), SettingFile::Data(source)) => {
                let global = &mut settings.globals[global];
                global.data = Map(Some(Arc::new(series::read(source, global.column.given())?)));
            }
            (Owner::Zone(zone), SettingFile::Zone(contents)) => {
                let mut opener = Opener::default();
                let pattern = opener.world_in(contents, settings.zones[zone].alive.given());
                let pattern = pattern.map_err(of_zone)?;
                warnings.extend(opener.warnings.into_iter().map(of_zone));
                self.footprints.extend(pattern.footprint.clone());
                self.zones.push((key.clone(), zone, pattern));
            }
            _ => return Err(Error::new("this is now another kind of thing").help("leave it out")),
        }
        Ok(())
    }

    /// `map` is the one that has set the size, if any has.
    pub fn place_zones(
        &self,
        settings: &mut Settings,
        size: Size,
        map: Option<&Footprint>,
        warnings: &mut Vec<Warning>,
    ) -> Result<()> {
        self.zones.iter().try_for_each(|(key, zone, pattern)| {
            let placed = pattern.place_beside(map, Some(size), warnings);
            let (_, cells) = placed.map_err(|error| error.about_key(key.clone()))?;
            settings.zones[*zone].map = Map(Some(Arc::new(cells)));
            Ok(())
        })
    }
}

/// A zone is read as a world is, but the option that says what is grass does not reach it.
fn of_zone(error: Error) -> Error {
    error.replacing(|hint| match hint {
        Hint::GrassChoice => Some("the zone's `alive`"),
        Hint::ChooseGrassValues => Some("the zone's `alive` picks some"),
        Hint::ListGrassValues => Some("list the zone's values in its table, as in alive = [3, 12]"),
        Hint::ChooseGrassSymbol | Hint::ListGrassSymbols => {
            Some("list the zone's symbols in its table, as in alive = \"*\"")
        }
        _ => None,
    })
}
