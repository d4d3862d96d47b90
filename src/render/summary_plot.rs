//! The picture of a sweep: lines for one varied key or for each key of a design, and heat maps for
//! two keys.

use plotters::prelude::*;

use super::{
    page::{self, TEXT, extremes},
    panels::{self, Line, Panel, blend},
    prelude::*,
    scale::{Scale, longest},
};
use crate::{
    error::clipped,
    explain::words::{self, counted},
    study::{Profile, Statistics, Study, Summary},
};

const WIDTH: u32 = 1200;
const CHART_HEIGHT: u32 = 320;
const MAP_HEIGHT: u32 = 360;
/// With more values of a key than this, dots would hide the line.
const MAX_DOTTED: usize = 30;
/// Heat maps with more cells than this along a side have no room for numbers.
const MAX_NUMBERED: usize = 12;
const PALEST: RGBColor = RGBColor(0xf7, 0xf7, 0xf7);
const SURVIVAL: RGBColor = RGBColor(0x08, 0x51, 0x9c);

pub(crate) fn summary_plot(study: &Study, profiles: &[Profile]) -> Result<Drawing> {
    let summaries = || profiles.iter().flat_map(|profile| &profile.summaries);
    let was_seen =
        |place: usize| summaries().any(|it| it.means[place].sum + it.last[place].sum > 0.0);
    let panels = panels::arrange(&study.measures, study.protocol.origin.settings(), was_seen);
    let plot = Plot { study, profiles, panels };
    match profiles[0].keys[1].is_empty() {
        _ if plot.panels.is_empty() => plot.page("", Vec::new()).draw_empty(),
        true => plot.lines(),
        false => plot.heat_maps(),
    }
}

struct Plot<'a> {
    study: &'a Study,
    profiles: &'a [Profile],
    panels: Vec<Panel>,
}

/// A mean, and one standard deviation to either side of it.
#[derive(Clone, Copy)]
struct Estimate {
    low: f64,
    mean: f64,
    high: f64,
}

/// A panel of one profile. Each line has an estimate for each label, where there is one.
struct Chart<'a> {
    panel: &'a Panel,
    values: ValueAxis,
    lines: Vec<(RGBColor, Vec<Option<Estimate>>)>,
}

