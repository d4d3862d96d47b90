//! A number for each pair of values of two varied keys, as a colour.

use super::{
    axis::Axis,
    chart::{Chart, Shape},
    pens::heat,
};
use crate::{explain::words::significant, render::page::extremes, study::Estimate};

/// For the colour bar.
pub(super) fn scale(name: &str, values: impl Iterator<Item = f64>) -> Axis {
    let (low, high) = extremes(values).unwrap_or((0.0, 1.0));
    Axis::between(name, low, high)
}

/// In `estimates`, the second key changes fastest.
pub(super) fn chart(
    panel: String,
    [across, up]: [Axis; 2],
    scale: &Axis,
    estimates: &[Option<Estimate>],
) -> Chart {
    let rows = up.labels.len();
    let cell = |(at, estimate): (usize, &Option<Estimate>)| {
        let Estimate { value, interval } = (*estimate)?;
        let interval = interval.map(|ends| ends.map(short).join(" to "));
        let lines = [short(value)].into_iter().chain(interval).collect();
        Some(Shape::Cell(((at / rows) as f64, (at % rows) as f64), heat(scale.share(value)), lines))
    };
    let cells = estimates.iter().enumerate().filter_map(cell).collect();
    let title =
        if panel.is_empty() { scale.name.clone() } else { format!("{}; {panel}", scale.name) };
    Chart { bar: Some(scale.clone()), height: 360, ..Chart::new(title, across, up, cells) }
}

fn short(value: f64) -> String {
    significant(value, if value.abs() < 1.0 { 2 } else { 3 })
}
