//! The field, with the cursor, the stamp in hand, the selection and the animal that is followed.

use ratatui::{buffer::Buffer, layout::Rect};

use super::painter::{Overlay, Painter};
use crate::{
    grid::Cell,
    render::{Lens, Palette, Shades},
    run::View,
    session::Status,
    tui::{
        state::{Camera, Rooms, State, Tool, Viewport, Zoom, living_bounds},
        theme::Theme,
    },
};

pub(super) fn draw(state: &State, view: &Viewport, buffer: &mut Buffer) {
    let follower = state.session.follower.as_ref();
    let painter = Painter {
        theme: state.theme,
        palette: Palette::of(state.settings()),
        lens: view.lens,
        has_agents: state.session.has_agents,
        fades_animals: follower.is_some_and(|it| it.status == Status::Alive),
    };
    paint(&painter, state.view(), &overlays(state, view), view.area, buffer);
}

/// A small picture of what lives in another simulation.
pub(super) fn draw_preview(theme: Theme, shown: View, room: Rect, buffer: &mut Buffer) {
    let (size, mut camera) = (shown.grid().size, Camera::default());
    let has_agents = shown.occupants().next().is_some();
    let rooms =
        Rooms { fit: Zoom::fitting(size, room.as_size(), false), fitted: room, zoomed: room };
    let whole = camera.viewport(size, rooms);
    match living_bounds(shown) {
        Some(bounds) if !has_agents => camera.frame(bounds, &whole),
        _ => camera.show_middle(&whole),
    }
    let Viewport { area, lens, .. } = camera.viewport(size, rooms);
    let painter = Painter {
        theme,
        palette: Palette::of(shown.settings()),
        lens,
        has_agents,
        fades_animals: false,
    };
    paint(&painter, shown, &[], area, buffer);
}

fn paint(
    painter: &Painter,
    shown: View,
    overlays: &[Option<Overlay>],
    area: Rect,
    buffer: &mut Buffer,
) {
    let shades = Shades::of(shown, painter.lens);
    let dot = |column: usize, row: usize| {
        let overlay = overlays.get(row * painter.lens.across.pixels + column).copied().flatten();
        Some((shades.get(column, row)?, overlay))
    };
    for at in area.positions() {
        let (column, row) = (usize::from(at.x - area.x), 2 * usize::from(at.y - area.y));
        let upper = dot(column, row).unwrap_or_default();
        let (symbol, style) = painter.character((column, row), upper, dot(column, row + 1));
        buffer[at].set_char(symbol).set_style(style);
    }
}

/// For each pixel, in reading order.
fn overlays(state: &State, view: &Viewport) -> Vec<Option<Overlay>> {
    let (lens, brush) = (view.lens, &state.brush);
    let mut overlays = selection(lens, brush.selected());
    let mut put = |cell: Cell, overlay: Overlay| {
        for (column, row) in lens.pixels_of(cell) {
            let place = &mut overlays[row * lens.across.pixels + column];
            *place = Some(overlay).max(*place);
        }
    };
    if let Some(follower) = state.session.follower.as_ref().filter(|it| it.status != Status::Unborn)
    {
        follower.trail().for_each(|cell| put(cell, Overlay::Trail));
        put(follower.animal.cell, Overlay::Followed);
    }
    match brush.stamp.as_ref().filter(|_| brush.tool == Tool::Stamp) {
        Some(stamp) => {
            let cells =
                stamp.cells_at(brush.focus().unwrap_or(brush.cursor()), state.view().grid());
            cells.for_each(|cell| put(cell, Overlay::Stamp));
        }
        None => brush.shown_cursor().into_iter().for_each(|cell| put(cell, Overlay::Cursor)),
    }
    overlays
}

fn selection(Lens { across, down }: Lens, corners: Option<[Cell; 2]>) -> Vec<Option<Overlay>> {
    let Some([first, last]) = corners else { return vec![None; across.pixels * down.pixels] };
    let overlaps = |cells: std::ops::Range<usize>, first: u16, last: u16| {
        cells.start <= last.into() && cells.end > first.into()
    };
    let of_row = |row| {
        let has_row = overlaps(down.cells(row), first.y, last.y);
        (0..across.pixels).map(move |column| {
            (has_row && overlaps(across.cells(column), first.x, last.x))
                .then_some(Overlay::Selected)
        })
    };
    (0..down.pixels).flat_map(of_row).collect()
}
