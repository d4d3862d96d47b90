//! Pixels and drawings to PNG.

use std::io::{self, Write};

use image::{
    ExtendedColorType, ImageEncoder, ImageError,
    codecs::png::{CompressionType, FilterType, PngEncoder},
};
use roxmltree::{Document, Node};
use tiny_skia::{FillRule, LineJoin, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform};
use ttf_parser::{Face, OutlineBuilder};

/// Built in, so that every machine draws the same picture, even one with no fonts.
const FONT: &[u8] = include_bytes!("font/DejaVuSans-subset.ttf");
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

/// Knows only as much of SVG as plotters writes: a flat list of shapes and lines of text.
pub(super) fn write_drawing(out: &mut dyn Write, svg: &str, size: (u32, u32)) -> io::Result<()> {
    let document = Document::parse(svg).map_err(io::Error::other)?;
    let font = Face::parse(FONT, 0).map_err(io::Error::other)?;
    let [width, height] = [size.0 * ZOOM, size.1 * ZOOM];
    let mut pixmap = Pixmap::new(width, height).ok_or(io::ErrorKind::OutOfMemory)?;
    let zoom = Transform::from_scale(ZOOM as f32, ZOOM as f32);
    for element in document.root_element().children() {
        let Some(path) = outline(element, &font) else { continue };
        if let Some(paint) = paint(element, "fill") {
            pixmap.fill_path(&path, &paint, FillRule::Winding, zoom, None);
        }
        if let Some(paint) = paint(element, "stroke") {
            let width = number(element, "stroke-width").unwrap_or(1.0);
            let stroke = Stroke { width, line_join: LineJoin::Round, ..Stroke::default() };
            pixmap.stroke_path(&path, &paint, &stroke, zoom, None);
        }
    }
    write(out, pixmap.data(), [width, height], ExtendedColorType::Rgba8)
}

fn number(element: Node, attribute: &str) -> Option<f32> {
    element.attribute(attribute)?.parse().ok()
}

fn paint(element: Node, attribute: &str) -> Option<Paint<'static>> {
    let digits = element.attribute(attribute)?.strip_prefix('#')?;
    let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, (number(element, "opacity")? * 255.0).round() as u8);
    Some(paint)
}

fn outline(element: Node, font: &Face) -> Option<Path> {
    let get = |attribute| number(element, attribute);
    match element.tag_name().name() {
        "circle" => PathBuilder::from_circle(get("cx")?, get("cy")?, get("r")?),
        "line" => polyline(&[get("x1")?, get("y1")?, get("x2")?, get("y2")?]),
        "polygon" | "polyline" => {
            let numbers = element.attribute("points")?.split([' ', ',']).flat_map(str::parse);
            polyline(&Vec::from_iter(numbers))
        }
        "rect" => Rect::from_xywh(get("x")?, get("y")?, get("width")?, get("height")?)
            .map(PathBuilder::from_rect),
        "text" => label(element, font),
        _ => None,
    }
}

fn polyline(coordinates: &[f32]) -> Option<Path> {
    let (&[x, y], rest) = coordinates.as_chunks().0.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(x, y);
    rest.iter().for_each(|&[x, y]| path.line_to(x, y));
    path.finish()
}

/// The font has no kerning and no ligatures, so each glyph simply follows the one before.
fn label(element: Node, font: &Face) -> Option<Path> {
    let mut pen = Pen::default();
    for character in element.text()?.trim().chars() {
        let glyph = font.glyph_index(character).unwrap_or_default();
        font.outline_glyph(glyph, &mut pen);
        pen.left += f32::from(font.glyph_hor_advance(glyph)?);
    }
    let [x, y, size] =
        [number(element, "x")?, number(element, "y")?, number(element, "font-size")?];
    let before = match element.attribute("text-anchor")? {
        "start" => 0.0,
        "middle" => pen.left / 2.0,
        _ => pen.left,
    };
    let below = match element.attribute("dy")? {
        "0.5ex" => 0.25,
        "-0.5ex" => -0.25,
        ems => ems.strip_suffix("em")?.parse().ok()?,
    };
    let angle = element.attribute("transform").and_then(|it| it.split(['(', ',']).nth(1));
    let scale = size / f32::from(font.units_per_em());
    let placement = Transform::from_row(scale, 0.0, 0.0, -scale, -before * scale, below * size)
        .post_rotate(angle.unwrap_or("0").parse().ok()?)
        .post_translate(x, y);
    pen.path.finish()?.transform(placement)
}

/// Joins the outlines of glyphs into one path, in the font's units.
#[derive(Default)]
struct Pen {
    path: PathBuilder,
    left: f32,
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.left + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.left + x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.left + x1, y1, self.left + x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.left + x1, y1, self.left + x2, y2, self.left + x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
