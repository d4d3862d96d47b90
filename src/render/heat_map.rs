//! A number for each pair of values of two varied keys.

use plotters::prelude::*;

use super::{
    inks::blend,
    page::{self, Area, Drawn, TEXT},
    scale::{Scale, longest},
};
use crate::study::Profile;

/// Heat maps with more cells than this along a side have no room for numbers.
const MAX_NUMBERED: usize = 12;
const PALEST: RGBColor = RGBColor(0xf7, 0xf7, 0xf7);

pub(super) struct HeatMap {
    pub name: String,
    pub ink: RGBColor,
    /// In the order of the profile's summaries.
    pub values: Vec<Option<f64>>,
}

impl HeatMap {
    pub fn draw(&self, area: &Area, profile: &Profile) -> Drawn {
        let ([across, up], (width, _)) = (&profile.labels, area.dim_in_pixel());
        let highest = self.values.iter().flatten().copied().fold(0.0, f64::max);
        let caption = format!("{} (0 to {})", self.name, rounded(highest));
        area.draw_text(&caption, &page::centred(18, TEXT), (width as i32 / 2, 20))?;
        let mut chart = ChartBuilder::on(area);
        chart.margin(14).margin_top(36).x_label_area_size(52);
        chart.y_label_area_size(36 + 9 * longest(up) as u32);
        let (columns, rows) = (Scale::Steps(across), Scale::Steps(up));
        let mut chart = chart.build_cartesian_2d(columns.span(), rows.span())?;
        let mut mesh = chart.configure_mesh();
        page::plain_grid(&mut mesh);
        mesh.disable_mesh().x_desc(&profile.keys[0]).y_desc(&profile.keys[1]);
        mesh.x_labels(columns.label_count(width)).y_labels(up.len().min(MAX_NUMBERED) + 1);
        mesh.x_label_formatter(&|&at| columns.label(at))
            .y_label_formatter(&|&at| rows.label(at))
            .draw()?;
        for (at, value) in self.values.iter().enumerate() {
            let Some(value) = *value else { continue };
            let (x, y) = ((at / up.len()) as f64, (at % up.len()) as f64);
            let fill = blend(PALEST, self.ink, value / highest.max(f64::MIN_POSITIVE));
            let cell = Rectangle::new([(x - 0.5, y - 0.5), (x + 0.5, y + 0.5)], fill.filled());
            chart.plotting_area().draw(&cell)?;
            if across.len().max(up.len()) <= MAX_NUMBERED {
                let is_dark = u32::from(fill.0) + 2 * u32::from(fill.1) < 400;
                let style = page::centred(16, if is_dark { WHITE } else { BLACK });
                chart.plotting_area().draw(&Text::new(rounded(value), (x, y), style))?;
            }
        }
        Ok(())
    }
}

fn rounded(value: f64) -> String {
    let scale = if value < 10.0 { 100.0 } else { 1.0 };
    ((value * scale).round() / scale).to_string()
}
