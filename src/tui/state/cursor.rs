//! The cells that the keyboard and the mouse point at.

use super::camera::Viewport;
use crate::grid::{Cell, Size};

pub(in crate::tui) struct Cursor {
    pub cell: Cell,
    /// It is hidden until the keyboard is used, and again once the mouse is.
    pub is_shown: bool,
    /// Whether moving it draws.
    pub is_pen_down: bool,
    /// The cell under the mouse.
    pub hovered: Option<Cell>,
}

impl Cursor {
    pub fn hidden_at(cell: Cell) -> Self {
        Self { cell, is_shown: false, is_pen_down: false, hovered: None }
    }

    pub fn amid(size: Size) -> Self {
        Self::hidden_at(Cell::at(size.width() / 2, size.height() / 2))
    }

    pub fn shown(&self) -> Option<Cell> {
        self.is_shown.then_some(self.cell)
    }

    /// The cell to describe, and to show a stamp on.
    pub fn focus(&self) -> Option<Cell> {
        self.hovered.or(self.shown())
    }

    /// It takes over from the mouse. One that panning has left behind comes to the middle.
    pub fn show(&mut self, viewport: &Viewport) -> Cell {
        (self.cell, self.is_shown) = (self.hovered.take().unwrap_or(self.cell), true);
        if viewport.position_of(self.cell).is_none() {
            self.cell = viewport.middle();
        }
        self.cell
    }
}
