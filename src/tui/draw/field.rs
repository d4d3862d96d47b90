//! The field, with the cursor, the stamp in hand, the selection and the animal that is followed.

use ratatui::{buffer::Buffer, layout::Rect};

use super::painter::{Overlay, Painter};
use crate::{
    grid::Cell,
    render::{Lens, Palette, Shades},
    run::View,
    session::{Status, Tool},
    tui::{
        state::{Camera, Rooms, State, Viewport, Zoom, living_bounds},
        theme::Theme,
    },
};

pub(super) fn draw(state: &State, viewport: &Viewport, buffer: &mut Buffer) {
    let follower = state.follower();
    let painter = Painter {
        theme: state.theme,
        palette: Palette::of(state.settings()),
        lens: viewport.lens,
        has_agents: state.live().has_agents,
        fades_animals: follower.is_some_and(|it| it.status == Status::Alive),
    };
    paint(&painter, state.view(), &overlays(state, viewport), viewport.area, buffer);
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
    let palette = Palette::of(shown.settings());
    let painter = Painter { theme, palette, lens, has_agents, fades_animals: false };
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
fn overlays(state: &State, viewport: &Viewport) -> Vec<Option<Overlay>> {
    let (lens, tools, cursor) = (viewport.lens, state.session.tools(), &state.cursor);
    let mut overlays = selection(lens, tools.selected());
    let mut put = |cell: Cell, overlay: Overlay| {
        for (column, row) in lens.pixels_of(cell) {
            let place = &mut overlays[row * lens.across.pixels + column];
            *place = Some(overlay).max(*place);
        }
    };
    if let Some(follower) = state.follower().filter(|it| it.status != Status::Unborn) {
        follower.trail().for_each(|cell| put(cell, Overlay::Trail));
        put(follower.animal.cell, Overlay::Followed);
    }
    if let (Tool::Stamp, Some(stamp)) = (tools.tool, &tools.stamp) {
        let cells = stamp.cells_at(cursor.hovered.unwrap_or(cursor.cell), state.view().grid());
        cells.for_each(|cell| put(cell, Overlay::Stamp));
    } else if let Some(cell) = cursor.shown() {
        put(cell, Overlay::Cursor);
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