impl Plot<'_> {
    fn page(&self, spread: &str, legend: Vec<(String, RGBColor)>) -> Page {
        let Study { protocol, replicates, .. } = self.study;
        let (name, seed, ticks) = (clipped(&protocol.name), protocol.seed, protocol.plan.ticks);
        let runs = counted(replicates, "run");
        let title = format!("{name}, seed {seed}: {runs} each of up to {ticks} ticks");
        let mut remarks = vec![match protocol.measure_from {
            Some(tick) => format!("Averaged from tick {tick} on: {spread}"),
            None => format!("At the end of each run: {spread}"),
        }];
        let drawn = self.profiles[0].keys.iter().filter(|key| !key.is_empty()).count();
        if protocol.keys().count() > drawn {
            remarks.push("The other keys are averaged over, and add to the spread".to_owned());
        }
        remarks.extend(self.gaps().map(String::from));
        remarks.extend(panels::omission(protocol.origin.settings()));
        Page { width: WIDTH, title, remarks, legend }
    }

    /// What to know of runs that gave no value.
    fn gaps(&self) -> impl Iterator<Item = &'static str> {
        let (mut is_unknown, mut is_missing) = (false, false);
        for summary in self.profiles.iter().flat_map(|profile| &profile.summaries) {
            for line in self.panels.iter().flat_map(|panel| &panel.lines) {
                let spread = self.spread(summary, line);
                is_unknown |= spread.is_incomplete || summary.survived[line.place].is_incomplete;
                is_missing |= spread.mean().is_some() && spread.count < summary.runs;
            }
        }
        let unknown = is_unknown.then_some("Nothing is drawn where a run stopped too soon to tell");
        let missing =
            is_missing.then_some("Means are of the runs with a value; summary.csv counts them");
        unknown.into_iter().chain(missing)
    }

    fn spread(&self, summary: &Summary, line: &Line) -> Statistics {
        let is_over_time = self.study.protocol.measure_from.is_some();
        (if is_over_time { &summary.means } else { &summary.last })[line.place]
    }

    fn estimate(&self, summary: &Summary, line: &Line) -> Option<Estimate> {
        let spread = self.spread(summary, line);
        let mean = spread.mean().filter(|it| it.is_finite())?;
        let deviation = spread.deviation().filter(|it| it.is_finite()).unwrap_or(0.0);
        let least = if spread.least()? < 0.0 { f64::MIN } else { 0.0 };
        Some(Estimate { low: (mean - deviation).max(least), mean, high: mean + deviation })
    }

    /// Each profile begins a row.
    fn lines(&self) -> Result<Drawing> {
        let survival = self.survival();
        let charts = self.panels.len() + usize::from(survival.is_some());
        let columns = if charts == 4 && self.profiles.len() == 1 { 2 } else { charts.min(4) };
        let rows = self.profiles.len() * charts.div_ceil(columns);
        let legend = panels::key(&self.panels, self.study.protocol.origin.settings());
        let page = self.page("the mean of the runs ± one standard deviation", legend);
        page.draw(CHART_HEIGHT * rows as u32, |area| {
            let cells = area.split_evenly((rows, columns));
            let cells_of_each = cells.chunks(cells.len() / self.profiles.len());
            for (profile, cells) in self.profiles.iter().zip(cells_of_each) {
                let charts = self.panels.iter().map(|panel| self.chart(profile, panel));
                let last = survival.as_ref().map(|panel| survival_chart(profile, panel));
                for (chart, cell) in charts.chain(last).zip(cells) {
                    chart.draw(cell, profile)?;
                }
            }
            Ok(())
        })
    }

    /// Its axis is the same for every profile, so that the effects of keys can be compared.
    fn chart<'a>(&self, profile: &Profile, panel: &'a Panel) -> Chart<'a> {
        let along = |profile: &Profile, line: &Line| -> Vec<_> {
            profile.summaries.iter().map(|summary| self.estimate(summary, line)).collect()
        };
        let all =
            self.profiles.iter().flat_map(|it| panel.lines.iter().flat_map(|line| along(it, line)));
        let values = panel.axis(all.flatten().flat_map(|estimate| [estimate.low, estimate.high]));
        let lines = panel.lines.iter().map(|line| (line.ink, along(profile, line))).collect();
        Chart { panel, values: values.for_means(), lines }
    }

    /// `None` with no populations.
    fn survival(&self) -> Option<Panel> {
        let lines: Vec<Line> = panels::populations(&self.panels).copied().collect();
        let (name, key) = ("share of runs survived".to_owned(), Vec::new());
        (!lines.is_empty()).then_some(Panel { name, is_count: false, lines, key })
    }

    /// Survival comes first, and then each measure's mean beside its deviation.
    fn heat_maps(&self) -> Result<Drawing> {
        let (profile, settings) = (&self.profiles[0], self.study.protocol.origin.settings());
        let values = profile.summaries.iter().map(|it| it.all_survived.mean()).collect();
        let name = "Share of runs ending with every population".to_owned();
        let survival = self.survival().map(|_| HeatMap { name, ink: SURVIVAL, values });
        let mut maps = Vec::new();
        for line @ &Line { measure, ink, .. } in self.panels.iter().flat_map(|it| &it.lines) {
            let spreads = profile.summaries.iter().map(|summary| self.spread(summary, line));
            let finite = |value: Option<f64>| value.filter(|it| it.is_finite());
            let (means, deviations) =
                spreads.map(|it| (finite(it.mean()), finite(it.deviation()))).unzip();
            for (what, values) in [("Mean", means), ("Standard deviation", deviations)] {
                let name = format!("{what} of {}", measure.name(settings));
                maps.push(HeatMap { name, ink, values });
            }
        }
        maps.retain(|map| map.values.iter().any(Option::is_some));
        let (rows, above) = (maps.len().div_ceil(2).max(1), u32::from(survival.is_some()));
        let page = self.page("the mean of the runs, and their standard deviation", Vec::new());
        page.draw(MAP_HEIGHT * (above + rows as u32), |area| {
            let (top, rest) = area.split_vertically(MAP_HEIGHT * above);
            if let Some(survival) = survival {
                survival.draw(&top.margin(0, 0, WIDTH / 4, WIDTH / 4), profile)?;
            }
            let cells = rest.split_evenly((rows, 2));
            maps.iter().zip(&cells).try_for_each(|(map, cell)| map.draw(cell, profile))
        })
    }
}

