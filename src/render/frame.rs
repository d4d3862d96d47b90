//! The field as a rectangle of pixels, each showing the most notable thing in its cells.

use std::io::{self, Write};

use super::Palette;
use crate::{
    grid::{Cell, Plane, Size},
    model::Population,
    run::View,
};

/// A part of the grid, and how coarsely to look at it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Window {
    pub corner: Cell,
    /// Cells along each side of a pixel.
    pub block: usize,
    pub columns: usize,
    pub rows: usize,
}

impl Window {
    pub fn whole(size: Size, block: usize) -> Self {
        let (columns, rows) = (size.width().div_ceil(block), size.height().div_ceil(block));
        Self { corner: Cell::default(), block, columns, rows }
    }

    /// The column and row of the pixel that shows a cell.
    #[inline]
    pub fn pixel_of(&self, cell: Cell) -> Option<(usize, usize)> {
        let along = |place: u16, start: u16| {
            Some((u32::from(place.checked_sub(start)?) / self.block as u32) as usize)
        };
        let (column, row) = (along(cell.x, self.corner.x)?, along(cell.y, self.corner.y)?);
        (column < self.columns && row < self.rows).then_some((column, row))
    }
}

/// The default is bare ground outside every zone.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Pixel {
    pub shown: Option<Population>,
    /// The last of those that it lies in.
    pub zone: Option<u8>,
}

impl From<Population> for Pixel {
    fn from(population: Population) -> Self {
        Self { shown: Some(population), zone: None }
    }
}

impl Pixel {
    /// A later species is shown before an earlier one, a zombie and grass.
    pub fn foremost(self, other: Self) -> Self {
        std::cmp::max_by_key(self, other, |pixel| match pixel.shown {
            None => (0, pixel.zone),
            Some(Population::Grass) => (1, pixel.zone),
            Some(Population::Zombies) => (2, None),
            Some(Population::Species(id)) => (3, Some(id.0)),
        })
    }
}

pub(crate) struct Frame {
    window: Window,
    pixels: Vec<Pixel>,
}

impl Frame {
    /// The zones and the grass, without what stands on them.
    pub fn of_ground(state: View, window: Window) -> Self {
        let mut frame =
            Self { window, pixels: vec![Pixel::default(); window.columns * window.rows] };
        for (cells, zone) in state.zones().iter().zip(0..) {
            frame.paint(cells, |pixel| Pixel { zone: Some(zone), ..pixel });
        }
        frame.paint(state.grass(), |pixel| Pixel { shown: Some(Population::Grass), ..pixel });
        frame
    }

    pub fn of(state: View, window: Window) -> Self {
        let mut frame = Self::of_ground(state, window);
        frame.paint(state.zombies(), |_| Population::Zombies.into());
        for species in state.settings().names.species_ids() {
            for (column, row) in
                state.herd(species).cells().filter_map(|cell| window.pixel_of(cell))
            {
                frame.pixels[row * window.columns + column] = Population::Species(species).into();
            }
        }
        frame
    }

    /// Changes the pixels that show any of `cells`.
    fn paint(&mut self, cells: &Plane, painted: impl Fn(Pixel) -> Pixel) {
        let window = self.window;
        let (left, top) = (usize::from(window.corner.x), usize::from(window.corner.y));
        let bottom = cells.height().min(top + window.rows * window.block);
        for y in (top..bottom).filter(|&y| cells.any_in(y, 0..cells.width())) {
            let row =
                &mut self.pixels[(y - top) / window.block * window.columns..][..window.columns];
            for (pixel, x) in row.iter_mut().zip((left..cells.width()).step_by(window.block)) {
                if *pixel != painted(*pixel)
                    && cells.any_in(y, x..cells.width().min(x + window.block))
                {
                    *pixel = painted(*pixel);
                }
            }
        }
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Pixel]> {
        self.pixels.chunks(self.window.columns)
    }

    pub fn write_text(&self, out: &mut dyn Write, palette: &Palette) -> io::Result<()> {
        self.rows().try_for_each(|row| {
            let letters = row.iter().map(|&pixel| palette.swatch(pixel).letter);
            writeln!(out, "{}", letters.collect::<String>())
        })
    }
}
