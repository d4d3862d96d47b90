//! One population against another.

use ratatui::{
    buffer::Buffer,
    layout::Rect,
    text::{Line, Span},
};

use super::{
    dots::{self, Dots, Pen},
    time_chart::time_axis,
    widgets,
};
use crate::{
    model::{Population, columns::Measure},
    render::Palette,
    session::ChartHistory,
    session::charts::round_end,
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
    let Some(pair) = state.pair() else { return };
    let (theme, session, axis) = (state.theme, &state.session, time_axis(state));
    let path = |run: &ChartHistory, last| -> Option<Vec<(f64, f64)>> {
        let [across, up] =
            pair.map(|it| run.counterpart(session.chart_history(), Measure::Count(it)));
        let values = |measure| run.points(measure, axis.ticks_up_to(last)).map(|point| point.1);
        Some(values(across?).zip(values(up?)).collect())
    };
    let present = path(session.chart_history(), session.run().tick()).unwrap_or_default();
    let previous = session.previous().and_then(|it| path(it, u64::MAX)).unwrap_or_default();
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
    for ((points, style, letter), overrides) in paths.into_iter().zip(0..) {
        dots.line(
            Pen { style, letter, overrides },
            points.iter().map(|it| (it.0 / right, it.1 / top)),
        );
    }
    dots.render(theme, buffer);
    dots::left_axis(theme, &plot, top, buffer);
    let labels = [0.0, 0.5, 1.0].into_iter().filter(|share| (share * right).fract() == 0.0);
    dots::bottom_axis(
        theme,
        &plot,
        labels.map(|share| (share, dots::brief(share * right))),
        buffer,
    );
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
