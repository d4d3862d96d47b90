//! One column of several runs over time, with the bands of their seeds.

use plotters::prelude::*;

use super::{page, panels, prelude::*};
use crate::{
    model::Colour,
    study::{Band, Comparison},
};

const WIDTH: u32 = 960;
const HEIGHT: u32 = 300;

/// For the control and the runs beside it.
pub(crate) const RUN_COLOURS: [Colour; 7] = [
    Colour::hex(0x5fafff),
    Colour::hex(0xffaf00),
    Colour::hex(0x00d7af),
    Colour::hex(0xff87d7),
    Colour::hex(0xff5f5f),
    Colour::hex(0xd7d75f),
    Colour::hex(0x875fff),
];

pub(super) fn comparison_plot(comparison: &Comparison, column: &str) -> Result<Drawing> {
    let lines: Vec<_> = comparison.runs().iter().map(|it| it.line(column)).collect();
    let bands = lines.iter().flatten().filter_map(|point| point.1);
    let extremes = page::extremes(bands.flat_map(|it| [it.low, it.mean, it.high]));
    let values = match extremes.unwrap_or((0.0, 1.0)) {
        (0.0.., high @ 1e-3..1e9) => ValueAxis::up_to(high, false),
        (low, high) => ValueAxis::of([low, high].into_iter(), false),
    };
    let inks = RUN_COLOURS.map(panels::on_paper);
    let legend = comparison.runs().iter().map(|it| it.letter().to_string()).zip(inks).collect();
    let page = Page { width: WIDTH, title: String::new(), remarks: Vec::new(), legend };
    page.draw(HEIGHT, |area| {
        let mut chart = ChartBuilder::on(area);
        chart.margin(12).margin_right(36).x_label_area_size(50).y_label_area_size(values.room());
        let mut chart =
            chart.build_cartesian_2d(0..comparison.ticks().max(1), values.span.clone())?;
        let mut mesh = chart.configure_mesh();
        page::plain_grid(&mut mesh);
        mesh.x_desc("tick").y_desc(column).y_labels(7);
        mesh.y_label_formatter(&|&place| values.label(place)).draw()?;
        for (line, ink) in lines.iter().zip(inks) {
            for stretch in line.split(|point| point.1.is_none()) {
                let along = |part: fn(Band) -> f64| -> Vec<_> {
                    stretch
                        .iter()
                        .filter_map(|it| Some((it.0, values.place(part(it.1?)))))
                        .collect()
                };
                if comparison.is_repeated() {
                    let mut outline = along(|it| it.low);
                    outline.extend(along(|it| it.high).into_iter().rev());
                    chart.draw_series([Polygon::new(outline, ink.mix(0.18))])?;
                }
                chart.draw_series([PathElement::new(along(|it| it.mean), ink.stroke_width(2))])?;
            }
        }
        Ok(())
    })
}
