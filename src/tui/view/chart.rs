//! The populations of the ticks up to the present.

use ratatui::{
    buffer::Buffer,
    layout::{Constraint, Layout, Rect},
    symbols::Marker,
    text::Line,
    widgets::{Axis, Chart, Dataset, GraphType, Widget},
};

use crate::{
    model::{Counts, Species},
    render::palette::look,
    tui::App,
};

const TICKS_PER_COLUMN: u64 = 4;
const GUTTER: u16 = 6;

pub(super) fn draw(app: &App, area: Rect, buffer: &mut Buffer) {
    if area.height < 2 || area.width < 2 * GUTTER {
        return;
    }
    let (theme, now) = (app.theme, app.session.run().tick());
    let span = u64::from(area.width - GUTTER) * TICKS_PER_COLUMN;
    let first = now.saturating_sub(span);
    let recent: Vec<(u64, Counts)> =
        (first..=now).filter_map(|tick| Some((tick, app.session.counts_at(tick)?))).collect();
    let highest = recent.iter().flat_map(|(_, counts)| counts.values()).max().unwrap_or(0).max(1);
    let lines = Species::ALL.map(|species| {
        let points =
            recent.iter().map(|(tick, counts)| ((tick - first) as f64, counts.of(species) as f64));
        (species, points.collect::<Vec<_>>())
    });

    let present = lines.iter().filter(|(_, points)| points.iter().any(|point| point.1 > 0.0));
    let datasets = present.map(|(species, points)| {
        let marker =
            if theme.has_blocks() { Marker::Braille } else { Marker::Custom(mark(*species)) };
        Dataset::default()
            .data(points)
            .marker(marker)
            .graph_type(GraphType::Line)
            .style(theme.on_ground(Some(*species)))
    });
    let top = highest.to_string();
    let [gutter, plot] = Layout::horizontal([
        Constraint::Length(GUTTER.max(top.len() as u16 + 1)),
        Constraint::Fill(1),
    ])
    .areas(area);
    Chart::new(datasets.collect())
        .x_axis(
            Axis::default()
                .bounds([0.0, (now - first).max(span / 8).next_power_of_two().min(span) as f64]),
        )
        .y_axis(Axis::default().bounds([0.0, highest as f64]))
        .style(theme.on_ground(None))
        .render(plot, buffer);
    for (row, place) in gutter.rows().zip(1..) {
        let label = if place == 1 {
            &top
        } else if place == gutter.height {
            "0"
        } else {
            ""
        };
        Line::from(format!("{label}{}", theme.either("│", "|")))
            .right_aligned()
            .render(row, buffer);
    }
}

/// Lower case, so that the chart is not taken for more of the field.
fn mark(species: Species) -> char {
    if species == Species::Grass { 'g' } else { look(Some(species)).letter.to_ascii_lowercase() }
}
