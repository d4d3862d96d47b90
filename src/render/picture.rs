//! The field as an image: one frame as a PNG, with the animals as discs on the ground.

use std::{io, iter};

use image::ExtendedColorType::Rgb8;

use super::{Frame, Palette, png};
use crate::{model::Colour, run::View};

/// The usual and the greatest side of a picture that is a file of its own, in pixels.
pub(crate) const LARGE_PICTURE: [usize; 2] = [1600, 4096];
/// An animal on a cell of fewer pixels a side fills it.
const LEAST_FOR_DISC: usize = 6;
const MAX_SCALE: usize = 24;

/// How the whole field becomes an image, at a size that suits a screen.
pub(super) struct Raster {
    /// Cells along each side of a pixel of a frame.
    pub block: usize,
    /// Pixels along each side of a cell.
    pub scale: usize,
    /// In pixels.
    pub dimensions: [u16; 2],
    pub palette: Palette,
}

impl Raster {
    /// A small world is enlarged to about `usual_side` pixels, and a large one shrunk to `max_side`.
    pub fn of(state: View, usual_side: usize, max_side: usize) -> Self {
        let size = state.grid().size;
        let side = size.width().max(size.height());
        let (block, scale) = (side.div_ceil(max_side), (usual_side / side).clamp(1, MAX_SCALE));
        let dimensions =
            [size.width(), size.height()].map(|it| (it.div_ceil(block) * scale) as u16);
        Self { block, scale, dimensions, palette: Palette::of(state.settings()) }
    }

    /// Each pixel's place among the colours, in reading order.
    pub fn draw(&self, frame: &Frame) -> Vec<u8> {
        let mut pixels = Vec::new();
        for row in frame.rows() {
            let start = pixels.len();
            let places = row.iter().map(|&shown| self.palette.index(shown) as u8);
            pixels.extend(places.flat_map(|place| iter::repeat_n(place, self.scale)));
            let line = start..pixels.len();
            (1..self.scale).for_each(|_| pixels.extend_from_within(line.clone()));
        }
        pixels
    }
}

/// The field as a PNG file, of a size that suits a page.
pub fn to_png(state: View) -> Vec<u8> {
    picture_in_memory(state, [640, 1600])
}

pub(super) fn picture_in_memory(state: View, sides: [usize; 2]) -> Vec<u8> {
    let mut png = Vec::new();
    write_picture(&mut png, state, sides).expect("memory takes any write");
    png
}

pub(crate) fn write_picture(
    out: &mut dyn io::Write,
    state: View,
    [usual_side, max_side]: [usize; 2],
) -> io::Result<()> {
    let raster = Raster::of(state, usual_side, max_side);
    let (colours, width) = (raster.palette.colours(), usize::from(raster.dimensions[0]));
    let [under, over] =
        [Frame::of_ground, Frame::of].map(|frame| raster.draw(&frame(state, raster.block)));
    let pixel = |(at, (under, over)): (usize, (u8, u8))| {
        let colour = |place: u8| Colour(colours[usize::from(place)]);
        if under == over || raster.scale < LEAST_FOR_DISC {
            return colour(over).0;
        }
        colour(under).towards(colour(over), covered([at % width, at / width], raster.scale)).0
    };
    let pixels: Vec<[u8; 3]> = under.into_iter().zip(over).enumerate().map(pixel).collect();
    png::write(out, pixels.as_flattened(), raster.dimensions.map(u32::from), Rgb8)
}

/// The share of a pixel that lies in the disc of its cell.
fn covered(pixel: [usize; 2], scale: usize) -> f64 {
    let [x, y] = pixel.map(|along| (along % scale) as f64 + 0.5 - scale as f64 / 2.0);
    (0.44 * scale as f64 - x.hypot(y) + 0.5).clamp(0.0, 1.0)
}
