//! Values that say where a zone is, and those that come from files.

use std::sync::Arc;

use derive_more::Display;

use super::{Form, Scope, Value, decimal, is_none};
use crate::{
    error::{Error, Hint, Result, clipped, phrase},
    grid::{Cell, Plane},
    model::{Numbers, Raster},
};

/// A rectangle, with both its corners.
#[derive(Debug, Clone, Copy, PartialEq, Display)]
#[display("{top_left}:{bottom_right}")]
pub(crate) struct Area {
    pub top_left: Cell,
    pub bottom_right: Cell,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Areas(pub Vec<Area>);

impl Areas {
    /// Between areas, a comma does as well as a semicolon.
    fn parse(text: &str) -> Option<Vec<Area>> {
        let numbers = text.split([',', ':', ';']).map(decimal::whole::<u16>);
        let numbers: Vec<u16> = numbers.collect::<Option<_>>()?;
        let marks = text.matches([',', ':', ';']).map(|mark| mark == ":");
        let is_in_order = marks.zip(0..).all(|(is_colon, place)| is_colon == (place % 4 == 1));
        let (corners, []) = numbers.as_chunks() else { return None };
        let area = |&[x1, y1, x2, y2]: &[u16; 4]| Area {
            top_left: Cell::new(x1.min(x2), y1.min(y2)),
            bottom_right: Cell::new(x1.max(x2), y1.max(y2)),
        };
        is_in_order.then(|| corners.iter().map(area).collect())
    }
}

impl Value for Areas {
    fn expected(&self) -> String {
        "two corners, as in 4,4:23,19; or several such, with ; between them".to_owned()
    }

    fn read(&mut self, text: &str, _: Scope) -> Result<()> {
        let areas = if is_none(text) { Some(Vec::new()) } else { Self::parse(text) };
        self.0 = areas.ok_or_else(|| {
            Error::new(format!("`{}` is not an area", clipped(text)))
                .help("write x,y of one corner, a colon and x,y of the other, as in \"4,4:23,19\"")
        })?;
        Ok(())
    }

    fn text(&self, _: Scope) -> String {
        let areas: Vec<String> = self.0.iter().map(Area::to_string).collect();
        if areas.is_empty() { "none".to_owned() } else { areas.join(";") }
    }

    fn form(&self, _: Scope) -> Form {
        Form::List(self.0.iter().map(Area::to_string).collect())
    }
}

/// What a file holds. Only the reader of files can give one.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Map<T = Plane>(pub Option<Arc<T>>);

impl<T> Default for Map<T> {
    fn default() -> Self {
        Self(None)
    }
}

pub(crate) trait Contents {
    const FILE: &str;

    fn summary(&self) -> String;
}

impl Contents for Plane {
    const FILE: &str = "a world file";

    fn summary(&self) -> String {
        format!("{} cells", self.count())
    }
}

impl Contents for Raster {
    const FILE: &str = "an ESRI grid, a GeoTIFF, a table of numbers or a grey image";

    fn summary(&self) -> String {
        format!("{}x{} numbers", self.width, self.height)
    }
}

impl Contents for Numbers {
    const FILE: &str = "a CSV file with a row for each tick";

    fn summary(&self) -> String {
        format!("{} rows", self.len())
    }
}

impl<T: Contents> Value for Map<T> {
    fn expected(&self) -> String {
        format!("{}, or `none`", T::FILE)
    }

    fn read(&mut self, text: &str, _: Scope) -> Result<()> {
        if !is_none(text) {
            return Err(Error::new("a map cannot be read here").help(phrase![
                "name it in a scenario file, or with ",
                Hint::Argument("settings"),
                " on a new run"
            ]));
        }
        self.0 = None;
        Ok(())
    }

    fn text(&self, _: Scope) -> String {
        self.0.as_ref().map_or("none".to_owned(), |contents| contents.summary())
    }
}
