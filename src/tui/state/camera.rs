//! Zoom and pan: which cells are where on the screen.

use std::ops::Range;

use ratatui::layout::{Position, Rect};

use super::zoom::Zoom;
use crate::{
    grid::{Cell, Size},
    render::{Axis, Lens},
    run::View,
};

/// Of a character.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::tui) enum Half {
    Upper,
    Lower,
}

/// Where the field may be drawn. Zoomed in, it takes room from the other panes.
#[derive(Debug, Clone, Copy)]
pub(in crate::tui) struct Rooms {
    pub fit: Zoom,
    pub fitted: Rect,
    pub zoomed: Rect,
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
    pub fn is_closer_than(self, fit: Zoom) -> bool {
        self.zoom.is_some_and(|zoom| zoom < fit)
    }

    pub fn viewport(self, size: Size, rooms: Rooms) -> Viewport {
        let (zoom, room) = match self.zoom.filter(|&zoom| zoom < rooms.fit) {
            Some(zoom) => (zoom, rooms.zoomed),
            None => (rooms.fit, rooms.fitted),
        };
        let (columns, rows) = (usize::from(room.width), 2 * usize::from(room.height));
        let across = Axis::whole(size.width(), zoom.across).cut(self.corner.0, columns);
        let lens =
            Lens { across, down: Axis::whole(size.height(), zoom.down).cut(self.corner.1, rows) };
        let (width, height) = (lens.across.pixels as u16, lens.down.pixels.div_ceil(2) as u16);
        let (left, top) = (room.x + (room.width - width) / 2, room.y + (room.height - height) / 2);
        Viewport { area: Rect::new(left, top, width, height), lens, zoom, size, rooms }
    }

    /// Keeps `anchor`, or else the middle, at the same place on the screen.
    pub fn zoom(&mut self, closer: bool, anchor: Option<Cell>, viewport: &Viewport) {
        let visible = anchor.filter(|&cell| viewport.position_of(cell).is_some());
        let anchor = visible.unwrap_or(viewport.middle());
        let Some(place) = viewport.position_of(anchor) else { return };
        self.zoom = Some(viewport.zoom.nudged(closer)).filter(|&zoom| zoom < viewport.rooms.fit);
        let Viewport { area, lens, .. } = self.viewport(viewport.size, viewport.rooms);
        let along = |place: u16, start: u16, length: u16| {
            i64::from(place.saturating_sub(start).min(length.max(1) - 1))
        };
        self.corner = (
            i64::from(anchor.x) - lens.across.length(along(place.x, area.x, area.width)),
            i64::from(anchor.y) - lens.down.length(2 * along(place.y, area.y, area.height)),
        );
    }

    /// Comes as close as shows these columns and rows with a little to spare.
    pub fn frame(&mut self, [columns, rows]: [Range<usize>; 2], viewport: &Viewport) {
        let room = viewport.rooms.zoomed;
        let fits = |span: &Range<usize>, step: usize, pixels: u16| {
            (span.len() + 2) * Axis::CELL <= step * usize::from(pixels)
        };
        let mut zooms = Zoom::ladder().take_while(|&zoom| zoom < viewport.rooms.fit);
        self.zoom = zooms.find(|it| {
            fits(&columns, it.across, room.width) && fits(&rows, it.down, 2 * room.height)
        });
        let Lens { across, down } = self.viewport(viewport.size, viewport.rooms).lens;
        let start = |span: &Range<usize>, axis: Axis| {
            ((span.start + span.end) as i64 - axis.length(axis.pixels as i64)) / 2
        };
        self.corner = (start(&columns, across), start(&rows, down));
    }

    /// Shows the middle of the grid with no cell left out.
    pub fn show_middle(&mut self, viewport: &Viewport) {
        let room = viewport.rooms.zoomed;
        self.zoom = Some(Zoom::HALVES);
        self.corner = (
            (viewport.size.width() as i64 - i64::from(room.width)) / 2,
            viewport.size.height() as i64 / 2 - i64::from(room.height),
        );
    }

