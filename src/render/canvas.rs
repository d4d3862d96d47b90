//! The whole field as an image, at a size that suits a screen.

use std::iter;

use super::{Frame, Palette};
use crate::run::View;

const MAX_SCALE: usize = 24;

pub(super) struct Canvas {
    /// Cells along each side of a pixel of a frame.
    pub block: usize,
    /// Pixels along each side of a cell.
    pub scale: usize,
    /// In pixels.
    pub dimensions: [u16; 2],
    palette: Palette,
}

impl Canvas {
    /// A small world is enlarged to about `usual_side` pixels, and a large one shrunk to `max_side`.
    pub fn of(state: View, usual_side: usize, max_side: usize) -> Self {
        let size = state.grid().size;
        let side = size.width().max(size.height());
        let (block, scale) = (side.div_ceil(max_side), (usual_side / side).clamp(1, MAX_SCALE));
        let dimensions =
            [size.width(), size.height()].map(|it| (it.div_ceil(block) * scale) as u16);
        Self { block, scale, dimensions, palette: Palette::of(state.settings()) }
    }

    pub fn colours(&self) -> Vec<[u8; 3]> {
        self.palette.swatches().iter().map(|swatch| swatch.colour.0).collect()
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
