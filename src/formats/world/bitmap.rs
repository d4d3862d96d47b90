//! Worlds drawn as images: a pixel is a cell, and dark and opaque is grass.

use std::io::Cursor;

use image::{
    ImageDecoder, ImageError,
    ImageFormat::{Bmp, Gif, Jpeg, Png, Pnm, Tiff},
    ImageReader, Limits,
};

use super::Pattern;
use crate::formats::prelude::*;

/// Enough for the largest grid in shades of grey.
const MAX_DECODED_BYTES: u64 = 1 << 30;
const HALF: u32 = 128;

/// Stricter than the `image` crate's guess, which takes any text that begins with `BM`.
/// The text forms of PBM and PGM are left to the reader of text.
pub(crate) fn is_image(bytes: &[u8]) -> bool {
    match image::guess_format(bytes) {
        Ok(Png | Gif | Jpeg | Tiff) => true,
        Ok(Bmp) => bytes.get(6..10) == Some(&[0; 4]),
        Ok(Pnm) => matches!(bytes, [_, b'3'..=b'7', b' ' | b'\t' | b'\n' | b'\r', ..]),
        // A PNG that was copied as text has lost the rest of its signature.
        _ => bytes.starts_with(b"\x89PNG"),
    }
}

pub(crate) fn read(name: &str, bytes: &[u8], warnings: &mut Vec<Warning>) -> Result<Pattern> {
    let cells = decode(bytes).map_err(|error| error.about(name))?;
    let note = |text: &str| Warning::new(text.to_owned()).about(name);
    if cells.is_empty() {
        warnings.push(note("no pixel is dark and opaque, so there is no grass"));
    } else if cells.count() == cells.width() * cells.height() {
        warnings.push(note("every pixel is dark, so all of it is grass"));
    }
    Ok(Pattern::at_top_left(name, cells))
}

fn decode(bytes: &[u8]) -> Result<Plane> {
    let format = image::guess_format(bytes).map_err(unreadable)?;
    if matches!(format, Jpeg | Tiff) {
        let error = Error::new("JPEG and TIFF images are not read");
        return Err(error.help("save it as PNG, or as an ESRI ASCII grid"));
    }
    let mut limits = Limits::default();
    limits.max_alloc = Some(MAX_DECODED_BYTES);
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(limits.clone());
    let decoder = reader.into_decoder().map_err(unreadable)?;
    let (width, height) = decoder.dimensions();
    Size::check_limits(width.into(), height.into())?;
    if width.min(height) == 0 {
        return Err(Error::new("the image has no pixels").help("save it again"));
    }
    limits.reserve(decoder.total_bytes()).map_err(unreadable)?;
    grass(decoder).map_err(unreadable)
}

/// Goes through the bytes itself, since `image` is built without optimisation.
fn grass(decoder: impl ImageDecoder) -> Result<Plane, ImageError> {
    let (width, height) = decoder.dimensions();
    let mut cells = Plane::blank(width as usize, height as usize);
    let (kind, mut bytes) = (decoder.color_type(), vec![0; decoder.total_bytes() as usize]);
    decoder.read_image(&mut bytes)?;
    if kind.bytes_per_pixel() > kind.channel_count() {
        let narrow = |&wide| ((u32::from(u16::from_ne_bytes(wide)) + 128) / 257) as u8;
        bytes = bytes.as_chunks().0.iter().map(narrow).collect();
    }
    let channels = usize::from(kind.channel_count());
    for (y, row) in bytes.chunks(channels * cells.width()).enumerate() {
        for (x, pixel) in row.chunks(channels).enumerate() {
            cells.mark(Cell::at(x, y), is_grass(pixel));
        }
    }
    Ok(cells)
}

/// A pixel is a grey, or else red, green and blue, and perhaps an opacity.
fn is_grass(pixel: &[u8]) -> bool {
    let channel = |place: usize| u32::from(pixel[place]);
    let lightness = match pixel.len() {
        ..3 => channel(0),
        _ => (2126 * channel(0) + 7152 * channel(1) + 722 * channel(2)) / 10_000,
    };
    lightness < HALF && (pixel.len() % 2 == 1 || channel(pixel.len() - 1) >= HALF)
}

fn unreadable(cause: ImageError) -> Error {
    match cause {
        ImageError::Limits(_) => Error::new("the image's pixels are over the limit of 1 GiB")
            .help("make it smaller, or save it in shades of grey"),
        _ => Error::new(format!("the image is damaged or of an unusual kind ({cause})"))
            .help("save it again, as PNG"),
    }
}
