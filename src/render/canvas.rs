//! The whole field as an image, at a size that suits a screen.

use std::{iter, path::Path};

use image::ExtendedColorType;

use super::{Frame, Palette, Window, png};
use crate::{error::Result, formats::output, sim::Simulation};

/// A small world is enlarged to about this many pixels.
const USUAL_SIDE: usize = 800;
const MAX_SCALE: usize = 24;
const MAX_PICTURE_SIDE: usize = 4096;

pub(super) struct Canvas {
    window: Window,
    scale: usize,
    palette: Palette,
}

impl Canvas {
    /// A world with more cells a side than `max_side` is shrunk.
    pub fn of(state: &Simulation, max_side: usize) -> Self {
        let size = state.grid().size;
        let side = size.width().max(size.height());
        Self {
            window: Window::whole(size, side.div_ceil(max_side)),
            scale: (USUAL_SIDE / side).clamp(1, MAX_SCALE),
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
    pub fn draw(&self, state: &Simulation) -> Vec<u8> {
        let mut pixels = Vec::new();
        for row in Frame::of(state, self.window).rows() {
            let start = pixels.len();
            let places = row.iter().map(|&shown| self.palette.index(shown) as u8);
            pixels.extend(places.flat_map(|place| iter::repeat_n(place, self.scale)));
            let line = start..pixels.len();
            (1..self.scale).for_each(|_| pixels.extend_from_within(line.clone()));
        }
        pixels
    }
}

pub(crate) fn write_picture(path: &Path, state: &Simulation) -> Result<()> {
    let canvas = Canvas::of(state, MAX_PICTURE_SIDE);
    let (colours, size) = (canvas.colours(), canvas.dimensions().map(u32::from));
    let pixels: Vec<_> = canvas.draw(state).iter().map(|&it| colours[usize::from(it)]).collect();
    output::write(path, |out| png::write(out, pixels.as_flattened(), size, ExtendedColorType::Rgb8))
}
