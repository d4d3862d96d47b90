//! One column against another.

use super::*;
use crate::{model::columns::Measure, session::Series};

/// So many of the latest points are bright, to show which way the path turns.
const HEAD: usize = 25;

pub(super) fn draw(surface: &mut Surface, inner: Rect) {
    let (state, theme) = (surface.state, surface.theme);
    let Some(pair) = state.session.charts().pair(state.panes.subject) else { return };
    let axis = state.session.charts().time_axis(state.panes.shows_window);
    let names = pair.map(|it| it.name(state.settings()));
    let [across, up] = names.each_ref().map(|it| state.session.charts().compared(it));
    let mut paths = across.zip(up).map(|(across, up): (Series, Series)| {
        let points = across.points(axis.ticks());
        points.filter_map(|(tick, x)| Some([x, up.at(tick)?.1])).collect::<Vec<_>>()
    });
    let [present, previous] = [paths.next(), paths.next()].map(Option::unwrap_or_default);
    let [across, up] = [0, 1].map(|way| {
        let values = present.iter().chain(&previous).map(|point| point[way]);
        if pair[way].is_count() { Ends::of_counts(values) } else { Ends::of(values) }
    });

    let name = |word, way: usize| {
        let ink = match pair[way] {
            Measure::Count(population) => theme.ink(&state.swatch(population)),
            _ => Style::new(),
        };
        Line::from(vec![Span::styled(word, theme.quiet()), Span::styled(&names[way], ink)])
    };
    let key = [name("up: ", 1), name("across: ", 0)];
    let below = surface.caption(flowed(key, inner.width.saturating_sub(1), ""), inner);
    // Wider than this, the loops would be flattened.
    let below = Rect { width: below.width.min(6 * below.height), ..below };
    let Some(plot) = Plot::new(below, [plot::gutter(up), 1]) else { return };
    let head = &present[present.len().saturating_sub(HEAD)..];
    let paths = [
        (&previous[..], theme.frame(), '.'),
        (&present[..], theme.faded(&ACCENT, 0.7), 'o'),
        (head, theme.ink(&NOTICE).bold(), '@'),
    ];
    let mut dots = Dots::new(plot.area);
    for ((points, style, letter), layer) in paths.into_iter().zip(0..) {
        let shares = points.iter().map(|it| (across.share(it[0]), up.share(it[1])));
        dots.line(Pen { style, letter, layer }, shares);
    }
    dots.draw(surface);
    plot.left_axis(surface, up);
    let middle = plot::has_middle(across).then(|| across.at(0.5));
    plot.bottom_axis(surface, across, [across.low].into_iter().chain(middle).chain([across.high]));
}
