//! How an evolving trait or an attribute is spread among the living.

use super::*;
use crate::session::charts::{Spread, round_step};

const MOST_BINS: u16 = 24;

pub(super) fn draw(surface: &mut Surface, inner: Rect) {
    let (state, theme, view) = (surface.state, surface.theme, surface.state.view());
    let traits = state.session.charts().traits();
    let Some(place) = state.panes.subject.checked_rem(traits.len()) else { return };
    let (id, spread) = (traits[place].0, Spread::of(view, traits[place]));
    let (ends, species) = (spread.ends, state.settings().names.of_species(id));
    let mean = spread.mean.map_or("none lives".into(), |it| format!("mean {}", ends.written(it)));
    let key = format!("{} of the {species}: {mean}", spread.name);
    let key = wrapped(&key, inner.width.saturating_sub(1)).into_iter().map(Line::from).collect();
    let below = surface.caption(key, inner);

    let gutter = plot::gutter(Ends::of_counts([view.count(id.into()) as f64].into_iter()));
    let Some(mut plot) = Plot::new(below, [gutter, 1]) else { return };
    let bins = plot.area.width.min(MOST_BINS);
    let bar_width = plot.area.width / bins;
    plot.area.width = bins * bar_width;
    let counts = spread.counts(bins.into());
    let heights = Ends::of_counts(counts.iter().map(|&it| it as f64));
    let ink = theme.ink(&state.swatch(id.into()));
    let has_gaps = bar_width > 2;
    for column in (0..plot.area.width).filter(|it| !has_gaps || (it + 1) % bar_width > 0) {
        let count = counts[usize::from(column / bar_width)];
        for (y, eighths) in plot::bar(heights.share(count as f64), plot.area) {
            let symbol = theme.either(plot::EIGHTHS[eighths], if eighths > 4 { '#' } else { '_' });
            surface.buffer[(plot.area.x + column, y)].set_char(symbol).set_style(ink);
        }
    }
    plot.left_axis(surface, heights);
    let steps = f64::from((plot.area.width / 8).clamp(2, 8));
    let step = round_step(ends.high / steps - ends.low / steps);
    let values = (0..=8).map(|it| ((ends.low / step).ceil() + f64::from(it)) * step);
    plot.bottom_axis(surface, ends, values.filter(|&it| it <= ends.high));
}
