//! A figure: charts in rows, under a caption that says what they show and what they leave out.

use plotters::prelude::*;

use super::{
    axis::shortened,
    chart::{Chart, LETTER, TYPE, draw_mark, wrapped},
    pens::Pen,
};
use crate::{
    error::clipped,
    explain::{study as words, words::counted},
    render::{
        page::{ROW, TEXT, lettering},
        prelude::*,
    },
    study::{Overview, Panel, Response, Study},
};

/// Two charts wide, the letters are of 7.5 points on a page of 17 cm.
const CHART_WIDTH: u32 = 460;
const MOST_CHARTS: usize = 96;

#[derive(Default)]
pub(super) struct Sheet {
    pub caption: Vec<String>,
    /// A heading, which has no pen, and then the treatments.
    pub legend: Vec<(String, Option<Pen>)>,
    /// The panels of each outcome.
    pub groups: Vec<Vec<Chart>>,
}

pub(super) fn title(study: &Study) -> String {
    let (name, runs) = (clipped(&study.protocol.name), counted(study.replicates, "run"));
    let each = if study.combinations() > 1 { " of each treatment" } else { "" };
    format!("{name}, seed {}: {runs}{each}", study.protocol.seed)
}

/// The name of an axis or a legend.
pub(super) fn keys(study: &Study, keys: &[String]) -> String {
    match keys {
        [key] => words::key(study, key),
        several => several.join(", "),
    }
}

/// Says so if a response is read at other ticks in some runs than in others.
pub(super) fn uneven_ends(
    study: &Study,
    overview: &Overview,
    responses: &[Response],
) -> Option<String> {
    let is_affected = |it: &Response| match it {
        Response::Last(_) | Response::Event(_) => true,
        _ => !it.is_share() && study.protocol.measure_from.is_none(),
    };
    let Overview { shortest, longest, .. } = overview;
    (shortest < longest && responses.iter().any(is_affected))
        .then(|| format!("Runs are read at their own ends, from tick {shortest} to {longest}."))
}

pub(super) fn panel_title(panel: &Panel) -> String {
    words::pairs(panel.further.iter().map(|(key, value)| (key, shortened(value))))
}

/// Says so if fewer treatments are shown than there are.
pub(super) fn omission(study: &Study, shown: usize) -> Option<String> {
    let all = study.combinations();
    (shown < all).then(|| {
        format!("There is room for {shown} of the {all} treatments; the CSV files have all.")
    })
}

impl Sheet {
    /// With no title it has no caption either, for a page that gives its own.
    pub fn draw(mut self, title: &str) -> Result<Drawing> {
        let caption = if title.is_empty() { String::new() } else { self.full_caption() };
        let (columns, rows) = self.rows();
        let width = CHART_WIDTH * columns.max(2) as u32;
        let remarks = wrapped(&caption, width as i32 - 40, 12);
        let page = Page { width, title: title.to_owned(), remarks, legend: Vec::new() };
        let Some(height) = rows.iter().flatten().map(|chart| chart.height).max() else {
            return page.draw_empty();
        };
        let height = if columns == 1 { height + 90 } else { height };
        let places = self.legend_places(width as i32);
        let top = places.last().map_or(0, |place| place.1 as u32 + ROW / 2);
        page.draw(top + height * rows.len() as u32, |area| {
            for ((text, pen), &(x, y)) in self.legend.iter().zip(&places) {
                if let Some(pen) = *pen {
                    area.draw(&PathElement::new([(x, y), (x + 30, y)], pen.ink.stroke_width(2)))?;
                    draw_mark(area, (x + 15, y), pen)?;
                }
                area.draw_text(text, &lettering(TYPE, TEXT), (x + pen.map_or(0, |_| 38), y))?;
            }
            let cells = area.margin(top, 0, 0, 0).split_evenly((rows.len(), columns));
            let rows = rows.iter().zip(cells.chunks(columns));
            rows.flat_map(|it| it.0.iter().zip(it.1)).try_for_each(|(chart, cell)| chart.draw(cell))
        })
    }

    pub fn full_caption(&self) -> String {
        let left_out = self.groups.len().saturating_sub(self.most_groups());
        let omission =
            (left_out > 0).then(|| format!("There is no room for {left_out} more outcomes."));
        Vec::from_iter(self.caption.iter().cloned().chain(omission)).join(" ")
    }

    fn most_groups(&self) -> usize {
        MOST_CHARTS / self.groups.first().map_or(1, Vec::len).max(1)
    }

    /// Letters the charts. An outcome that has several panels begins a row.
    fn rows(&mut self) -> (usize, Vec<Vec<Chart>>) {
        self.groups.truncate(self.most_groups());
        let mut groups = std::mem::take(&mut self.groups);
        let count = groups.iter().flatten().count();
        for (chart, letter) in groups.iter_mut().flatten().zip('a'..='z') {
            if (2..=26).contains(&count) {
                chart.title = format!("({letter}) {}", chart.title);
            }
        }
        let (columns, groups) = match groups.first().map_or(0, Vec::len) {
            ..=1 => (count.clamp(1, 2), vec![groups.into_iter().flatten().collect()]),
            2 | 4 => (2, groups),
            _ => (3, groups),
        };
        let mut rows = Vec::new();
        for mut charts in groups.into_iter().map(|it| it.into_iter().peekable()) {
            while charts.peek().is_some() {
                rows.push(charts.by_ref().take(columns).collect());
            }
        }
        (columns, rows)
    }

    fn legend_places(&self, width: i32) -> Vec<(i32, i32)> {
        let (mut x, mut y) = (20, ROW as i32 / 2);
        let place = |(text, pen): &(String, Option<Pen>)| {
            let length = (LETTER - 1) * text.chars().count() as i32 + pen.map_or(16, |_| 62);
            if x > 20 && x + length > width {
                (x, y) = (20, y + ROW as i32);
            }
            x += length;
            (x - length, y)
        };
        self.legend.iter().map(place).collect()
    }
}