    /// By quarters of the view.
    pub fn pan(&mut self, right: i32, down: i32, viewport: &Viewport) {
        let quarter = |length: u16| i32::from(length / 4).max(2);
        let Rect { width, height, .. } = viewport.area;
        self.slide(right * quarter(width), down * quarter(height), viewport);
    }

    /// By characters, and by at least one cell.
    pub fn slide(&mut self, right: i32, down: i32, viewport: &Viewport) {
        let along = |axis: Axis, pixels: i32| {
            let cells = axis.length(pixels.abs().into()).max(1);
            axis.start as i64 + cells * i64::from(pixels.signum())
        };
        self.corner = (along(viewport.lens.across, right), along(viewport.lens.down, 2 * down));
    }

    /// Pans no more than it takes to show a cell.
    pub fn reveal(&mut self, cell: Cell, viewport: &Viewport) {
        let along = |axis: Axis, place: u16| {
            let place = i64::from(place);
            (axis.start as i64).min(place).max(place + 1 - axis.length(axis.pixels as i64))
        };
        self.corner = (along(viewport.lens.across, cell.x), along(viewport.lens.down, cell.y));
    }
}

/// The part of the grid that is on the screen, and where.
#[derive(Debug, Clone, Copy)]
pub(in crate::tui) struct Viewport {
    pub area: Rect,
    pub lens: Lens,
    pub zoom: Zoom,
    pub size: Size,
    rooms: Rooms,
}

impl Viewport {
    /// The top left cell of those that half a character shows.
    pub fn cell_at(&self, at: Position, half: Half) -> Option<Cell> {
        let (column, row) =
            self.area.contains(at).then(|| (at.x - self.area.x, at.y - self.area.y))?;
        self.lens.cell(column.into(), 2 * usize::from(row) + half as usize)
    }

    /// The corners of all that the characters from one place to another show. A place off the
    /// field counts as its edge.
    pub fn cells_between(&self, one: Position, other: Position) -> [Cell; 2] {
        let span = |axis: Axis, places: [u16; 2], start: u16, pixels_each: usize| {
            let [a, b] = places.map(|it| usize::from(it.saturating_sub(start)) * pixels_each);
            let cells = |pixel: usize| axis.cells(pixel.min(axis.pixels.saturating_sub(1)));
            let last = cells(a.max(b) + pixels_each - 1).end - 1;
            [cells(a.min(b)).start.min(last), last]
        };
        let columns = span(self.lens.across, [one.x, other.x], self.area.x, 1);
        let rows = span(self.lens.down, [one.y, other.y], self.area.y, 2);
        [0, 1].map(|corner| Cell::at(columns[corner], rows[corner]))
    }

    pub fn position_of(&self, cell: Cell) -> Option<Position> {
        let (column, row) = self.lens.pixels_of(cell).next()?;
        Some(Position::new(self.area.x + column as u16, self.area.y + (row / 2) as u16))
    }

    pub fn middle(&self) -> Cell {
        let middle = |axis: Axis| (axis.start + axis.in_view().len() / 2).min(axis.side - 1);
        Cell::at(middle(self.lens.across), middle(self.lens.down))
    }

    /// Whether some of the grid is out of view.
    pub fn is_partial(&self) -> bool {
        [self.lens.across, self.lens.down].iter().any(|axis| axis.in_view().len() < axis.side)
    }
}

/// The columns and rows that hold all grass, animals and zombies.
pub(in crate::tui) fn living_bounds(view: View) -> Option<[Range<usize>; 2]> {
    let planes = [view.grass(), view.zombies()].into_iter().filter_map(|plane| plane.bounds());
    let animals = view.herds().flat_map(|herd| herd.cells());
    let animals = animals.map(|cell| [cell.x, cell.y].map(usize::from).map(|it| it..it + 1));
    let join = |a: &Range<usize>, b: &Range<usize>| a.start.min(b.start)..a.end.max(b.end);
    planes.map(Into::into).chain(animals).reduce(|a, b| [join(&a[0], &b[0]), join(&a[1], &b[1])])
}
