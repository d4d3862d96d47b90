//! Which cells each pixel of a view shows, at any enlargement or reduction.

use std::ops::Range;

use crate::grid::Cell;

/// One direction of a view.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Axis {
    /// The first cell in view.
    pub start: usize,
    /// From one pixel to the next, in parts of which a cell has [`Self::CELL`].
    pub step: usize,
    pub pixels: usize,
    /// The cells of the whole grid.
    pub side: usize,
}

impl Axis {
    pub const CELL: usize = 240;

    pub fn whole(side: usize, step: usize) -> Self {
        Self { start: 0, step, pixels: (side * Self::CELL).div_ceil(step), side }
    }

    /// With at most so many pixels, beginning as near to `start` as the grid allows.
    pub fn cut(self, start: i64, most_pixels: usize) -> Self {
        let pixels = self.pixels.min(most_pixels);
        let last_start = self.side.saturating_sub((pixels * self.step / Self::CELL).max(1));
        Self { start: start.clamp(0, last_start as i64) as usize, pixels, ..self }
    }

    /// How many cells so many pixels cover.
    pub fn length(self, pixels: i64) -> i64 {
        pixels * self.step as i64 / Self::CELL as i64
    }

    /// Empty past the end of the grid.
    pub fn cells(self, pixel: usize) -> Range<usize> {
        let first = |pixel: usize| self.start + pixel * self.step / Self::CELL;
        first(pixel).min(self.side)..first(pixel + 1).max(first(pixel) + 1).min(self.side)
    }

    pub fn in_view(self) -> Range<usize> {
        self.start..self.pixels.checked_sub(1).map_or(self.start, |last| self.cells(last).end)
    }

    /// Empty for a cell that is out of view.
    pub fn pixels_of(self, cell: usize) -> Range<usize> {
        let Some(offset) = cell.checked_sub(self.start) else { return 0..0 };
        let end = ((offset + 1) * Self::CELL).div_ceil(self.step);
        (offset * Self::CELL).div_ceil(self.step).min(end - 1)..end.min(self.pixels)
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Lens {
    pub across: Axis,
    pub down: Axis,
}

impl Lens {
    /// Whether a pixel may stand for several cells.
    pub fn reduces(&self) -> bool {
        self.across.step > Axis::CELL
    }

    /// The top left cell of a pixel.
    pub fn cell(&self, column: usize, row: usize) -> Option<Cell> {
        Some(Cell::at(self.across.cells(column).next()?, self.down.cells(row).next()?))
    }

    /// The column and row of each pixel that shows a cell.
    pub fn pixels_of(&self, cell: Cell) -> impl Iterator<Item = (usize, usize)> + use<> {
        let columns = self.across.pixels_of(cell.x.into());
        let rows = self.down.pixels_of(cell.y.into());
        rows.flat_map(move |row| columns.clone().map(move |column| (column, row)))
    }
}

#[cfg(test)]
mod tests {
    use super::Axis;

    #[test]
    fn every_cell_is_in_just_the_pixels_that_it_is_said_to_be_in() {
        for step in [40, 120, 133, 240, 241, 323, 480, 5000] {
            let axis = Axis::whole(51, step);
            for cell in 0..51 {
                let showing = (0..axis.pixels).filter(|&it| axis.cells(it).contains(&cell));
                assert!(!axis.pixels_of(cell).is_empty());
                assert!(showing.eq(axis.pixels_of(cell)), "cell {cell} at step {step}");
            }
        }
    }
}
