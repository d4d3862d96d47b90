//! One population against another.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    text::{Line, Span},
};

use super::{
    dots::{self, Dots, Pen},
    widgets,
};
use crate::{
    model::Population,
    render::Palette,
    session::{Series, charts::round_end},
    tui::{
        layout::Plot,
        state::State,
        text::flowed,
        theme::{ACCENT, NOTICE},
    },
};

/// So many of the latest points are bright, to show which way the path turns.
const HEAD: usize = 25;

pub(super) fn draw(state: &State, inner: Rect, buffer: &mut Buffer) {
    let Some(pair) = state.charts().pair(state.panes.subject) else { return };
    let (theme, axis) = (state.theme, state.charts().time_axis(state.panes.shows_window));
    let values = |series| Series::points(series, axis.ticks()).map(|point| point.1);
    let [across, up] = pair.map(|it| state.charts().compared(it).map(values));
    let mut paths = across.zip(up).map(|(across, up)| across.zip(up).collect::<Vec<_>>());
    let [present, previous] = [paths.next(), paths.next()].map(Option::unwrap_or_default);
    let highest =
        present.iter().chain(&previous).fold((2.0, 2.0), |a, b| (b.0.max(a.0), b.1.max(a.1)));
    let (right, top) = (round_end(highest.0).ceil(), round_end(highest.1).ceil());

    let below = widgets::caption(key(state, pair, inner.width.saturating_sub(1)), inner, buffer);
    // Wider than this, the loops would be flattened.
    let below = Rect { width: below.width.min(6 * below.height), ..below };
    let Some(plot) = Plot::new(below, [dots::gutter(top), 1]) else { return };
    let head = &present[present.len().saturating_sub(HEAD)..];
    let paths = [
        (&previous[..], theme.frame(), '.'),
        (&present[..], theme.faded(&ACCENT, 0.7), 'o'),
        (head, theme.ink(&NOTICE).bold(), '@'),
    ];
    let mut dots = Dots::new(plot.area);
    for ((points, style, letter), layer) in paths.into_iter().zip(0..) {
        let shares = points.iter().map(|it| (it.0 / right, it.1 / top));
        dots.line(Pen { style, letter, layer }, shares);
    }
    dots.render(theme, buffer);
    dots::left_axis(theme, &plot, top, buffer);
    let labels = [0.0, 0.5, 1.0].into_iter().filter(|share| (share * right).fract() == 0.0);
    let labels = labels.map(|share| (share, dots::brief(share * right)));
    dots::bottom_axis(theme, &plot, labels, buffer);
}

fn key(state: &State, [across, up]: [Population; 2], width: u16) -> Vec<Line<'static>> {
    let (theme, palette) = (state.theme, Palette::of(state.settings()));
    let name = |way: &'static str, it| {
        let name =
            Span::styled(state.settings().names.of(it).to_owned(), theme.ink(palette.swatch(it)));
        Line::from(vec![Span::styled(way, theme.quiet()), name])
    };
    flowed([name("up: ", up), name("across: ", across)], width, "")
}
