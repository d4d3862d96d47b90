//! Writing a layer as a map. Every format keeps every bit of its numbers.

use std::{
    io::{self, Cursor, Write},
    path::Path,
};

use tiff::{
    TiffResult,
    encoder::{Compression, DeflateLevel, TiffEncoder, colortype::Gray64Float},
};

use super::{
    geotags,
    text::{SYSTEM_COMMENT, USUAL_MISSING},
};
use crate::{
    grid::Size,
    model::{CoordinateSystem, Place},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Esri,
    GeoTiff,
    Table { separator: u8 },
}

impl Format {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "asc" => Some(Self::Esri),
            "tif" | "tiff" => Some(Self::GeoTiff),
            "csv" => Some(Self::Table { separator: b',' }),
            "txt" => Some(Self::Table { separator: b' ' }),
            _ => None,
        }
    }

    /// That of a table, which is read only up to the limit for any file.
    pub fn least_length(self, size: Size) -> Option<usize> {
        matches!(self, Self::Table { .. }).then_some(2 * size.cells())
    }

    /// `values` are row by row from the top left, with NaN for a missing cell.
    pub fn write(
        self,
        out: &mut dyn Write,
        size: Size,
        values: &[f64],
        place: Option<&Place>,
    ) -> io::Result<()> {
        let value = &|at| values[at];
        match self {
            Self::Esri => write_esri(out, size, value, place),
            Self::Table { separator } => write_rows(out, size, value, separator, "NaN"),
            Self::GeoTiff => {
                out.write_all(&geotiff(size, values, place).map_err(io::Error::other)?)
            }
        }
    }
}

/// The number of a cell, by its place in reading order.
type Value<'a> = &'a dyn Fn(usize) -> f64;

/// An ESRI grid for a scenario to hold, under a comment with the coordinate system that it lacks.
pub(crate) fn write_embedded(
    out: &mut dyn Write,
    size: Size,
    value: Value,
    place: Option<&Place>,
) -> io::Result<()> {
    if let Some(CoordinateSystem { keys, numbers, text }) = place.and_then(|it| it.system.as_ref())
    {
        writeln!(out, "{SYSTEM_COMMENT}{}", serde_json::to_string(&(keys, numbers, text))?)?;
    }
    write_esri(out, size, value, place)
}

fn write_esri(
    out: &mut dyn Write,
    size: Size,
    value: Value,
    place: Option<&Place>,
) -> io::Result<()> {
    let nowhere = Place::nowhere(size.height());
    let Place { corner: [left, top], cell: [width, height], .. } = *place.unwrap_or(&nowhere);
    let bottom = bottom(top, size.height() as f64 * height);
    writeln!(out, "ncols {}\nnrows {}", size.width(), size.height())?;
    writeln!(out, "xllcorner {left}\nyllcorner {bottom}")?;
    match width == height {
        true => writeln!(out, "cellsize {width}")?,
        false => writeln!(out, "dx {width}\ndy {height}")?,
    }
    // Not every program reads `nan`. GDAL would take a number this near for a missing one.
    let is_taken = (0..size.cells()).any(|at| (value(at) - USUAL_MISSING).abs() < 0.01);
    let missing = if is_taken { "nan".into() } else { USUAL_MISSING.to_string() };
    writeln!(out, "NODATA_value {missing}")?;
    write_rows(out, size, value, b' ', &missing)
}

/// The roundest number that gives the same top again, so that a corner is written as it was read.
fn bottom(top: f64, extent: f64) -> f64 {
    let mut rounded =
        (0..17).filter_map(|digits| format!("{:.digits$}", top - extent).parse().ok());
    rounded.find(|bottom| bottom + extent == top).unwrap_or(top - extent)
}

fn write_rows(
    out: &mut dyn Write,
    size: Size,
    value: Value,
    separator: u8,
    missing: &str,
) -> io::Result<()> {
    let mut line = Vec::new();
    for first in (0..size.cells()).step_by(size.width()) {
        line.clear();
        for value in (first..first + size.width()).map(value) {
            if value.is_nan() {
                line.extend(missing.as_bytes());
            } else if f64::from(value as i32) == value {
                write!(line, "{value}")?;
            } else {
                // This has a point or an exponent, without which GDAL expects 32-bit integers.
                write!(line, "{value:?}")?;
            }
            line.push(separator);
        }
        line.pop();
        line.push(b'\n');
        out.write_all(&line)?;
    }
    Ok(())
}

/// In memory, since the encoder goes back to fill in where things are.
fn geotiff(size: Size, values: &[f64], place: Option<&Place>) -> TiffResult<Vec<u8>> {
    let mut file = Cursor::new(Vec::new());
    let compression = Compression::Deflate(DeflateLevel::Fast);
    let mut encoder = TiffEncoder::new(&mut file)?.with_compression(compression);
    let mut image = encoder.new_image::<Gray64Float>(size.width() as u32, size.height() as u32)?;
    geotags::write(image.encoder(), place.unwrap_or(&Place::nowhere(size.height())))?;
    image.write_data(values)?;
    Ok(file.into_inner())
}
