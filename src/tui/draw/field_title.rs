//! What the field's borders say: its name and rule, what has become of it, and its scale.

use super::*;

const LONGEST_NAME: u16 = 40;

/// What matters most gets room first: on the top border, or else on the bottom one.
pub(super) fn draw(surface: &mut Surface, layout: &Layout) {
    let (state, theme, [mut top, mut bottom]) =
        (surface.state, surface.theme, layout.field.edges());
    let (live, start, quiet) =
        (state.session.live(), state.session.run().scenario(), theme.quiet());
    let name = shortened(&printable(&live.provenance.title), LONGEST_NAME.min(top.width / 2));
    let travel = live.is_travelling().then(|| format!("going to t={}", live.destination()));
    let standing = (live.explanation().departures > 0).then(|| "not the classic rules (x)".into());
    let facts = [
        (Some(name), Style::new().bold(), false),
        (travel.or(live.finding()), theme.notice(), true),
        (aid(state, layout), theme.accent().not_bold(), true),
        (scale(layout), quiet, true),
        (Some(state.settings().grass.rule.to_string()), quiet, false),
        (standing, theme.notice(), true),
        (Some(format!("{} {}", start.size(), start.edges())), quiet, false),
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

/// The size of a selection, or how the mouse reaches the cells that a click cannot.
fn aid(state: &State, layout: &Layout) -> Option<String> {
    if let Some([first, last]) = state.session.tools().selected() {
        return Some(format!("{}x{} from {first}", last.x - first.x + 1, last.y - first.y + 1));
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
