//! One column of a run against another, coloured by time.

use plotters::prelude::*;

use super::{
    page::{self, TEXT},
    panels::blend,
    prelude::*,
    related::pairs,
};
use crate::error::{Error, clipped};

const WIDTH: u32 = 760;
const HEIGHT: u32 = 620;
/// With more ticks than this, every second is kept, then every fourth, and so on.
const MAX_POINTS: usize = 10_001;
/// From the first tick to the last. They darken steadily, so that grey print keeps their order.
const INKS: [RGBColor; 4] = [
    RGBColor(0xf2, 0xb7, 0x40),
    RGBColor(0xe0, 0x62, 0x50),
    RGBColor(0x94, 0x2f, 0x8c),
    RGBColor(0x23, 0x1f, 0x70),
];
const SHADES: usize = 100;

type Point = (u64, Option<(f64, f64)>);

pub(crate) struct PhasePlot {
    pub measures: [Measure; 2],
    points: Vec<Point>,
    seen: u64,
    stride: u64,
}

impl PhasePlot {
    pub fn new(measures: [Measure; 2]) -> Self {
        Self { measures, points: Vec::new(), seen: 0, stride: 1 }
    }

    /// Of the first pair that needs no zombies, or else of the first. `None` with fewer than two
    /// columns.
    pub fn usual(settings: &Settings) -> Option<Self> {
        let pairs = pairs(&Vec::from_iter(settings.names.populations()), settings);
        let likeliest = pairs.iter().find(|it| !it.contains(&Measure::Count(Population::Zombies)));
        likeliest.or(pairs.first()).copied().map(Self::new)
    }

    /// Of the columns with these names, or else the usual.
    pub fn named(settings: &Settings, names: Option<&[String; 2]>) -> Result<Self> {
        let Some([across, up]) = names else {
            return Self::usual(settings).ok_or_else(|| {
                Error::new("this run has no two columns to plot against each other")
                    .help("give the scenario a line under [measures]")
            });
        };
        Ok(Self::new([column(across, settings)?, column(up, settings)?]))
    }

    pub fn observe(&mut self, run: &Run) {
        if self.seen.is_multiple_of(self.stride) {
            self.points.push(self.point_of(run));
        }
        self.seen += 1;
        if self.points.len() > MAX_POINTS {
            self.points = self.points.iter().step_by(2).copied().collect();
            self.stride *= 2;
        }
    }

    fn point_of(&self, run: &Run) -> Point {
        let [across, up] = self.measures.map(|measure| run.view().measure(measure));
        (run.tick(), across.zip(up))
    }

    pub fn draw(&mut self, name: &str, run: &Run) -> Result<Drawing> {
        self.points.push(self.point_of(run));
        self.points.dedup();
        let (first, last) = (self.points[0].0, run.tick());
        let ticks = (0..).map(|third| format!("tick {}", first + (last - first) * third / 3));
        let mut legend: Vec<_> = ticks.zip(INKS).collect();
        legend.dedup_by(|a, b| a.0 == b.0);
        let names = self.measures.map(|measure| measure.name(run.view().settings()));
        Page::of_run(name, run, WIDTH, legend).draw(HEIGHT, |it| self.draw_on(it, &names))
    }

    fn draw_on(&self, area: &Area, names: &[String; 2]) -> Drawn {
        let places = self.points.iter().filter_map(|point| point.1);
        let across = ValueAxis::of(places.clone().map(|it| it.0), self.measures[0].is_count());
        let up = ValueAxis::of(places.map(|it| it.1), self.measures[1].is_count());
        let place = |point: &Point| point.1.map(|it| (across.place(it.0), up.place(it.1)));
        let mut chart = ChartBuilder::on(area);
        chart.margin(12).margin_right(44).x_label_area_size(52);
        chart.y_label_area_size(up.room());
        let mut chart = chart.build_cartesian_2d(across.span.clone(), up.span.clone())?;
        let mut mesh = chart.configure_mesh();
        page::plain_grid(&mut mesh);
        mesh.x_desc(&names[0])
            .y_desc(&names[1])
            .x_labels(8.min(800 / across.room() as usize))
            .y_labels(8);
        mesh.x_label_formatter(&|&at| across.label(at))
            .y_label_formatter(&|&at| up.label(at))
            .draw()?;
        let (count, step) = (self.points.len(), self.points.len().div_ceil(SHADES));
        for start in (0..count).step_by(step) {
            let ink = colour_at(start as f64 / count as f64).mix(0.85);
            let points = &self.points[start..count.min(start + step + 1)];
            for stretch in points.split(|it| it.1.is_none()) {
                let places: Vec<_> = stretch.iter().filter_map(place).collect();
                // Lines between ticks that are not neighbours would cut across the cycles.
                match self.stride {
                    1 => chart.draw_series([PathElement::new(places, ink.stroke_width(2))])?,
                    _ => chart
                        .draw_series(places.iter().map(|&at| Circle::new(at, 2, ink.filled())))?,
                };
            }
        }
        let ends = [
            ("start", place(&self.points[0]), INKS[0]),
            ("end", place(&self.points[count - 1]), INKS[3]),
        ];
        ends.into_iter().try_for_each(|(name, place, ink)| {
            place.map_or(Ok(()), |place| mark_end(area, name, chart.backend_coord(&place), ink))
        })
    }
}

/// `at` is in pixels of the whole page.
fn mark_end(area: &Area, name: &'static str, at: (i32, i32), ink: RGBColor) -> Drawn {
    let (left, top) = area.get_base_pixel();
    let backing = [(9, -8), (13 + 8 * name.len() as i32, 8)];
    let mark = EmptyElement::at((at.0 - left, at.1 - top))
        + Circle::new((0, 0), 8, WHITE.filled())
        + Circle::new((0, 0), 6, ink.filled())
        + Rectangle::new(backing, WHITE.mix(0.8).filled())
        + Text::new(name, (11, 0), page::lettering(17, TEXT));
    area.draw(&mark)
}

fn column(name: &str, settings: &Settings) -> Result<Measure> {
    Measure::all(settings).find(|measure| measure.name(settings) == name).ok_or_else(|| {
        let names: Vec<String> = Measure::all(settings).map(|it| it.name(settings)).collect();
        Error::new(format!("`{}` is not a species or another column of this run", clipped(name)))
            .help(format!("choose among {}", names.join(", ")))
            .suggest(name, names.iter().map(String::as_str))
    })
}

/// `share` is the part of the run that has passed, and is below 1.
fn colour_at(share: f64) -> RGBColor {
    let place = share * (INKS.len() - 1) as f64;
    blend(INKS[place as usize], INKS[place as usize + 1], place.fract())
}
