//! Maps: files with a number for each cell, which layers, worlds and zones are all read from.
//!
//! A map is opened as far as its header, and then hands over its numbers a row at a time. So what is
//! too large is refused unread, and a world never needs more than its one bit for each cell.

mod footprint;
mod geotags;
mod geotiff;
mod image;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod write;

pub(crate) use self::{
    footprint::Footprint,
    write::{Format, write_embedded},
};
pub(super) use self::{
    image::{Colours, is_image, open as open_image},
    table::open as open_table,
    text::open as open_text,
};

use super::{Contents, prelude::*, rows};
use crate::{
    error::Phrase,
    model::{Memory, Place, Raster},
};

/// A map whose cells are yet to be read.
pub(super) struct Map<'a> {
    pub origin: Origin<'a>,
    pub width: usize,
    pub height: usize,
    pub kind: Kind,
    place: Option<Place>,
    cells: Box<dyn FnOnce(Sink<'_, 'a>) -> Result<()> + 'a>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// An ESRI grid or a GeoTIFF.
    Gis,
    Table,
    /// From 0 for black.
    Greys {
        white: f64,
    },
    /// 1 for black and 0 for white, as in PBM.
    Ink,
}

/// Cells side by side: a row of a map, or of one of its tiles.
pub(super) struct Row<'r, 'a> {
    pub x: usize,
    pub y: usize,
    /// NaN for a missing cell.
    pub numbers: &'r [f64],
    /// The text of each, in formats that keep track of it.
    pub words: &'r [&'a str],
}

type Sink<'s, 'a> = &'s mut dyn FnMut(Row<'_, 'a>);

/// The file, for messages to point at.
#[derive(Clone, Copy)]
pub(super) enum Origin<'a> {
    Text(&'a Source),
    Image(&'a str),
}

impl<'a> Origin<'a> {
    pub fn name(self) -> &'a str {
        match self {
            Self::Text(source) => &source.name,
            Self::Image(name) => name,
        }
    }

    /// An error or note about one of a row's `words`, or else about the whole file.
    pub fn at(self, word: Option<&str>, message: impl Into<Phrase>) -> Error {
        match (self, word) {
            (Self::Text(source), Some(word)) => source.at(word, message),
            _ => Error::new(message).about(self.name()),
        }
    }
}

impl<'a> Map<'a> {
    /// Fails if it is too small for a grid.
    pub fn footprint(&self) -> Result<Footprint> {
        let name = self.origin.name().to_owned();
        let size =
            Size::new(self.width as u64, self.height as u64).map_err(|it| it.about(&name))?;
        let place = self.place.clone().filter(|place| *place != Place::nowhere(self.height));
        Ok(Footprint { name, size, place, is_grid: true })
    }

    /// Gives every cell to `sink` once.
    pub fn read(self, sink: Sink<'_, 'a>) -> Result<()> {
        (self.cells)(sink)
    }
}

/// Reads all the numbers, as a layer needs them.
pub(super) fn read(
    contents: &Contents,
    warnings: &mut Vec<Warning>,
) -> Result<(Footprint, Raster)> {
    gather(match contents {
        Contents::Image(name, bytes) => open_image(name, bytes, Colours::Refused)?,
        Contents::Text(source) => open_text(source, warnings).unwrap_or_else(|| {
            open_table(
                source,
                &rows::find(source, rows::ANY_NUMBER, warnings)?.0,
                f64::NAN,
                warnings,
            )
        })?,
    })
}

fn gather(map: Map) -> Result<(Footprint, Raster)> {
    let (origin, width, height, footprint) = (map.origin, map.width, map.height, map.footprint()?);
    let bytes = (width * height) as u64 * size_of::<f64>() as u64;
    Memory(bytes).check().map_err(|error| error.about(origin.name()))?;
    let (mut values, mut infinite) = (vec![0.0; width * height], None);
    map.read(&mut |Row { x, y, numbers, words }| {
        values[y * width + x..][..numbers.len()].copy_from_slice(numbers);
        let at = numbers.iter().position(|number| number.is_infinite());
        infinite = infinite.or(at.map(|at| (x + at, y, words.get(at).copied())));
    })?;
    if let Some((x, y, word)) = infinite {
        let error = origin.at(word, format!("the cell {x},{y} is infinite"));
        return Err(error.help("give it a number, or make it a missing cell"));
    }
    let place = footprint.place.clone();
    Ok((footprint, Raster { width, height, values: values.into(), place }))
}

/// Programs round the missing value to 32 bits in the cells, or to six digits in the header.
fn is_missing(value: f64, missing: f64) -> bool {
    let is_whole = missing.fract() == 0.0 && missing.abs() <= f64::from(u32::MAX);
    let is_near = || missing.is_finite() && (value - missing).abs() <= 5e-6 * missing.abs();
    value == missing || value == f64::from(missing as f32) || !is_whole && is_near()
}
