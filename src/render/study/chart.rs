//! One pair of axes, with shapes at values along them.

use plotters::{
    prelude::*,
    style::text_anchor::{HPos, Pos, VPos},
};

use super::{
    axis::Axis,
    pens::{Pen, heat},
};
use crate::{
    error::printable,
    render::{
        page::{FAINT, GRID_LINES, TEXT, centred, lettering},
        prelude::*,
    },
    study::Estimate,
};

/// The size of the letters, and about how wide one is and how high a line of them, in pixels.
pub(super) const TYPE: u32 = 18;
pub(super) const LETTER: i32 = 9;
pub(super) const LINE: i32 = 19;

pub(super) type Point = (f64, f64);
type Pixel = (i32, i32);

pub(super) struct Chart {
    pub title: String,
    pub x: Axis,
    pub y: Axis,
    pub shapes: Vec<Shape>,
    /// What the colours of its cells mean.
    pub bar: Option<Axis>,
    pub height: u32,
}

/// They are drawn in this order, so that no band hides a line.
pub(super) enum Shape {
    /// One step wide and high, with lines of text that are written if there is room.
    Cell(Point, RGBColor, Vec<String>),
    Band(Vec<Point>, RGBColor),
    Line(Vec<Point>, RGBColor),
    Mark(Point, Pen),
}

impl Shape {
    /// A line through the values, in the band of their intervals.
    pub fn ribbon(points: &[(f64, Estimate)], ink: RGBColor) -> [Self; 2] {
        let edge = |end: usize| points.iter().map(move |(x, it)| (*x, it.ends()[end]));
        let line = points.iter().map(|(x, it)| (*x, it.value)).collect();
        [Self::Band(edge(0).chain(edge(1).rev()).collect(), ink), Self::Line(line, ink)]
    }

    fn layer(&self) -> u8 {
        match self {
            Self::Cell(..) | Self::Band(..) => 0,
            Self::Line(..) => 1,
            Self::Mark(..) => 2,
        }
    }
}

impl Chart {
    pub fn new(title: String, x: Axis, y: Axis, shapes: Vec<Shape>) -> Self {
        Self { title, x, y, shapes, bar: None, height: 330 }
    }

    /// A row for each of the labels of `y`, from the top, with a point and its interval.
    pub fn of_rows(title: String, x: Axis, y: Axis, rows: &[Option<Estimate>]) -> Self {
        let row = |(estimate, y): (&Option<Estimate>, i32)| {
            let (estimate, y) = ((*estimate)?, f64::from(y));
            let bar = Shape::Line(estimate.ends().map(|x| (x, y)).into(), Pen::PLAIN.ink);
            let caps =
                estimate.interval.into_iter().flatten().map(move |x| Shape::Mark((x, y), Pen::CAP));
            Some(caps.chain([bar, Shape::Mark((estimate.value, y), Pen::PLAIN)]))
        };
        let shapes = rows.iter().zip(0..).filter_map(row).flatten().collect();
        let height = (130 + 22 * rows.len().min(40) as u32).max(290);
        Self { height, ..Self::new(title, x, y.reversed(), shapes) }
    }

    pub fn draw(&self, area: &Area) -> Drawn {
        let (width, height) = area.dim_in_pixel();
        let (width, height) = (width as i32, height as i32);
        let (top, bottom) = (2 * LINE + 6, height - 4 * LINE + 6);
        let names = wrapped(&self.y.name, bottom - top + LINE / 2, 3);
        let left = LINE * names.len().max(2) as i32 + 20 + LETTER * self.y.widest().max(4);
        let right = width - self.bar.as_ref().map_or(26, |bar| 56 + LETTER * bar.widest().max(3));
        let frame = Frame { area, chart: self, left, right, top, bottom };
        let title = wrapped(&self.title, width - 16, 2);
        for (line, text) in title.iter().rev().zip(1..).map(|(text, line)| (line, text)) {
            area.draw_text(text, &lettering(TYPE, TEXT), (14, top - 2 - line * (LINE - 2)))?;
        }
        frame.draw_x()?;
        frame.draw_y(&names)?;
        for layer in 0..3 {
            self.shapes
                .iter()
                .filter(|it| it.layer() == layer)
                .try_for_each(|it| frame.draw(it))?;
        }
        area.draw(&PathElement::new([(left, top), (left, bottom), (right, bottom)], FAINT))?;
        self.bar.iter().try_for_each(|bar| frame.draw_bar(bar))
    }
}

