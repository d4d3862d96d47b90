//! One population against another.

use super::*;
use crate::session::Series;

/// So many of the latest points are bright, to show which way the path turns.
const HEAD: usize = 25;

pub(super) fn draw(surface: &mut Surface, inner: Rect) {
    let (state, theme) = (surface.state, surface.theme);
    let Some(pair) = state.session.charts().pair(state.panes.subject) else { return };
    let axis = state.session.charts().time_axis(state.panes.shows_window);
    let values = |series| Series::points(series, axis.ticks()).map(|point| point.1);
    let [across, up] = pair.map(|it| state.session.charts().compared(it).map(values));
    let mut paths = across.zip(up).map(|(across, up)| across.zip(up).collect::<Vec<_>>());
    let [present, previous] = [paths.next(), paths.next()].map(Option::unwrap_or_default);
    let highest =
        present.iter().chain(&previous).fold((2.0, 2.0), |a, b| (b.0.max(a.0), b.1.max(a.1)));
    let (right, top) = (round_end(highest.0).ceil(), round_end(highest.1).ceil());

    let name = |way, it| {
        let name = Span::styled(state.settings().names.of(it), theme.ink(&state.swatch(it)));
        Line::from(vec![Span::styled(way, theme.quiet()), name])
    };
    let key = [name("up: ", pair[1]), name("across: ", pair[0])];
    let below = surface.caption(flowed(key, inner.width.saturating_sub(1), ""), inner);
    // Wider than this, the loops would be flattened.
    let below = Rect { width: below.width.min(6 * below.height), ..below };
    let Some(plot) = Plot::new(below, [plot::gutter(top), 1]) else { return };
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
    dots.draw(surface);
    plot.left_axis(surface, top);
    let values = [0.0, 0.5, 1.0].into_iter().map(|share| (share, share * right));
    plot.bottom_axis(surface, values.filter(|it| it.1.fract() == 0.0));
}
