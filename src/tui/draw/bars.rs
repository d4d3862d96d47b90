//! The rows of text and buttons above and below the panes, and messages.

use ratatui::{
    buffer::Buffer,
    layout::{Margin, Rect},
    style::{Style, Stylize},
    text::{Line, Span},
    widgets::{Borders, Widget},
};

use super::widgets;
use crate::{
    model::Speed,
    render::Palette,
    session::Tool,
    tui::{
        layout::{Counts, Layout, Timeline},
        readouts::legend,
        state::State,
        text::{width_of, wrapped},
    },
};

pub(super) fn draw(state: &State, Layout { bars, .. }: &Layout, buffer: &mut Buffer) {
    let theme = state.theme;
    let running = match state.session.pace().is_paused() {
        true => Span::styled("paused   ", theme.notice().bold()),
        false => Span::styled("running  ", theme.quiet()),
    };
    let seed = Span::styled(format!("seed {}", state.view().seed()), theme.quiet());
    Line::from(vec![running, seed]).render(bars.run, buffer);
    counts(state, &bars.counts, buffer);
    let speed = match (state.session.pace().speed(), state.session.pace().measured_rate()) {
        (Speed::Max, Some(rate)) => format!("max {rate:.0}/s"),
        (Speed::Max, None) => "speed max".to_owned(),
        (speed, _) => format!("speed {speed}/s"),
    };
    Line::from(speed).centered().render(bars.speed, buffer);
    if let Some(bar) = &bars.timeline {
        timeline(state, bar).render(bar.area, buffer);
    }
    widgets::buttons(theme, &bars.buttons, buffer);
}

/// Also the legend, unless the numbers need the room. The population that a click adds is underlined.
fn counts(state: &State, counts: &Counts, buffer: &mut Buffer) {
    let palette = Palette::of(state.settings());
    for (area, population, text) in &counts.items {
        let Some(population) = *population else {
            Span::styled(text, Style::new().bold()).render(*area, buffer);
            continue;
        };
        let is_absent = state.view().count(population) == 0;
        let style = if is_absent { state.theme.quiet() } else { Style::new() };
        let (name, number) = text.split_at(state.settings().names.of(population).len());
        let is_tool = state.tool() == Tool::adding(population);
        let mark = [legend::mark(state.theme, &palette, population), " ".into()];
        let name = Span::styled(name, if is_tool { style.underlined() } else { style });
        let spans = mark
            .into_iter()
            .filter(|_| counts.has_legend)
            .chain([name, Span::styled(number, style)]);
        Line::from_iter(spans).render(*area, buffer);
    }
}

/// With a mark at each edit, and another at each intervention.
fn timeline(state: &State, timeline: &Timeline) -> Line<'static> {
    let (run, theme) = (state.run(), state.theme);
    let now = usize::from(timeline.column_of(state.live().destination()));
    let stretch = |column| match column < now {
        true => Span::styled(theme.either("━", "="), theme.accent().not_bold()),
        false => Span::styled(theme.either("─", "-"), theme.frame()),
    };
    let mut bar: Vec<Span> = (0..timeline.bar.width.into()).map(stretch).collect();
    let edits = run.edits_made().iter().chain(run.edits_due());
    let edits = edits.map(|edit| (timeline.column_of(edit.tick).into(), theme.either("┼", "+")));
    let acts = timeline.acts(&state.settings().interventions);
    let acts = acts.map(|tick| (timeline.column_of(tick).into(), theme.either("▲", "^")));
    let marks =
        acts.chain(edits).map(|(column, mark)| (column, Span::styled(mark, theme.notice())));
    for (column, mark) in marks.chain([(now, theme.either("●", "O").bold())]) {
        if let Some(place) = bar.get_mut(column) {
            *place = mark;
        }
    }
    let ends = ["0 ".to_owned(), format!(" {}", timeline.last_tick)];
    let [first, last] = ends.map(|it| Span::styled(it, theme.quiet()));
    [first].into_iter().chain(bar).chain([last]).collect()
}

/// The last row has a message, or else what is under the pointer, or else the hints. `is_held` is
/// whether the dialog on top, if there is one, holds the run.
pub(super) fn draw_status(
    state: &State,
    layout: &Layout,
    is_held: Option<bool>,
    buffer: &mut Buffer,
) {
    let (theme, row) = (state.theme, layout.bars.status);
    if is_held == Some(true) {
        return;
    }
    let (text, style) = match &state.message {
        Some(message) => (Some(message.clone()), theme.notice()),
        None => (layout.status(state), Style::new()),
    };
    match text {
        Some(text) if width_of(&text) <= row.width => Span::styled(text, style).render(row, buffer),
        Some(text) if state.message.is_some() && is_held.is_none() => {
            widgets::buttons(theme, &layout.bars.hints, buffer);
            let under = layout.panes.iter().filter(|it| it.frame.x == layout.field.frame.x);
            let room = under.fold(layout.field.inner(), |all, it| all.union(it.inner()));
            toast(state, &text, room, buffer);
        }
        Some(text) => {
            let screen = buffer.area;
            let height = (wrapped(&text, screen.width).len() as u16).min(screen.height / 4);
            let area = Rect { y: screen.bottom() - height, height, ..screen };
            widgets::blank(theme, area, buffer);
            widgets::paragraph(&text, style, area, buffer);
        }
        None => widgets::buttons(theme, &layout.bars.hints, buffer),
    }
}

/// A box at the foot of the field, or of the chart under it.
fn toast(state: &State, text: &str, field: Rect, buffer: &mut Buffer) {
    let width = (width_of(text) + 4).min(field.width).min(96);
    let height = (wrapped(text, width.saturating_sub(4)).len() as u16 + 2).min(field.height);
    let area =
        Rect::new(field.x + (field.width - width) / 2, field.bottom() - height, width, height);
    widgets::blank(state.theme, area, buffer);
    widgets::frame(state.theme, area, Borders::ALL, state.theme.notice(), buffer);
    widgets::paragraph(text, Style::new(), area.inner(Margin::new(2, 1)), buffer);
}