/// Where in its area a chart's axes lie.
struct Frame<'a, 'b> {
    area: &'a Area<'b>,
    chart: &'a Chart,
    left: i32,
    right: i32,
    top: i32,
    bottom: i32,
}

impl Frame<'_, '_> {
    fn across(&self, value: f64) -> i32 {
        self.left + (self.chart.x.share(value) * f64::from(self.right - self.left)).round() as i32
    }

    fn up(&self, axis: &Axis, value: f64) -> i32 {
        self.bottom - (axis.share(value) * f64::from(self.bottom - self.top)).round() as i32
    }

    fn pixel(&self, (x, y): Point) -> Pixel {
        (self.across(x), self.up(&self.chart.y, y))
    }

    fn path(&self, points: &[Point]) -> Vec<Pixel> {
        let mut pixels: Vec<Pixel> = points.iter().map(|&it| self.pixel(it)).collect();
        pixels.dedup();
        pixels
    }

    fn line(&self, from: Pixel, to: Pixel, ink: impl Color) -> Drawn {
        self.area.draw(&PathElement::new([from, to], ink.stroke_width(1)))
    }

    /// Labels that would run into each other are thinned out evenly, and 0 is kept.
    fn draw_x(&self) -> Drawn {
        let labels = &self.chart.x.labels;
        let half = |at: usize| LETTER * labels[at].1.chars().count() as i32 / 2 + 3;
        let are_apart = |a: usize, b: usize| {
            self.across(labels[b].0) - self.across(labels[a].0) >= half(a) + half(b)
        };
        let fits = |&step: &usize| (step..labels.len()).all(|at| are_apart(at - step, at));
        let step = (1..).find(fits).unwrap_or(1);
        let kept = labels.iter().position(|label| label.1 == "0").unwrap_or(0);
        for (at, (value, label)) in labels.iter().enumerate() {
            let x = self.across(*value);
            self.line((x, self.top), (x, self.bottom), GRID_LINES)?;
            self.line((x, self.bottom), (x, self.bottom + 5), FAINT)?;
            if at % step == kept % step {
                self.area.draw_text(label, &centred(TYPE, TEXT), (x, self.bottom + 16))?;
            }
        }
        let (middle, width) = ((self.left + self.right) / 2, self.area.dim_in_pixel().0 as i32);
        let lines = wrapped(&self.chart.x.name, 2 * (width - middle).min(middle), 2);
        lines.iter().zip(2..).try_for_each(|(text, line)| {
            self.area.draw_text(text, &centred(TYPE, TEXT), (middle, self.bottom + line * LINE))
        })
    }

    fn draw_y(&self, names: &[String]) -> Drawn {
        let style = lettering(TYPE, TEXT).pos(Pos::new(HPos::Right, VPos::Center));
        let mut last = -LINE;
        for (value, label) in &self.chart.y.labels {
            let y = self.up(&self.chart.y, *value);
            self.line((self.left, y), (self.right, y), GRID_LINES)?;
            self.line((self.left - 5, y), (self.left, y), FAINT)?;
            if (y - last).abs() >= LINE - 3 {
                self.area.draw_text(label, &style, (self.left - 9, y))?;
                last = y;
            }
        }
        let style = centred(TYPE, TEXT).transform(FontTransform::Rotate270);
        names.iter().zip(names.len().max(2) - names.len() + 1..).try_for_each(|(text, line)| {
            self.area.draw_text(text, &style, (line as i32 * LINE, (self.top + self.bottom) / 2))
        })
    }

