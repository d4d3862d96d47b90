//! The populations of one run over time.

use std::path::Path;

use plotters::prelude::*;

use super::svg;
use crate::{
    error::{Result, clipped},
    model::Population,
    study::{Run, Series},
};

pub(crate) fn write_plot(path: &Path, series: &Series, title: &str, run: &Run) -> Result<()> {
    let lines = svg::lines(run.simulation().settings()).into_iter();
    let lines: Vec<_> = lines.map(|line| (line.clone(), series.points(line.population))).collect();
    let points = || lines.iter().flat_map(|(_, points)| points);
    let first = points().map(|point| point.0).min().unwrap_or(0);
    let last = points().map(|point| point.0).max().unwrap_or(0).max(first + 1);
    let highest = points().map(|point| point.1).max().unwrap_or(0);
    let is_shown = |(line, points): &&(svg::Line, Vec<(u64, u64)>)| {
        line.population == Population::Grass || points.iter().any(|point| point.1 > 0)
    };
    let shown: Vec<_> = lines.iter().filter(is_shown).map(|(line, _)| line.clone()).collect();

    let title = format!("{}, seed {}", clipped(title), run.simulation().seed());
    svg::write(path, (960, 540), &title, |page| {
        let area = svg::legend(page, &shown)?;
        let mut chart = ChartBuilder::on(&area);
        chart
            .margin(12)
            .margin_right(36)
            .x_label_area_size(52)
            .y_label_area_size(svg::room_for(highest));
        let mut chart = chart.build_cartesian_2d(first..last, 0..highest + highest / 20 + 1)?;
        let mut mesh = chart.configure_mesh();
        svg::plain_grid(&mut mesh);
        mesh.x_desc("tick").y_desc("count").draw()?;
        for (line, points) in lines.iter().filter(is_shown) {
            let style = line.ink.stroke_width(2);
            let dot = if points.len() == 1 { 4 } else { 0 };
            chart.draw_series(LineSeries::new(points.iter().copied(), style).point_size(dot))?;
        }
        Ok(())
    })
}
