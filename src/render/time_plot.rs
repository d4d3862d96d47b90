//! The columns of one run over time, with its interventions and changed settings marked.

use plotters::prelude::*;

use super::{
    envelope::{Envelope, Point},
    marks::Marks,
    page,
    panels::{self, Panel},
    prelude::*,
};

const WIDTH: u32 = 960;
const FIRST_HEIGHT: u32 = 340;
const OTHER_HEIGHT: u32 = 160;
/// With room for its key.
const NAMED_HEIGHT: u32 = 220;
/// Above each panel, for the labels of the last, and around them all.
const GAP: u32 = 16;
const FOOT: u32 = 50;
const EDGE: u32 = 12;
const RIGHT: u32 = 36;

pub(crate) struct TimePlot {
    measures: Vec<Measure>,
    envelopes: Vec<Envelope>,
    marks: Marks,
}

impl TimePlot {
    pub fn new(settings: &Settings) -> Self {
        let (measures, envelopes) =
            Measure::all(settings).map(|it| (it, Envelope::default())).unzip();
        Self { measures, envelopes, marks: Marks::default() }
    }

    pub fn observe(&mut self, run: &Run) {
        for (&measure, envelope) in self.measures.iter().zip(&mut self.envelopes) {
            envelope.push((run.tick(), run.view().measure(measure)));
        }
        self.marks.observe(run.view());
    }

    /// Each column's value at the last tick that was observed.
    pub(super) fn latest(&self) -> impl Iterator<Item = Option<f64>> {
        self.envelopes.iter().map(Envelope::latest)
    }

    pub fn draw(&self, name: &str, run: &Run) -> Result<Drawing> {
        let settings = run.view().settings();
        let points: Vec<_> = self.envelopes.iter().map(Envelope::points).collect();
        let was_seen = |place: usize| points[place].iter().any(|point| point.1 > Some(0.0));
        let panels = panels::arrange(&self.measures, settings, was_seen);
        let mut page = Page::of_run(name, run, WIDTH, panels::key(&panels, settings));
        if panels.is_empty() {
            return page.draw_empty();
        }
        page.remarks.extend(panels::omission(settings));
        let axes = Axes::of(points, &panels);
        let marks = self.marks.lay_out(run, axes.ticks.start, |tick| axes.x_of(tick));
        let height = |place: usize| match panels[place].lines[0].measure.is_named() {
            true => NAMED_HEIGHT,
            false if place == 0 && settings.measures.is_empty() => FIRST_HEIGHT,
            false if place == 0 => NAMED_HEIGHT,
            false => OTHER_HEIGHT,
        };
        let bottom = marks.height() + (0..panels.len()).map(height).sum::<u32>();
        page.draw(bottom + FOOT + EDGE, |area| {
            let mut top = marks.height();
            marks.draw(area, bottom as i32)?;
            for (place, panel) in panels.iter().enumerate() {
                let part = area.clone().shrink((0, top), (WIDTH, height(place) + FOOT));
                axes.draw(&part, panel, place + 1 == panels.len())?;
                top += height(place);
            }
            Ok(())
        })
    }
}

/// The points of each measure, and the axis of time that all panels share.
struct Axes {
    points: Vec<Vec<Point>>,
    ticks: Range<u64>,
    left: u32,
}

impl Axes {
    fn of(points: Vec<Vec<Point>>, panels: &[Panel]) -> Self {
        let ticks = points.iter().flatten().map(|point| point.0);
        let first = ticks.clone().min().unwrap_or(0);
        let axes = Self { ticks: first..ticks.fold(first + 1, u64::max), points, left: 0 };
        let widest = panels.iter().map(|panel| axes.values_of(panel).room()).max();
        Self { left: EDGE + widest.unwrap_or(0), ..axes }
    }

    fn values_of(&self, panel: &Panel) -> ValueAxis {
        let points = panel.lines.iter().flat_map(|line| &self.points[line.place]);
        panel.axis(points.filter_map(|point| point.1))
    }

    /// A tick after the last is at the right edge.
    fn x_of(&self, tick: u64) -> i32 {
        let Range { start, end } = self.ticks;
        let share = (tick.clamp(start, end) - start) as f64 / (end - start) as f64;
        self.left as i32 + (share * f64::from(WIDTH - RIGHT - self.left - 1)) as i32
    }

    fn draw(&self, area: &Area, panel: &Panel, is_last: bool) -> Drawn {
        let (values, top) = (self.values_of(panel), GAP + panel.draw_key(area, self.left)?);
        let mut chart = ChartBuilder::on(area);
        chart.margin_top(top).margin_left(EDGE).margin_right(RIGHT).x_label_area_size(FOOT);
        chart.y_label_area_size(self.left - EDGE);
        let mut chart = chart.build_cartesian_2d(self.ticks.clone(), values.span.clone())?;
        let mut mesh = chart.configure_mesh();
        page::plain_grid(&mut mesh);
        mesh.x_labels(if self.ticks.end < 10_000_000 { 11 } else { 6 });
        mesh.y_labels(area.dim_in_pixel().1 as usize / 40).y_desc(&panel.name);
        mesh.x_desc(if is_last { "tick" } else { "" })
            .x_label_formatter(&|tick| if is_last { tick.to_string() } else { String::new() })
            .y_label_formatter(&|&place| values.label(place))
            .draw()?;
        for line in &panel.lines {
            for stretch in self.points[line.place].split(|point| point.1.is_none()) {
                let points =
                    stretch.iter().filter_map(|&(tick, value)| Some((tick, values.place(value?))));
                let dot = if stretch.len() == 1 { 3 } else { 0 };
                let style = line.ink.filled().stroke_width(2);
                chart.draw_series(LineSeries::new(points, style).point_size(dot))?;
            }
        }
        Ok(())
    }
}
