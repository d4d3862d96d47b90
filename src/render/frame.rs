//! The field as a rectangle of pixels, each showing the most notable thing in its cells.

use std::io::{self, Write};

use super::{Palette, Pixel};
use crate::{grid::Plane, model::Population, run::View};

/// The whole field, with `block` cells along each side of a pixel.
pub(crate) struct Frame {
    block: usize,
    columns: usize,
    pixels: Vec<Pixel>,
}

impl Frame {
    /// The zones and the grass, without what stands on them.
    pub fn of_ground(state: View, block: usize) -> Self {
        let size = state.grid().size;
        let [columns, rows] = [size.width(), size.height()].map(|side| side.div_ceil(block));
        let mut frame = Self { block, columns, pixels: vec![Pixel::default(); columns * rows] };
        for (cells, zone) in state.zones().iter().zip(0..) {
            frame.paint(cells, |pixel| Pixel { zone: Some(zone), ..pixel });
        }
        frame.paint(state.grass(), |pixel| Pixel { shown: Some(Population::Grass), ..pixel });
        frame
    }

    pub fn of(state: View, block: usize) -> Self {
        let mut frame = Self::of_ground(state, block);
        frame.paint(state.zombies(), |_| Population::Zombies.into());
        for species in state.settings().names.species_ids() {
            for cell in state.herd(species).cells() {
                let [column, row] = [cell.x, cell.y].map(|place| usize::from(place) / block);
                frame.pixels[row * frame.columns + column] = Population::Species(species).into();
            }
        }
        frame
    }

    /// Changes the pixels that show any of `cells`.
    fn paint(&mut self, cells: &Plane, painted: impl Fn(Pixel) -> Pixel) {
        let (block, width) = (self.block, cells.width());
        for y in (0..cells.height()).filter(|&y| cells.any_in(y, 0..width)) {
            let row = &mut self.pixels[y / block * self.columns..][..self.columns];
            for (pixel, x) in row.iter_mut().zip((0..width).step_by(block)) {
                if *pixel != painted(*pixel) && cells.any_in(y, x..width.min(x + block)) {
                    *pixel = painted(*pixel);
                }
            }
        }
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Pixel]> {
        self.pixels.chunks(self.columns)
    }

    pub fn write_text(&self, out: &mut dyn Write, palette: &Palette) -> io::Result<()> {
        self.rows().try_for_each(|row| {
            let letters = row.iter().map(|&pixel| palette.swatch(pixel).letter);
            writeln!(out, "{}", letters.collect::<String>())
        })
    }
}
