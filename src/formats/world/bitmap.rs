//! Worlds drawn as images: a pixel is a cell, and dark and opaque is grass.

use std::io::Cursor;

use image::{
    DynamicImage, GenericImageView, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits,
    Pixel, Rgba,
};

use super::Pattern;
use crate::{
    error::{Error, Note, Result},
    grid::{Cell, Plane, Size},
};

/// Enough for the largest grid in shades of grey.
const MAX_DECODED_BYTES: u64 = 1 << 30;
const HALF: u8 = 128;

/// An image file, not yet decoded.
#[derive(Debug)]
pub(crate) struct Bitmap {
    pub name: String,
    pub format: ImageFormat,
    pub bytes: Vec<u8>,
}

impl Bitmap {
    /// Stricter than the `image` crate's guess, which takes any text that begins with `BM`.
    /// The text forms of PBM and PGM are left to the reader of text.
    pub fn format_of(bytes: &[u8]) -> Option<ImageFormat> {
        match bytes {
            [0x89, b'P', b'N', b'G', ..] => Some(ImageFormat::Png),
            [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Some(ImageFormat::Gif),
            [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..] => Some(ImageFormat::Bmp),
            [b'P', b'3'..=b'7', b' ' | b'\t' | b'\n' | b'\r', ..] => Some(ImageFormat::Pnm),
            [0xff, 0xd8, 0xff, ..] => Some(ImageFormat::Jpeg),
            [b'I', b'I', b'*', 0, ..] | [b'M', b'M', 0, b'*', ..] => Some(ImageFormat::Tiff),
            _ => None,
        }
    }

    pub fn read(&self, notes: &mut Vec<Note>) -> Result<Pattern> {
        let image = self.decode().map_err(|error| error.about(&self.name))?;
        let mut cells = Plane::blank(image.width() as usize, image.height() as usize);
        for (x, y, pixel) in image.pixels() {
            cells.mark(Cell::at(x as usize, y as usize), is_grass(pixel));
        }
        let doubt = match cells.count() {
            0 => Some("no pixel is dark and opaque, so there is no grass"),
            all if all == cells.width() * cells.height() => {
                Some("every pixel is dark, so all of it is grass")
            }
            _ => None,
        };
        notes.extend(doubt.map(|doubt| Note::new(doubt).about(&self.name)));
        Ok(Pattern::at_top_left(&self.name, cells))
    }

    fn decode(&self) -> Result<DynamicImage> {
        if matches!(self.format, ImageFormat::Jpeg | ImageFormat::Tiff) {
            return Err(Error::new("JPEG and TIFF images are not read")
                .help("save it as PNG, or as an ESRI ASCII grid"));
        }
        let mut reader = ImageReader::with_format(Cursor::new(&self.bytes), self.format);
        let mut limits = Limits::default();
        limits.max_alloc = Some(MAX_DECODED_BYTES);
        reader.limits(limits);
        let decoder = reader.into_decoder().map_err(unreadable)?;
        let (width, height) = decoder.dimensions();
        Size::check_limits(width.into(), height.into())?;
        if width.min(height) == 0 {
            return Err(Error::new("the image has no pixels").help("save it again"));
        }
        if decoder.total_bytes() > MAX_DECODED_BYTES {
            return Err(too_large());
        }
        DynamicImage::from_decoder(decoder).map_err(unreadable)
    }
}

fn is_grass(pixel: Rgba<u8>) -> bool {
    let [lightness, opacity] = pixel.to_luma_alpha().0;
    lightness < HALF && opacity >= HALF
}

fn too_large() -> Error {
    Error::new("the image's pixels are over the limit of 1 GiB")
        .help("make it smaller, or save it in shades of grey")
}

fn unreadable(cause: ImageError) -> Error {
    match cause {
        ImageError::Limits(_) => too_large(),
        _ => Error::new(format!("the image is damaged or of an unusual kind ({cause})"))
            .help("save it again, as PNG"),
    }
}
