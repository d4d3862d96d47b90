//! The whole field as an image, at a size that suits a screen.

use std::iter;

use super::{Frame, Palette, Window};
use crate::run::View;

const MAX_SCALE: usize = 24;

pub(super) struct Canvas {
    pub window: Window,
    /// Pixels along each side of a cell.
    pub scale: usize,
    palette: Palette,
}

impl Canvas {
    /// A small world is enlarged to about `usual_side` pixels, and a large one shrunk to `max_side`.
    pub fn of(state: View, usual_side: usize, max_side: usize) -> Self {
        let size = state.grid().size;
        let side = size.width().max(size.height());
        Self {
            window: Window::whole(size, side.div_ceil(max_side)),
            scale: (usual_side / side).clamp(1, MAX_SCALE),
            palette: Palette::of(state.settings()),
        }
    }

    pub fn dimensions(&self) -> [u16; 2] {
        [self.window.columns, self.window.rows].map(|pixels| (pixels * self.scale) as u16)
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
