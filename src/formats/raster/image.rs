//! Maps drawn as images: a pixel is a cell, with its grey for a number. A clear one is missing.

use std::{borrow::Cow, io::Cursor};

use image::{
    ImageDecoder, ImageError,
    ImageFormat::{Bmp, Gif, Jpeg, Png, Pnm},
    ImageReader, Limits,
    codecs::pnm::PnmDecoder,
};

use super::{Kind, Map, Origin, Row, Sink, geotiff};
use crate::{
    error::shell_quoted,
    formats::{prelude::*, source::convert_with},
};

/// Enough for the largest grid in shades of grey.
pub(super) const MAX_DECODED_BYTES: u64 = 1 << 30;

/// What becomes of a pixel that is no grey.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Colours {
    AsGreys,
    Refused,
}

/// Stricter than the `image` crate's guess, which takes any text that begins with `BM`.
/// The text forms of PBM and PGM are left to the reader of text.
pub(crate) fn is_image(bytes: &[u8]) -> bool {
    match image::guess_format(bytes) {
        Ok(Png | Gif | Jpeg) => true,
        Ok(Bmp) => bytes.get(6..10) == Some(&[0; 4]),
        Ok(Pnm) => matches!(bytes, [_, b'3'..=b'7', b' ' | b'\t' | b'\n' | b'\r', ..]),
        // A PNG that was copied as text has lost the rest of its signature.
        _ => geotiff::is_tiff(bytes) || bytes.starts_with(b"\x89PNG"),
    }
}

pub(crate) fn open<'a>(name: &'a str, bytes: &'a [u8], colours: Colours) -> Result<Map<'a>> {
    if geotiff::is_tiff(bytes) {
        return geotiff::open(name, bytes);
    }
    let decoder = decoder(name, bytes).map_err(|error| error.about(name))?;
    let (width, height) = decoder.dimensions();
    let (width, height) = (width as usize, height as usize);
    let (pixels, stored) = Pixels::of(&decoder, bytes);
    let cells = Box::new(move |sink: Sink<'_, 'a>| {
        let row_bytes = width * pixels.bytes();
        let bytes = decode(decoder, stored, row_bytes * height).map_err(|it| it.about(name))?;
        let mut numbers = vec![0.0; width];
        for (y, row) in bytes.chunks(row_bytes).enumerate() {
            for (x, pixel) in row.chunks(pixels.bytes()).enumerate() {
                numbers[x] = pixels.number(pixel, colours).ok_or_else(|| coloured(name, x, y))?;
            }
            sink(Row { x: 0, y, numbers: &numbers, words: &[] });
        }
        Ok(())
    });
    let kind = match pixels.is_ink {
        true => Kind::Ink,
        false => Kind::Greys { white: (pixels.white / pixels.stretch).into() },
    };
    Ok(Map { origin: Origin::Image(name), width, height, kind, place: None, cells })
}

fn decoder<'a>(name: &str, bytes: &'a [u8]) -> Result<impl ImageDecoder + use<'a>> {
    let format = image::guess_format(bytes).map_err(unreadable)?;
    if format == Jpeg {
        let command = format!("gdal_translate {} converted.png", shell_quoted(name));
        let error = Error::new("JPEG images are not read");
        return Err(error.help(format!("save it as PNG, or convert it with `{command}`")));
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
    Ok(decoder)
}

fn decode(
    decoder: impl ImageDecoder,
    stored: Option<&[u8]>,
    length: usize,
) -> Result<Cow<'_, [u8]>> {
    if let Some(bytes) = stored.and_then(|stored| stored.get(..length)) {
        return Ok(bytes.into());
    }
    let mut bytes = vec![0; length];
    decoder.read_image(&mut bytes).map_err(unreadable)?;
    Ok(bytes.into())
}

/// How to read the bytes of a pixel, since `image` is built without optimisation.
#[derive(Clone, Copy)]
struct Pixels {
    /// A grey, or else red, green and blue, and perhaps an opacity.
    channels: usize,
    white: u32,
    /// What `image` has multiplied the greys of a PNG by, if they have fewer than 8 bits.
    stretch: u32,
    is_big_endian: bool,
    is_ink: bool,
}

impl Pixels {
    /// For a PGM, also its pixels as they are stored. `image` would stretch them to a white of 255.
    fn of<'a>(decoder: &impl ImageDecoder, bytes: &'a [u8]) -> (Self, Option<&'a [u8]>) {
        let kind = decoder.color_type();
        let decoded = Self {
            channels: kind.channel_count().into(),
            white: if kind.bytes_per_pixel() > kind.channel_count() { 65_535 } else { 255 },
            stretch: match (bytes.starts_with(b"\x89PNG"), bytes.get(24..26)) {
                (true, Some(&[bits @ 1..8, 0])) => 255 / ((1 << bits) - 1),
                _ => 1,
            },
            is_big_endian: cfg!(target_endian = "big"),
            is_ink: bytes.starts_with(b"P4"),
        };
        match PnmDecoder::new(bytes).map(PnmDecoder::into_inner) {
            Ok((stored, header)) if header.as_graymap().is_some() => {
                let white = header.maximal_sample();
                (Self { white, is_big_endian: true, ..decoded }, Some(stored))
            }
            _ => (decoded, None),
        }
    }

    fn bytes(self) -> usize {
        if self.white > 255 { 2 * self.channels } else { self.channels }
    }

    fn channel(self, pixel: &[u8], at: usize) -> u32 {
        match self.white {
            ..=255 => pixel[at].into(),
            _ if self.is_big_endian => {
                u16::from_be_bytes([pixel[2 * at], pixel[2 * at + 1]]).into()
            }
            _ => u16::from_le_bytes([pixel[2 * at], pixel[2 * at + 1]]).into(),
        }
    }

    /// `None` for a colour that is refused.
    fn number(self, pixel: &[u8], colours: Colours) -> Option<f64> {
        let channel = |at| self.channel(pixel, at);
        if self.channels.is_multiple_of(2) && 2 * channel(self.channels - 1) < self.white {
            Some(f64::NAN)
        } else if self.is_ink {
            Some((channel(0) == 0).into())
        } else if self.channels < 3 || channel(0) == channel(1) && channel(1) == channel(2) {
            Some((channel(0) / self.stretch).into())
        } else {
            let step = self.white / 255;
            let [red, green, blue] = [0, 1, 2].map(|at| (channel(at) + step / 2) / step);
            let lightness = (2126 * red + 7152 * green + 722 * blue) / 10_000;
            (colours == Colours::AsGreys).then_some((lightness * step).into())
        }
    }
}

fn coloured(name: &str, x: usize, y: usize) -> Error {
    Error::new(format!("the pixel {x},{y} has a colour, and only a grey stands for a number"))
        .about(name)
        .help("save it in shades of grey")
        .more_help(format!("or, for its first band, {}", convert_with("gdal_translate -b 1", name)))
}

fn unreadable(cause: ImageError) -> Error {
    match cause {
        ImageError::Limits(_) => Error::new("the image's pixels are over the limit of 1 GiB")
            .help("make it smaller, or save it in shades of grey"),
        _ => Error::new(format!("the image is damaged or of an unusual kind ({cause})"))
            .help("save it again, as PNG"),
    }
}
