//! Pixels and drawings to PNG.

use std::io::{self, Write};

use image::{
    ExtendedColorType, ImageEncoder, ImageError,
    codecs::png::{CompressionType, FilterType, PngEncoder},
};
use resvg::{
    tiny_skia::Pixmap,
    usvg::{self, Font, FontData, FontKey},
};

/// Pixels for each unit of a drawing: enough for print and for fine screens.
const ZOOM: u32 = 2;

pub(super) fn write(
    out: &mut dyn Write,
    pixels: &[u8],
    [width, height]: [u32; 2],
    kind: ExtendedColorType,
) -> io::Result<()> {
    let encoder = PngEncoder::new_with_quality(out, CompressionType::Default, FilterType::Up);
    encoder.write_image(pixels, width, height, kind).map_err(|cause| match cause {
        ImageError::IoError(cause) => cause,
        other => io::Error::other(other),
    })
}

pub(super) fn write_drawing(out: &mut dyn Write, svg: &str, size: (u32, u32)) -> io::Result<()> {
    let resolvers = usvg::Resolvers { font: &OnlyFont, ..usvg::Resolvers::default() };
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers)
        .map_err(io::Error::other)?;
    let [width, height] = [size.0 * ZOOM, size.1 * ZOOM];
    let mut pixmap = Pixmap::new(width, height).ok_or(io::ErrorKind::OutOfMemory)?;
    let zoom = usvg::Transform::from_scale(ZOOM as f32, ZOOM as f32);
    resvg::render(&tree, zoom, &mut pixmap.as_mut());
    write(out, pixmap.data(), [width, height], ExtendedColorType::Rgba8)
}

/// Built in, so that every machine draws the same picture, even one with no fonts.
struct OnlyFont;

impl usvg::FontResolver for OnlyFont {
    fn select_font(&self, _: &Font) -> Option<FontKey> {
        Some(FontKey(0))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, _: FontKey) -> Option<FontData> {
        Some(FontData::new(include_bytes!("font/DejaVuSans-subset.ttf"), 0))
    }
}