fn survival_chart<'a>(profile: &Profile, panel: &'a Panel) -> Chart<'a> {
    let line = |line: &Line| {
        let shares = profile.summaries.iter().map(|summary| summary.survived[line.place].mean());
        let exactly = |mean| Estimate { low: mean, mean, high: mean };
        (line.ink, shares.map(|share| share.map(exactly)).collect())
    };
    let lines = panel.lines.iter().map(line).collect();
    Chart { panel, values: ValueAxis::up_to(1.0, false), lines }
}

impl Chart<'_> {
    /// The spread is a band along numbers, and a bar at each of several words.
    fn draw(&self, area: &Area, profile: &Profile) -> Drawn {
        let (scale, count) = (Scale::of(&profile.labels[0]), profile.labels[0].len());
        let (values, top) = (&self.values, 12 + self.panel.draw_key(area, 48)?);
        let mut chart = ChartBuilder::on(area);
        chart
            .margin(12)
            .margin_top(top)
            .x_label_area_size(52)
            .y_label_area_size(values.room() - 12);
        let mut chart = chart.build_cartesian_2d(scale.span(), values.span.clone())?;
        let mut mesh = chart.configure_mesh();
        page::plain_grid(&mut mesh);
        mesh.x_labels(scale.label_count(area.dim_in_pixel().0)).x_desc(&profile.keys[0]);
        mesh.y_labels(7).y_desc(&self.panel.name);
        mesh.x_label_formatter(&|&at| scale.label(at))
            .y_label_formatter(&|&at| values.label(at))
            .draw()?;
        let is_stepped = matches!(scale, Scale::Steps(_));
        for (place, (ink, estimates)) in self.lines.iter().enumerate() {
            let aside = (place as f64 + 0.5) / self.lines.len() as f64 - 0.5;
            let x_of = |at: usize| scale.place(at) + if is_stepped { 0.3 * aside } else { 0.0 };
            let mut points: Vec<_> =
                (0..count).filter_map(|at| Some((x_of(at), estimates[at]?))).collect();
            crate::sort::by_key(&mut points, |point| point.0);
            let spread =
                points.iter().map(|&(x, it)| [it.low, it.high].map(|y| (x, values.place(y))));
            if is_stepped {
                chart.draw_series(spread.map(|bar| PathElement::new(bar, ink.stroke_width(2))))?;
            } else {
                let outline = spread.clone().map(|it| it[0]).chain(spread.rev().map(|it| it[1]));
                chart.draw_series([Polygon::new(Vec::from_iter(outline), ink.mix(0.18))])?;
            }
            // Earlier dots are larger, so that lines that lie on each other can all be seen.
            let dot = if count > MAX_DOTTED { 0 } else { (self.lines.len() - place).min(3) + 2 };
            let means = points.iter().map(|&(x, it)| (x, values.place(it.mean)));
            let line = LineSeries::new(means, ink.filled().stroke_width(2));
            chart.draw_series(line.point_size(dot as u32))?;
        }
        Ok(())
    }
}

/// A number for each pair of values of two varied keys.
struct HeatMap {
    name: String,
    ink: RGBColor,
    /// In the order of the profile's summaries.
    values: Vec<Option<f64>>,
}

impl HeatMap {
    fn draw(&self, area: &Area, profile: &Profile) -> Drawn {
        let ([across, up], (width, _)) = (&profile.labels, area.dim_in_pixel());
        let (lowest, highest) =
            extremes(self.values.iter().flatten().copied().chain([0.0])).unwrap_or_default();
        let rounded = |value| rounded(value, highest.max(-lowest));
        let caption = format!("{} ({} to {})", self.name, rounded(lowest), rounded(highest));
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
            let fill = blend(
                PALEST,
                self.ink,
                (value - lowest) / (highest - lowest).max(f64::MIN_POSITIVE),
            );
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

/// To two places below 10, and else to none, unless that does not suit the `largest` of its map.
fn rounded(value: f64, largest: f64) -> String {
    match (largest, value.abs()) {
        (0.1..1e6, ..10.0) => words::rounded(value),
        (0.1..1e6, _) => value.round().to_string(),
        _ => words::significant(value, 2),
    }
}
