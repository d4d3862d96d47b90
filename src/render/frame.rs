//! The field as a rectangle of pixels, each showing the most notable thing in its cells.

use std::io::{self, Write};

use super::palette::look;
use crate::{
    grid::{Cell, Plane, Size},
    model::{Kind, Species},
    sim::Simulation,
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

pub(crate) struct Frame {
    columns: usize,
    pixels: Vec<Option<Species>>,
}

impl Frame {
    pub fn of(state: &Simulation, window: Window) -> Self {
        let mut frame =
            Self { columns: window.columns, pixels: vec![None; window.columns * window.rows] };
        frame.paint(state.grass(), Species::Grass, window);
        frame.paint(state.zombies(), Species::Zombies, window);
        state.animals().for_each(|animal| {
            if let Some((column, row)) = window.pixel_of(animal.cell) {
                let species =
                    if animal.kind == Kind::Wolf { Species::Wolves } else { Species::Sheep };
                let pixel = &mut frame.pixels[row * window.columns + column];
                *pixel = Self::foremost(*pixel, Some(species));
            }
        });
        frame
    }

    /// A wolf is shown before a sheep, a zombie and grass.
    pub fn foremost(a: Option<Species>, b: Option<Species>) -> Option<Species> {
        std::cmp::max_by_key(a, b, |shown| match shown {
            None => 0,
            Some(Species::Grass) => 1,
            Some(Species::Zombies) => 2,
            Some(Species::Sheep) => 3,
            Some(Species::Wolves) => 4,
        })
    }

    fn paint(&mut self, cells: &Plane, species: Species, window: Window) {
        let (left, top) = (usize::from(window.corner.x), usize::from(window.corner.y));
        let bottom = cells.height().min(top + window.rows * window.block);
        for y in (top..bottom).filter(|&y| cells.any_in(y, 0..cells.width())) {
            let row =
                &mut self.pixels[(y - top) / window.block * window.columns..][..window.columns];
            for (pixel, x) in row.iter_mut().zip((left..cells.width()).step_by(window.block)) {
                if *pixel != Some(species)
                    && cells.any_in(y, x..cells.width().min(x + window.block))
                {
                    *pixel = Some(species);
                }
            }
        }
    }

    /// Bare ground beyond the last row.
    pub fn get(&self, column: usize, row: usize) -> Option<Species> {
        self.pixels.get(row * self.columns + column).copied().flatten()
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Option<Species>]> {
        self.pixels.chunks(self.columns)
    }

    pub fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        self.rows().try_for_each(|row| {
            writeln!(out, "{}", row.iter().map(|&pixel| look(pixel).letter).collect::<String>())
        })
    }
}
