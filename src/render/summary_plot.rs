//! The picture of a sweep: lines for one varied key, heat maps for two.

use std::path::Path;

use plotters::{
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use super::{
    scale::{Scale, longest},
    svg::{self, Area, Drawn, FONT, Line},
};
use crate::{
    error::{Result, clipped},
    study::sweep::{Profile, Study, Summary, Tables},
};

/// Heat maps with more cells than this along a side have no room for numbers.
const MAX_NUMBERED: usize = 12;

pub(crate) fn write_summary_plot(path: &Path, study: &Study, tables: &Tables) -> Result<()> {
    let (protocol, tables) = (&study.protocol, &tables.profiles[0]);
    let was_seen = |&(place, _): &(usize, Line)| {
        place == 0 || tables.summaries.iter().any(|it| it.means[place].mean() > Some(0.0))
    };
    let lines = svg::lines(protocol.origin.settings()).into_iter().enumerate();
    let keys = tables.keys.each_ref().map(String::as_str);
    let plot = Plot { tables, keys, shown: lines.filter(was_seen).collect() };
    let drawn = keys.iter().filter(|key| !key.is_empty()).count();
    let averaged =
        if protocol.keys().count() > drawn { ", averaged over the other keys" } else { "" };
    let (name, seed, runs) = (clipped(&protocol.name), protocol.seed, study.replicates);
    let title = format!(
        "{name}, seed {seed}: {runs} runs each of up to {} ticks{averaged}",
        protocol.plan.ticks
    );
    if drawn < 2 {
        svg::write(path, (1100, 500), &title, |page| plot.lines(page))
    } else {
        let rows = (plot.shown.len() as u32 + 2) / 2;
        svg::write(path, (1100, 50 + 380 * rows), &title, |page| {
            plot.heat_maps(page, rows as usize)
        })
    }
}

struct Plot<'a> {
    tables: &'a Profile,
    keys: [&'a str; 2],
    shown: Vec<(usize, Line)>,
}

impl Plot<'_> {
    fn lines(&self, page: &Area) -> Drawn {
        let shown: Vec<Line> = self.shown.iter().map(|it| it.1.clone()).collect();
        let (left, right) = svg::legend(page, &shown)?.split_horizontally(550);
        self.line_chart(&left, "mean count at the end", mean_at_end)?;
        self.line_chart(&right, "share of runs survived", Summary::survived)
    }

    fn line_chart(&self, area: &Area, name: &str, value: fn(&Summary, usize) -> f64) -> Drawn {
        let (labels, summaries) = (&self.tables.labels[0], &self.tables.summaries);
        let values = |species| summaries.iter().map(move |summary| value(summary, species));
        let highest = self.shown.iter().flat_map(|it| values(it.0)).fold(1.0, f64::max);
        let mut chart = ChartBuilder::on(area);
        chart
            .margin(14)
            .x_label_area_size(52)
            .y_label_area_size(svg::room_for(100.max(highest as u64)));
        let scale = Scale::of(labels);
        let mut chart = chart.build_cartesian_2d(scale.span(), 0.0..highest * 1.05)?;
        let mut mesh = chart.configure_mesh();
        svg::plain_grid(&mut mesh);
        mesh.x_labels(scale.label_count()).x_desc(self.keys[0]).y_desc(name);
        mesh.x_label_formatter(&|&at| scale.label(at)).y_label_formatter(&|&y| number(y)).draw()?;
        for (&(species, ref line), dot) in
            self.shown.iter().zip((3..7).rev().chain([3].into_iter().cycle()))
        {
            let mut points: Vec<_> =
                (0..labels.len()).map(|at| scale.place(at)).zip(values(species)).collect();
            points.sort_by(|a, b| a.0.total_cmp(&b.0));
            let dot = if labels.len() > 30 { 0 } else { dot };
            chart.draw_series(
                LineSeries::new(points, line.ink.filled().stroke_width(2)).point_size(dot),
            )?;
        }
        Ok(())
    }

    fn heat_maps(&self, page: &Area, rows: usize) -> Drawn {
        let (panels, summaries) = (page.split_evenly((rows, 2)), self.tables.summaries.iter());
        let shares: Vec<f64> = summaries.clone().map(Summary::all_survived).collect();
        self.heat_map(
            &panels[0],
            "Share of runs ending with every population",
            &shares,
            RGBColor(0x08, 0x51, 0x9c),
        )?;
        for (panel, &(species, ref line)) in panels[1..].iter().zip(&self.shown) {
            let means: Vec<f64> =
                summaries.clone().map(|summary| mean_at_end(summary, species)).collect();
            self.heat_map(panel, &format!("Mean {} at the end", line.name), &means, line.ink)?;
        }
        Ok(())
    }

    fn heat_map(&self, area: &Area, name: &str, values: &[f64], ink: RGBColor) -> Drawn {
        let [across, up] = &self.tables.labels;
        let highest = values.iter().copied().fold(1.0, f64::max);
        let mut chart = ChartBuilder::on(area);
        chart.caption(format!("{name} (0 to {})", number(highest)), (FONT, 19));
        chart.margin(14).x_label_area_size(52).y_label_area_size(36 + 10 * longest(up) as u32);
        let (columns, rows) = (Scale::Steps(across), Scale::Steps(up));
        let mut chart = chart.build_cartesian_2d(columns.span(), rows.span())?;
        let mut mesh = chart.configure_mesh();
        svg::plain_grid(&mut mesh);
        mesh.disable_mesh().x_desc(self.keys[0]).y_desc(self.keys[1]);
        mesh.x_labels(columns.label_count()).y_labels(up.len().min(MAX_NUMBERED) + 1);
        mesh.x_label_formatter(&|&at| columns.label(at))
            .y_label_formatter(&|&at| rows.label(at))
            .draw()?;
        for (at, &value) in values.iter().enumerate() {
            let (x, y, fill) =
                ((at / up.len()) as f64, (at % up.len()) as f64, tint(ink, value / highest));
            let cell = Rectangle::new([(x - 0.5, y - 0.5), (x + 0.5, y + 0.5)], fill.filled());
            chart.plotting_area().draw(&cell)?;
            if across.len().max(up.len()) <= MAX_NUMBERED {
                let is_dark = u32::from(fill.0) + 2 * u32::from(fill.1) < 400;
                let style = (FONT, 16).into_font().color(if is_dark { &WHITE } else { &BLACK });
                let text = Text::new(
                    number(value),
                    (x, y),
                    style.pos(Pos::new(HPos::Center, VPos::Center)),
                );
                chart.plotting_area().draw(&text)?;
            }
        }
        Ok(())
    }
}

fn mean_at_end(summary: &Summary, place: usize) -> f64 {
    summary.last[place].mean().unwrap_or(0.0)
}

fn number(value: f64) -> String {
    let scale = if value < 10.0 { 100.0 } else { 1.0 };
    ((value * scale).round() / scale).to_string()
}

/// From near white at 0 to the ink itself at 1.
fn tint(ink: RGBColor, share: f64) -> RGBColor {
    let blend = |full: u8| (247.0 + (f64::from(full) - 247.0) * share) as u8;
    RGBColor(blend(ink.0), blend(ink.1), blend(ink.2))
}