    fn draw_bar(&self, bar: &Axis) -> Drawn {
        let (left, height) = (self.right + 14, self.bottom - self.top);
        for y in (0..height).step_by(4) {
            let corners = [(left, self.bottom - (y + 5).min(height)), (left + 14, self.bottom - y)];
            let fill = heat(f64::from(y + 2) / f64::from(height)).filled();
            self.area.draw(&Rectangle::new(corners, fill))?;
        }
        bar.labels.iter().try_for_each(|(value, label)| {
            let y = self.up(bar, *value);
            self.line((left + 14, y), (left + 19, y), FAINT)?;
            self.area.draw_text(label, &lettering(TYPE, TEXT), (left + 23, y))
        })
    }

    fn draw(&self, shape: &Shape) -> Drawn {
        match shape {
            Shape::Cell(point, fill, lines) => self.draw_cell(*point, *fill, lines),
            Shape::Band(points, ink) => {
                self.area.draw(&Polygon::new(self.path(points), ink.mix(0.2)))
            }
            Shape::Line(points, ink) => {
                self.area.draw(&PathElement::new(self.path(points), ink.stroke_width(2)))
            }
            Shape::Mark(point, pen) => draw_mark(self.area, self.pixel(*point), *pen),
        }
    }

    fn draw_cell(&self, (x, y): Point, fill: RGBColor, lines: &[String]) -> Drawn {
        let corners @ [(left, top), (right, bottom)] =
            [(x - 0.5, y + 0.5), (x + 0.5, y - 0.5)].map(|it| self.pixel(it));
        self.area.draw(&Rectangle::new(corners, fill.filled()))?;
        let is_dark = u32::from(fill.0) + 3 * u32::from(fill.1) < 450;
        let style = centred(
            if right - left < 40 { TYPE - 5 } else { TYPE - 3 },
            if is_dark { WHITE } else { BLACK },
        );
        let fits = |text: &&String| 7 * text.chars().count() as i32 <= right - left;
        let lines = lines.iter().take((bottom - top) as usize / 14).take_while(fits);
        let first = (top + bottom) / 2 + 7 - 7 * lines.clone().count() as i32;
        lines.zip(0..).try_for_each(|(text, line)| {
            self.area.draw_text(text, &style, ((left + right) / 2, first + 14 * line))
        })
    }
}

pub(super) fn draw_mark(area: &Area, (x, y): Pixel, pen: Pen) -> Drawn {
    let fill = if pen.is_hollow { WHITE } else { pen.ink };
    let corners: Vec<Pixel> = pen.outline.iter().map(|it| (x + it.0, y + it.1)).collect();
    let Some(&first) = corners.first() else {
        area.draw(&Circle::new((x, y), 5, pen.ink.filled()))?;
        return if pen.is_hollow {
            area.draw(&Circle::new((x, y), 4, fill.filled()))
        } else {
            Ok(())
        };
    };
    area.draw(&Polygon::new(corners.clone(), fill))?;
    area.draw(&PathElement::new([corners, vec![first]].concat(), pen.ink))
}

/// At most so many lines of so many pixels, of about the same length.
pub(super) fn wrapped(text: &str, pixels: i32, most: usize) -> Vec<String> {
    let (text, letters) = (printable(text), (pixels / (LETTER - 1)).max(8) as usize);
    let widest = textwrap::wrap(&text, letters);
    let longest_word = text.split(' ').map(str::len).max().unwrap_or(0);
    let mut narrower = (longest_word.max(letters / 2)..letters).map(|it| textwrap::wrap(&text, it));
    let even = narrower.find(|lines| lines.len() == widest.len());
    let mut lines: Vec<String> = even.unwrap_or(widest).into_iter().map(Into::into).collect();
    if lines.len() > most {
        lines.truncate(most);
        lines[most - 1].push('…');
    }
    lines.retain(|line| !line.is_empty());
    lines
}
