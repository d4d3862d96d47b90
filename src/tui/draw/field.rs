//! The field, with the cursor, the stamp in hand, the selection and the animal that is followed.

use super::*;
use crate::{
    render::{Colouring, Shades},
    tui::state::living_bounds,
};

const LONGEST_NAME: u16 = 40;

/// For each pixel, in reading order.
type Overlays = [Option<Overlay>];

pub(super) fn draw(surface: &mut Surface, viewport: &Viewport) {
    let (state, theme, lens) = (surface.state, surface.theme, viewport.lens);
    let (scheme, has_agents) = (state.scheme(), state.session.live().has_agents);
    let fades_animals = state.follower().is_some_and(|it| it.status == Status::Alive);
    let painter =
        Painter { fades_animals, ..Painter::new(theme, scheme, lens, state.view(), has_agents) };
    paint(surface, &painter, state.view(), &overlays(state, lens), viewport.area);
}

/// A small picture of what lives in another simulation.
pub(super) fn draw_preview(surface: &mut Surface, shown: View, room: Rect) {
    let (size, mut camera) = (shown.grid().size, Camera::default());
    let has_agents = shown.occupants().next().is_some();
    let rooms =
        Rooms { fit: Zoom::fitting(size, room.as_size(), false), fitted: room, zoomed: room };
    let whole = camera.viewport(size, rooms);
    match living_bounds(shown) {
        _ if !shown.settings().layers().is_empty() => {}
        Some(bounds) if !has_agents => camera.frame(bounds, &whole),
        _ => camera.show_middle(&whole),
    }
    let Viewport { area, lens, .. } = camera.viewport(size, rooms);
    let (theme, scheme) = (surface.theme, Colouring::default().scheme(shown));
    paint(surface, &Painter::new(theme, scheme, lens, shown, has_agents), shown, &[], area);
}

fn paint(surface: &mut Surface, painter: &Painter, view: View, overlays: &Overlays, area: Rect) {
    let shades = Shades::of(view, &painter.scheme, painter.lens);
    let dot = |column: usize, row: usize| {
        let overlay = overlays.get(row * painter.lens.across.pixels + column).copied().flatten();
        Some((shades.get(column, row)?, overlay))
    };
    for at in area.positions() {
        let (column, row) = (usize::from(at.x - area.x), 2 * usize::from(at.y - area.y));
        let upper = dot(column, row).unwrap_or_default();
        let (symbol, style) = painter.character([column, row], upper, dot(column, row + 1));
        surface.buffer[at].set_char(symbol).set_style(style);
    }
}

fn overlays(state: &State, lens: Lens) -> Vec<Option<Overlay>> {
    let (tools, cursor) = (state.session.tools(), &state.cursor);
    let mut overlays = selection(lens, tools.selected());
    let mut put = |cell: Cell, overlay: Overlay| {
        for (column, row) in lens.pixels_of(cell) {
            let place = &mut overlays[row * lens.across.pixels + column];
            *place = Some(overlay).max(*place);
        }
    };
    if let Some(follower) = state.follower().filter(|it| it.status != Status::Unborn) {
        follower.trail.iter().for_each(|&(_, cell)| put(cell, Overlay::Trail));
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
    let overlaps = |cells: Range<usize>, first: u16, last: u16| {
        cells.start <= last.into() && cells.end > first.into()
    };
    let pixel = |at: usize| {
        let [first, last] = corners?;
        let is_inside = overlaps(down.cells(at / across.pixels), first.y, last.y)
            && overlaps(across.cells(at % across.pixels), first.x, last.x);
        is_inside.then_some(Overlay::Selected)
    };
    (0..across.pixels * down.pixels).map(pixel).collect()
}

/// Its name and rule, what has become of it, and its scale. What matters most gets room first: on
/// the top border, or else on the bottom one.
pub(super) fn draw_title(surface: &mut Surface, layout: &Layout) {
    let (state, theme, [mut top, mut bottom]) =
        (surface.state, surface.theme, layout.field.edges());
    let (live, grid, quiet) = (state.session.live(), state.view().grid(), theme.quiet());
    let name = shortened(&printable(&live.provenance.title), LONGEST_NAME.min(top.width / 2));
    let travel = live.is_travelling().then(|| format!("going to t={}", live.destination()));
    let departure = (live.explanation().departures > 0).then(|| "not the classic rules (x)".into());
    let rule =
        (!state.settings().names.lacks_grass).then(|| state.settings().grass.rule.to_string());
    let facts = [
        (Some(name), Style::new().bold(), false),
        (travel.or(live.finding()), theme.notice(), true),
        (pointer_note(state, layout), theme.accent().not_bold(), true),
        (scale(layout), quiet, true),
        (rule, quiet, false),
        (departure, theme.notice(), true),
        (Some(format!("{} {}", grid.size, grid.edges)), quiet, false),
    ];
    for (text, style, is_at_right) in facts {
        let Some(text) = text.map(|text| format!(" {text} ")) else { continue };
        let width = width_of(&text);
        let Some(row) = [&mut top, &mut bottom].into_iter().find(|row| row.width >= width) else {
            continue;
        };
        let area = Rect { x: if is_at_right { row.right() - width } else { row.x }, width, ..*row };
        row.x += if is_at_right { 0 } else { width };
        row.width -= width;
        surface.label(Span::styled(text, style).into(), area);
    }
}

/// The size of a selection, the place of a stamp, or how the mouse reaches the cells that a click cannot.
fn pointer_note(state: &State, layout: &Layout) -> Option<String> {
    if let Some([first, last]) = state.session.tools().selected() {
        return Some(format!("{}x{} from {first}", last.x - first.x + 1, last.y - first.y + 1));
    }
    if matches!(state.tool(), Tool::Stamp | Tool::Select) {
        return Some(format!("at {}", state.cursor.hovered.unwrap_or(state.cursor.cell)));
    }
    let (zoom, is_pointing) = (layout.viewport.zoom, state.cursor.hovered.is_some());
    match zoom.reduction() {
        _ if !is_pointing || state.tool() == Tool::Follow => None,
        Some(_) => Some("wheel: zoom in to each cell".to_owned()),
        None => zoom.splits_characters().then(|| "right-click: the cell below".to_owned()),
    }
}

fn scale(layout: &Layout) -> Option<String> {
    let viewport = &layout.viewport;
    let dot = viewport.zoom.reduction().map(|cells| format!("1 dot = {}", counted(cells, "cell")));
    let corner = viewport.lens.cell(0, 0).filter(|_| viewport.is_partial());
    let corner = corner.map(|cell| format!("from {cell}; f fits"));
    dot.into_iter().chain(corner).reduce(|dot, corner| format!("{dot}, {corner}"))
}
