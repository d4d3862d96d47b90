//! The rows of text and buttons above and below the panes, and messages.

use super::*;
use crate::model::Speed;

pub(super) fn draw(surface: &mut Surface, Layout { bars, .. }: &Layout) {
    let (state, theme, pace) = (surface.state, surface.theme, surface.state.session.pace());
    let running = match pace.is_paused() {
        true => Span::styled("paused   ", theme.notice().bold()),
        false => Span::styled("running  ", theme.quiet()),
    };
    let seed = Span::styled(format!("seed {}", state.view().seed()), theme.quiet());
    surface.put(Line::from(vec![running, seed]), bars.run);
    counts(surface, &bars.counts);
    surface.lines(bars.legend.lines.clone(), bars.legend.area);
    let speed = match (pace.speed, pace.measured_rate()) {
        (Speed::Max, Some(rate)) => format!("max {rate:.0}/s"),
        (Speed::Max, None) => "speed max".to_owned(),
        (speed, _) => format!("speed {speed}/s"),
    };
    surface.put(Line::from(speed).centered(), bars.speed);
    if let Some(bar) = &bars.timeline {
        surface.put(timeline(state, bar), bar.area);
    }
    bars.sliders.iter().for_each(|slider| parameter(surface, slider));
    surface.buttons(&bars.buttons);
}

fn parameter(surface: &mut Surface, slider: &ParameterSlider) {
    let (state, theme, ParameterSlider { area, bar, control, .. }) =
        (surface.state, surface.theme, slider);
    let style = if control.is_changed(&state.session) { theme.notice() } else { Style::new() };
    let (value, share) = slider.value(state);
    let rest = Rect { x: bar.x, width: area.right() - bar.x, ..*area };
    let room = (rest.width - bar.width).saturating_sub(width_of(slider.remark) + 1);
    let mut line = Line::from_iter(surface.slider(share, bar.width));
    line.push_span(Span::styled(shortened(&value, room) + " ", style));
    line.push_span(Span::styled(slider.remark, theme.quiet()));
    surface.put(Span::styled(shortened(control.key(), bar.x - area.x - 1), style), *area);
    surface.put(line, rest);
}

/// Also the legend, if there is room. The population that a click adds is underlined.
fn counts(surface: &mut Surface, counts: &Counts) {
    let (state, theme) = (surface.state, surface.theme);
    for (area, population, text) in &counts.items {
        let Some(population) = *population else {
            surface.put(text.as_str().bold(), *area);
            continue;
        };
        let style = if state.view().count(population) == 0 { theme.quiet() } else { Style::new() };
        let (name, number) = text.split_at(state.settings().names.of(population).len());
        let is_tool = state.tool() == Tool::adding(population);
        let name = Span::styled(name, if is_tool { style.underlined() } else { style });
        let can_occur =
            state.settings().declares_species || state.session.charts().can_occur(population);
        let mark = if can_occur || is_tool { legend(state, population) } else { " ".into() };
        let spans = [mark, " ".into(), name, Span::styled(number, style)];
        surface.put(Line::from(&spans[if counts.has_legend { 0 } else { 2 }..]), *area);
    }
}

fn legend(state: &State, population: Population) -> Span<'static> {
    let (theme, swatch) = (state.theme, state.swatch(population));
    let letter = Span::raw(swatch.letter.to_string()).bold();
    match (population, theme.has_blocks()) {
        (Population::Grass, true) => Span::styled("█", theme.ink(&swatch)),
        (Population::Grass, false) => Span::styled(theme.either("⠶", "#"), theme.ink(&swatch)),
        _ if theme.has_shades() => Span::styled("●", theme.ink(&swatch)),
        (_, true) => letter.fg(theme.backdrop()).bg(theme.colour(&swatch)),
        (_, false) => letter.fg(theme.colour(&swatch)),
    }
}

/// With a mark at each edit, and another at each intervention.
fn timeline(state: &State, timeline: &Timeline) -> Line<'static> {
    let (run, theme) = (state.session.run(), state.theme);
    let now = usize::from(timeline.column_of(state.session.live().destination()));
    let stretch = |column| match column < now {
        true => Span::styled(theme.either("━", "="), theme.accent().not_bold()),
        false => Span::styled(theme.either("─", "-"), theme.frame()),
    };
    let mut bar: Vec<Span> = (0..timeline.bar.width.into()).map(stretch).collect();
    let edits = run.edits_made().iter().chain(run.edits_due());
    let edits = edits.map(|edit| (timeline.column_of(edit.tick).into(), theme.either("┼", "+")));
    let acts = timeline.acting_ticks(state);
    let acts = acts.map(|tick| (timeline.column_of(tick).into(), theme.either("▲", "^")));
    let marks = acts.chain(edits).map(|(at, mark)| (at, Span::styled(mark, theme.notice())));
    let marks = marks.chain([(now, theme.either("●", "O").bold())]);
    for (column, mark) in marks.filter(|it| it.0 < timeline.bar.width.into()) {
        bar[column] = mark;
    }
    let ends = ["0 ".to_owned(), format!(" {}", timeline.last_tick)];
    let [first, last] = ends.map(|it| Span::styled(it, theme.quiet()));
    [first].into_iter().chain(bar).chain([last]).collect()
}

/// The last row has a message, or else what is under the pointer, or else the hints. A longer
/// message may have a box over the panes if `may_cover`.
pub(super) fn draw_status(surface: &mut Surface, layout: &Layout, may_cover: bool) {
    let (state, row, screen) = (surface.state, layout.bars.status, surface.buffer.area);
    let style = if state.message.is_some() { surface.theme.notice() } else { Style::new() };
    match state.message.clone().or_else(|| layout.status(state)) {
        Some(text) if width_of(&text) <= row.width => surface.put(Span::styled(text, style), row),
        Some(text) if state.message.is_some() && may_cover => {
            surface.buttons(&layout.bars.hints);
            toast(surface, layout, &text);
        }
        Some(text) => {
            let height = (wrapped(&text, screen.width).len() as u16).min(screen.height / 4);
            let area = Rect { y: screen.bottom() - height, height, ..screen };
            surface.blank(area);
            surface.paragraph(&text, style, area);
        }
        None => surface.buttons(&layout.bars.hints),
    }
}

/// A box at the foot of the field, or of the chart under it.
fn toast(surface: &mut Surface, layout: &Layout, text: &str) {
    let under = layout.panes.iter().filter(|it| it.frame.x == layout.field.frame.x);
    let room = under.fold(layout.field.inner(), |all, it| all.union(it.inner()));
    let width = (width_of(text) + 4).min(room.width).min(96);
    let height = (wrapped(text, width.saturating_sub(4)).len() as u16 + 2).min(room.height);
    let area = Rect::new(room.x + (room.width - width) / 2, room.bottom() - height, width, height);
    surface.blank(area);
    surface.frame(area, Borders::ALL, surface.theme.notice());
    surface.paragraph(text, Style::new(), area.inner(Margin::new(2, 1)));
}
