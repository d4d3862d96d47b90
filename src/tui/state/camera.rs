//! Zoom and pan: which cells are where on the screen.

use ratatui::layout::{self, Position, Rect};

use crate::{
    grid::{Cell, Size},
    render::Window,
};

/// Closest first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::tui) enum Zoom {
    /// Two characters for each cell.
    Square,
    /// One character for each cell.
    Whole,
    /// Half a character for a block of this many cells a side.
    Halves(usize),
}

impl Zoom {
    /// The closest at which the whole grid fits.
    pub fn fitting(size: Size, room: layout::Size) -> Self {
        let (columns, rows) = (usize::from(room.width.max(1)), usize::from(room.height.max(1)));
        match size.height() <= rows {
            true if 2 * size.width() <= columns => Self::Square,
            true if size.width() <= columns => Self::Whole,
            _ => Self::Halves(size.width().div_ceil(columns).max(size.height().div_ceil(2 * rows))),
        }
    }

    pub fn rows_for(self, size: Size) -> u16 {
        size.height().div_ceil(self.block() * self.pixels_down()) as u16
    }

    fn block(self) -> usize {
        if let Self::Halves(block) = self { block } else { 1 }
    }

    /// Characters across one pixel.
    pub fn characters(self) -> usize {
        if self == Self::Square { 2 } else { 1 }
    }

    /// Pixels down one character.
    pub fn pixels_down(self) -> usize {
        if matches!(self, Self::Halves(_)) { 2 } else { 1 }
    }

    fn nudged(self, closer: bool) -> Self {
        match (self, closer) {
            (Self::Square | Self::Whole, true) => Self::Square,
            (Self::Halves(1), true) | (Self::Square, false) => Self::Whole,
            (Self::Whole, false) => Self::Halves(1),
            (Self::Halves(block), true) => Self::Halves(block.next_power_of_two() / 2),
            (Self::Halves(block), false) => Self::Halves(block * 2),
        }
    }
}

/// What the user has asked for. It is fitted to the screen only when used, so that shrinking the
/// terminal for a while loses nothing.
#[derive(Debug, Clone, Copy, Default)]
pub(in crate::tui) struct Camera {
    /// `None` for whatever fits.
    zoom: Option<Zoom>,
    corner: (i64, i64),
}

impl Camera {
    pub fn viewport(self, size: Size, room: Rect, fit: Zoom) -> Viewport {
        let zoom = self.zoom.map_or(fit, |zoom| zoom.min(fit));
        let whole = Window::whole(size, zoom.block());
        let columns = whole.columns.min(usize::from(room.width) / zoom.characters());
        let rows = whole.rows.min(usize::from(room.height) * zoom.pixels_down());
        let start = |wanted: i64, side: usize, pixels: usize| {
            wanted.clamp(0, side.saturating_sub((pixels * whole.block).max(1)) as i64) as usize
        };
        let corner = Cell::at(
            start(self.corner.0, size.width(), columns),
            start(self.corner.1, size.height(), rows),
        );
        let (width, height) =
            ((columns * zoom.characters()) as u16, rows.div_ceil(zoom.pixels_down()) as u16);
        let area = Rect::new(
            room.x + (room.width - width) / 2,
            room.y + (room.height - height) / 2,
            width,
            height,
        );
        Viewport { area, window: Window { corner, columns, rows, ..whole }, zoom, size, room, fit }
    }

    /// Keeps `anchor`, or else the middle, at the same place on the screen.
    pub fn zoom(&mut self, closer: bool, anchor: Option<Cell>, view: &Viewport) {
        let anchor =
            anchor.filter(|&cell| view.position_of(cell).is_some()).unwrap_or(view.middle());
        let Some(place) = view.position_of(anchor) else { return };
        self.zoom = Some(view.zoom.nudged(closer)).filter(|&zoom| zoom < view.fit);
        let next = self.viewport(view.size, view.room, view.fit);
        let along = |place: u16, start: u16, length: u16| {
            i64::from(place.saturating_sub(start).min(length.max(1) - 1))
        };
        let (right, down) = next.cells_in(
            along(place.x, next.area.x, next.area.width),
            along(place.y, next.area.y, next.area.height),
        );
        self.corner = (i64::from(anchor.x) - right, i64::from(anchor.y) - down);
    }

    /// By quarters of the view.
    pub fn pan(&mut self, right: i32, down: i32, view: &Viewport) {
        let quarter = |length: u16| i32::from(length / 4).max(2);
        self.slide(right * quarter(view.area.width), down * quarter(view.area.height), view);
    }

    /// By characters. An odd number of them moves a square cell's whole width.
    pub fn slide(&mut self, right: i32, down: i32, view: &Viewport) {
        let rounding = if view.zoom == Zoom::Square { right.signum() } else { 0 };
        let ((right, down), corner) =
            (view.cells_in((right + rounding).into(), down.into()), view.window.corner);
        self.corner = (i64::from(corner.x) + right, i64::from(corner.y) + down);
    }

    /// Pans no more than it takes to show a cell.
    pub fn reveal(&mut self, cell: Cell, view: &Viewport) {
        let Window { corner, block, columns, rows } = view.window;
        let along = |start: u16, place: u16, pixels: usize| {
            i64::from(start.min(place)).max(i64::from(place) + 1 - (pixels * block) as i64)
        };
        self.corner = (along(corner.x, cell.x, columns), along(corner.y, cell.y, rows));
    }
}

/// The part of the grid that is on the screen, and where.
#[derive(Debug, Clone, Copy)]
pub(in crate::tui) struct Viewport {
    pub area: Rect,
    pub window: Window,
    pub zoom: Zoom,
    pub size: Size,
    room: Rect,
    fit: Zoom,
}

impl Viewport {
    /// How many cells lie across and down so many characters.
    fn cells_in(&self, columns: i64, rows: i64) -> (i64, i64) {
        let block = self.window.block as i64;
        (
            columns / self.zoom.characters() as i64 * block,
            rows * self.zoom.pixels_down() as i64 * block,
        )
    }

    /// The top left cell of those that a character shows.
    pub fn cell_at(&self, at: Position) -> Option<Cell> {
        let (column, row) =
            self.area.contains(at).then(|| (at.x - self.area.x, at.y - self.area.y))?;
        let ((right, down), corner) =
            (self.cells_in(column.into(), row.into()), self.window.corner);
        self.size.cell(i64::from(corner.x) + right, i64::from(corner.y) + down).ok()
    }

    pub fn position_of(&self, cell: Cell) -> Option<Position> {
        let (column, row) = self.window.pixel_of(cell)?;
        let (right, down) = (column * self.zoom.characters(), row / self.zoom.pixels_down());
        Some(Position::new(self.area.x + right as u16, self.area.y + down as u16))
    }

    pub fn middle(&self) -> Cell {
        let Window { corner, block, columns, rows } = self.window;
        let along = |start: u16, pixels: usize, side: usize| {
            (usize::from(start) + pixels * block / 2).min(side - 1)
        };
        Cell::at(
            along(corner.x, columns, self.size.width()),
            along(corner.y, rows, self.size.height()),
        )
    }

    /// Whether some of the grid is out of view.
    pub fn is_partial(&self) -> bool {
        let whole = Window::whole(self.size, self.window.block);
        (self.window.columns, self.window.rows) != (whole.columns, whole.rows)
    }
}
