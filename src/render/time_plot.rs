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
        self.marks.observe(run.tick(), run.view().settings());
    }

    pub fn draw(&self, name: &str, run: &Run) -> Result<Drawing> {
        let settings = run.view().settings();
        let axes = Axes::of(self.envelopes.iter().map(Envelope::points).collect());
        let was_seen = |place: usize| axes.values(place).any(|value| value > 0.0);
        let panels = panels::arrange(&self.measures, settings, was_seen);
        let marks = self.marks.lay_out(run, axes.ticks.start, |tick| axes.x_of(tick));
        let bottom = marks.height() + FIRST_HEIGHT + OTHER_HEIGHT * (panels.len() as u32 - 1);
        let page = Page::of_run(name, run, WIDTH, panels::key(&panels, settings));
        page.draw(bottom + FOOT + EDGE, |area| {
            let mut top = marks.height();
            marks.draw(area, bottom as i32)?;
            for (place, panel) in panels.iter().enumerate() {
                let height = if place == 0 { FIRST_HEIGHT } else { OTHER_HEIGHT };
                let part = area.clone().shrink((0, top), (WIDTH, height + FOOT));
                axes.draw(&part, panel, place + 1 == panels.len())?;
                top += height;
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
    fn of(points: Vec<Vec<Point>>) -> Self {
        let all = points.iter().flatten();
        let first = all.clone().map(|point| point.0).min().unwrap_or(0);
        let last = all.clone().map(|point| point.0).fold(first + 1, u64::max);
        let left = EDGE + page::room_for(all.filter_map(|point| point.1).fold(0.0, f64::max));
        Self { points, ticks: first..last, left }
    }

    fn values(&self, place: usize) -> impl Iterator<Item = f64> {
        self.points[place].iter().filter_map(|point| point.1)
    }

    /// A tick after the last is at the right edge.
    fn x_of(&self, tick: u64) -> i32 {
        let Range { start, end } = self.ticks;
        let share = (tick.clamp(start, end) - start) as f64 / (end - start) as f64;
        self.left as i32 + (share * f64::from(WIDTH - RIGHT - self.left - 1)) as i32
    }

    fn draw(&self, area: &Area, panel: &Panel, is_last: bool) -> Drawn {
        let span = panel.span(panel.lines.iter().flat_map(|line| self.values(line.place)));
        let mut chart = ChartBuilder::on(area);
        chart.margin_top(GAP).margin_left(EDGE).margin_right(RIGHT).x_label_area_size(FOOT);
        chart.y_label_area_size(self.left - EDGE);
        let mut chart = chart.build_cartesian_2d(self.ticks.clone(), span)?;
        let mut mesh = chart.configure_mesh();
        page::plain_grid(&mut mesh);
        mesh.x_labels(if self.ticks.end < 10_000_000 { 11 } else { 6 });
        mesh.y_labels(area.dim_in_pixel().1 as usize / 40).y_desc(&panel.name);
        mesh.x_desc(if is_last { "tick" } else { "" })
            .x_label_formatter(&|tick| if is_last { tick.to_string() } else { String::new() })
            .y_label_formatter(&|&value| page::label(value, panel.is_count))
            .draw()?;
        for line in &panel.lines {
            for stretch in self.points[line.place].split(|point| point.1.is_none()) {
                let points = stretch.iter().filter_map(|&(tick, value)| Some((tick, value?)));
                let dot = if stretch.len() == 1 { 3 } else { 0 };
                let style = line.ink.filled().stroke_width(2);
                chart.draw_series(LineSeries::new(points, style).point_size(dot))?;
            }
        }
        Ok(())
    }
}
