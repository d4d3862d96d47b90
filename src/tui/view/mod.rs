//! Drawing. Nothing here changes the app.
//!
//! Scripts read the counts off the screen, so only the counts row and the seed may have `tick`,
//! `seed` or the name of a population followed by a number.

mod bars;
mod chart;
mod field;
mod inspector;
mod sheet;

use ratatui::{
    buffer::Buffer,
    text::Line,
    widgets::{Clear, Paragraph, Widget},
};

use super::{
    App,
    layout::{Layout, wrapped},
};
use crate::render::Palette;

pub(super) fn draw(app: &App, buffer: &mut Buffer) {
    let layout = Layout::new(app);
    bars::title(app).render(layout.title, buffer);
    let palette = Palette::of(app.session.run().simulation().settings());
    Paragraph::new(bars::counts(app, &layout.counts.1, &palette)).render(layout.counts.0, buffer);
    field::draw(app, &layout.field, &palette, buffer);
    chart::draw(app, layout.chart, &palette, buffer);
    Paragraph::new(layout.extensions.1.join("\n")).render(layout.extensions.0, buffer);
    bars::controls(app, &layout, buffer);
    Line::from(inspector::status(app, &layout.field)).render(layout.status, buffer);
    message(app, &layout, buffer);
    for dialog in &app.dialogs {
        sheet::draw(app, &dialog.sheet(app), buffer);
    }
    if app.theme.is_ascii {
        // Names of files and quoted input can hold anything.
        for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
            cell.set_char('?');
        }
    }
}

/// A short message takes the status line, and a long one the foot of the chart.
fn message(app: &App, layout: &Layout, buffer: &mut Buffer) {
    let Some(message) = &app.message else { return };
    let (lines, mut area) = (wrapped(message, layout.status.width), layout.status);
    if lines.len() > 1 && layout.chart.height > 1 {
        let room = layout.chart.bottom() - layout.counts.0.bottom();
        area.height = lines.len().min(room.into()) as u16;
        area.y = layout.chart.bottom() - area.height;
    }
    Clear.render(area, buffer);
    Paragraph::new(lines.join("\n")).style(app.theme.chosen()).render(area, buffer);
}
