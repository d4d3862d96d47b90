//! Writing a layer as a map. Every format keeps every bit of its numbers.

use std::{
    io::{self, Cursor, Write},
    path::Path,
};

use tiff::{
    TiffResult,
    encoder::{Compression, DeflateLevel, TiffEncoder, colortype::Gray64Float},
};

use super::{geotags, text::USUAL_MISSING};
use crate::model::{Place, Raster};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Esri,
    GeoTiff,
    Table { separator: u8 },
}

impl Format {
    pub const ENDINGS: &str = ".tif, .asc, .csv or .txt";

    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "asc" => Some(Self::Esri),
            "tif" | "tiff" => Some(Self::GeoTiff),
            "csv" => Some(Self::Table { separator: b',' }),
            "txt" => Some(Self::Table { separator: b' ' }),
            _ => None,
        }
    }

    pub fn write(self, out: &mut dyn Write, raster: &Raster) -> io::Result<()> {
        let place = raster.place.clone().unwrap_or_else(|| Place::nowhere(raster.height));
        match self {
            Self::Esri => write_esri(out, raster, &place),
            Self::GeoTiff => out.write_all(&geotiff(raster, &place).map_err(io::Error::other)?),
            Self::Table { separator } => write_rows(out, raster, separator, "NaN"),
        }
    }
}

fn write_esri(out: &mut dyn Write, raster: &Raster, place: &Place) -> io::Result<()> {
    let ([left, top], [width, height]) = (place.corner, place.cell);
    let bottom = bottom(top, raster.height as f64 * height);
    writeln!(out, "ncols {}\nnrows {}", raster.width, raster.height)?;
    writeln!(out, "xllcorner {left}\nyllcorner {bottom}")?;
    match width == height {
        true => writeln!(out, "cellsize {width}")?,
        false => writeln!(out, "dx {width}\ndy {height}")?,
    }
    // Not every program reads `nan`. GDAL would take a number this near for a missing one.
    let is_taken = raster.values.iter().any(|&value| (value - USUAL_MISSING).abs() < 0.01);
    let missing = if is_taken { "nan".into() } else { USUAL_MISSING.to_string() };
    writeln!(out, "NODATA_value {missing}")?;
    write_rows(out, raster, b' ', &missing)
}

/// The roundest number that gives the same top again, so that a corner is written as it was read.
fn bottom(top: f64, extent: f64) -> f64 {
    let mut rounded =
        (0..17).filter_map(|digits| format!("{:.digits$}", top - extent).parse().ok());
    rounded.find(|bottom| bottom + extent == top).unwrap_or(top - extent)
}

fn write_rows(
    out: &mut dyn Write,
    raster: &Raster,
    separator: u8,
    missing: &str,
) -> io::Result<()> {
    let mut line = Vec::new();
    for row in raster.values.chunks(raster.width) {
        line.clear();
        for &value in row {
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
fn geotiff(raster: &Raster, place: &Place) -> TiffResult<Vec<u8>> {
    let mut file = Cursor::new(Vec::new());
    let compression = Compression::Deflate(DeflateLevel::Fast);
    let mut encoder = TiffEncoder::new(&mut file)?.with_compression(compression);
    let mut image = encoder.new_image::<Gray64Float>(raster.width as u32, raster.height as u32)?;
    geotags::write(image.encoder(), place)?;
    image.write_data(&raster.values)?;
    Ok(file.into_inner())
}
