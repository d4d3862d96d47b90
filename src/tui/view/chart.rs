//! The populations of the ticks up to the present.

use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Layout, Rect},
    symbols::Marker,
    text::Line,
    widgets::{Axis, Chart, Dataset, GraphType, Widget},
};

use crate::{
    model::Population,
    render::{Palette, Swatch},
    tui::{App, Theme},
};

const TICKS_PER_COLUMN: u64 = 4;
const GUTTER: u16 = 6;

pub(super) fn draw(app: &App, area: Rect, palette: &Palette, buffer: &mut Buffer) {
    if area.height < 2 || area.width < 2 * GUTTER {
        return;
    }
    let (theme, now) = (app.theme, app.session.run().tick());
    let most = u64::from(area.width - GUTTER) * TICKS_PER_COLUMN;
    // A young run is spread out, in steps so that the lines do not creep.
    let span = now.max(most / 8).saturating_add(1).next_power_of_two().min(most);
    let populations = app.session.run().scenario().settings.names.populations();
    let lines: Vec<_> =
        populations.clone().map(|it| line(app, it, now.saturating_sub(span))).collect();
    let highest = lines.iter().flatten().map(|point| point.1).fold(1.0, f64::max);

    let top = highest.to_string();
    let widths = [Constraint::Length(GUTTER.max(top.len() as u16 + 1)), Constraint::Fill(1)];
    let [gutter, plot] = Layout::horizontal(widths).areas(area);
    let layers = populations.zip(&lines).map(|(population, points)| {
        let mut layer = Buffer::empty(plot);
        Chart::new(vec![dataset(theme, palette.swatch(population), points)])
            .x_axis(Axis::default().bounds([0.0, span as f64]))
            .y_axis(Axis::default().bounds([0.0, highest]))
            .style(theme.faint())
            .render(plot, &mut layer);
        layer
    });
    interleave(&layers.collect::<Vec<_>>(), buffer);
    for (row, place) in gutter.rows().zip(1..) {
        let label =
            [(1, top.as_str()), (gutter.height, "0")].into_iter().find(|label| label.0 == place);
        let text = format!("{}{}", label.map_or("", |label| label.1), theme.either("│", "|"));
        Line::from(text).right_aligned().render(row, buffer);
    }
}

/// A character has one colour, so lines that share a row take turns, and none is hidden.
fn interleave(layers: &[Buffer], buffer: &mut Buffer) {
    for at in layers[0].area.positions() {
        let cells = layers.iter().map(|layer| &layer[at]);
        let marks = cells.filter(|cell| cell.symbol() != " ");
        let turn = usize::from(at.x) % marks.clone().count().max(1);
        buffer[at] = marks.clone().nth(turn).unwrap_or(&layers[0][at]).clone();
    }
}

fn line(app: &App, population: Population, first: u64) -> Vec<(f64, f64)> {
    let point =
        |tick| Some(((tick - first) as f64, app.session.census_at(tick)?[population] as f64));
    // A species that has yet to appear would only hide the low end of the others.
    (first..=app.session.run().tick())
        .filter_map(point)
        .skip_while(|point| point.1 == 0.0)
        .collect()
}

/// Letters are lower case, so that the chart is not taken for more of the field.
fn dataset<'a>(theme: Theme, swatch: &Swatch, points: &'a [(f64, f64)]) -> Dataset<'a> {
    let letter = if swatch.letter == Swatch::GRASS.letter {
        'g'
    } else {
        swatch.letter.to_ascii_lowercase()
    };
    let marker = if theme.has_blocks() { Marker::Braille } else { Marker::Custom(letter) };
    Dataset::default()
        .data(points)
        .marker(marker)
        .graph_type(GraphType::Line)
        .style(theme.on_ground(swatch))
}
