//! How an evolving trait is spread among the living.

use super::*;
use crate::{
    model::columns::Measure,
    session::charts::{Spread, round_step},
};

const MOST_BINS: u16 = 24;

pub(super) fn draw(surface: &mut Surface, inner: Rect) {
    let (state, theme, view) = (surface.state, surface.theme, surface.state.view());
    let evolving = state.session.charts().evolving();
    let Some(place) = state.panes.subject.checked_rem(evolving.len()) else { return };
    let subject @ (id, feature) = evolving[place];
    let mean = view.measure(Measure::Mean(id, feature));
    let mean = mean.map_or("none lives".into(), |it| format!("mean {}", rounded(it)));
    let species = state.settings().names.of_species(id);
    let key = format!("{} of the {species}: {mean}", feature.key().replace('_', " "));
    let key = wrapped(&key, inner.width.saturating_sub(1)).into_iter().map(Line::from).collect();
    let below = surface.caption(key, inner);

    let gutter = plot::gutter(round_end(view.count(id.into()) as f64));
    let Some(mut plot) = Plot::new(below, [gutter, 1]) else { return };
    let bins = plot.area.width.min(MOST_BINS);
    let bar_width = plot.area.width / bins;
    plot.area.width = bins * bar_width;
    let spread = Spread::of(view, subject, bins.into());
    let top = round_end(spread.counts.iter().copied().fold(2, u64::max) as f64).ceil();
    let ink = theme.ink(&state.swatch(id.into()));
    let has_gaps = bar_width > 2;
    for column in (0..plot.area.width).filter(|it| !has_gaps || (it + 1) % bar_width > 0) {
        let count = spread.counts[usize::from(column / bar_width)];
        for (y, eighths) in plot::bar(count as f64 / top, plot.area) {
            let symbol = theme.either(plot::EIGHTHS[eighths], if eighths > 4 { '#' } else { '_' });
            surface.buffer[(plot.area.x + column, y)].set_char(symbol).set_style(ink);
        }
    }
    plot.left_axis(surface, top);
    let step = round_step(spread.end / f64::from((plot.area.width / 8).clamp(2, 8)));
    let values = (0..).map(|it| f64::from(it) * step).take_while(|&it| it <= spread.end);
    plot.bottom_axis(surface, values.map(|it| (it / spread.end, it)));
}
