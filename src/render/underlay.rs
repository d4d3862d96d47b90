//! What each pixel shows under the grass and the animals: the layers, or that there is no land.

use super::{Axis, ColourScale, Lens, Scheme, prelude::*};
use crate::{
    grid::{Cell, Plane},
    model::Colour,
};

/// Of a pixel's cells, so many are looked at along each side.
const SAMPLES: usize = 8;
/// How much paler the rim of a zone is. A tint all over would falsify the layers' colours.
const RIM: f64 = 0.3;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Underlay {
    #[default]
    Bare,
    OffLand,
    /// The colour of the layers, and the ASCII mark of the topmost that has one.
    Layered(Colour, Option<u8>),
}

impl Underlay {
    /// For each pixel in reading order. Empty if all are bare.
    pub(super) fn of(state: View, scheme: &Scheme, lens: Lens) -> Vec<Self> {
        if scheme.layers.is_empty() && state.off_land().is_none() {
            return Vec::new();
        }
        let samples = Samples::of(lens);
        let mut all = vec![Self::Bare; lens.across.pixels * lens.down.pixels];
        for (place, scale) in &scheme.layers {
            let values = state.layer(*place);
            let weights = samples.class_weights(values, scale);
            for (pixel, underlay) in all.iter_mut().enumerate() {
                let values = samples.values(pixel, values);
                let value = match scale.classes() {
                    [] => mean(values),
                    _ => foremost_class(values, scale, &weights),
                };
                *underlay = value.map_or(*underlay, |value| underlay.under(scale, value));
            }
        }
        state.zones().iter().for_each(|zone| outline(&mut all, zone, lens));
        if let Some(cells) = state.off_land() {
            let pixels = all.iter_mut().enumerate().filter(|it| samples.is_mostly(it.0, cells));
            pixels.for_each(|(_, underlay)| *underlay = Self::OffLand);
        }
        all
    }

    /// With a value of one more layer laid over it.
    pub fn under(self, scale: &ColourScale, value: f64) -> Self {
        let (colour, mark) = match self {
            Self::Layered(colour, mark) => (Some(colour), mark),
            _ => (None, None),
        };
        Self::Layered(scale.colour_of(value, colour), scale.mark_of(value).or(mark))
    }
}

/// The columns and the rows of the cells that stand for each pixel.
struct Samples {
    columns: Vec<Vec<usize>>,
    rows: Vec<Vec<usize>>,
    width: usize,
}

impl Samples {
    fn of(Lens { across, down }: Lens) -> Self {
        let spread = |cells: Range<usize>| {
            let gap = cells.len().div_ceil(SAMPLES).max(1);
            cells.step_by(gap).collect()
        };
        let along = |axis: Axis| (0..axis.pixels).map(|it| spread(axis.cells(it))).collect();
        Self { columns: along(across), rows: along(down), width: across.side }
    }

    fn cells(&self, pixel: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
        let (row, column) = (pixel / self.columns.len(), pixel % self.columns.len());
        let columns = &self.columns[column];
        self.rows[row].iter().flat_map(move |&y| columns.iter().map(move |&x| (x, y)))
    }

    /// Those on the land.
    fn values(&self, pixel: usize, layer: &[f64]) -> impl Iterator<Item = f64> + Clone {
        self.cells(pixel).map(|(x, y)| layer[y * self.width + x]).filter(|it| !it.is_nan())
    }

    fn is_mostly(&self, pixel: usize, cells: &Plane) -> bool {
        let vote = |(x, y)| if cells.get(Cell::at(x, y)) { 1 } else { -1 };
        self.cells(pixel).map(vote).sum::<i32>() > 0
    }

    /// The rarer a class is in view, the more it weighs, so that a thin front is not lost. The last
    /// is for the values that are no class.
    fn class_weights(&self, layer: &[f64], scale: &ColourScale) -> Vec<f32> {
        let others = scale.classes().len();
        let mut counts = vec![0u32; others + 1];
        let pixels = if others == 0 { 0 } else { self.columns.len() * self.rows.len() };
        for value in (0..pixels).flat_map(|pixel| self.values(pixel, layer)) {
            counts[scale.class_of(value).unwrap_or(others)] += 1;
        }
        counts.into_iter().map(|count| (count as f32).sqrt().recip()).collect()
    }
}

fn mean(values: impl Iterator<Item = f64> + Clone) -> Option<f64> {
    let count = values.clone().count() as f64;
    values.map(|value| value / count).reduce(|sum, part| sum + part)
}

/// A value of the class whose cells weigh most.
fn foremost_class(
    values: impl Iterator<Item = f64>,
    scale: &ColourScale,
    weights: &[f32],
) -> Option<f64> {
    // A layer has at most 64 classes.
    let (mut claims, mut best) = ([0.0; 65], (0.0, None));
    for value in values {
        let class = scale.class_of(value).unwrap_or(weights.len() - 1);
        claims[class] += weights[class];
        if claims[class] > best.0 {
            best = (claims[class], Some(value));
        }
    }
    best.1
}

/// Makes the layers paler along the inside of a zone's edge.
fn outline(all: &mut [Underlay], zone: &Plane, lens: Lens) {
    let is_inside = |column: usize, row: usize| lens.cell(column, row).map(|cell| zone.get(cell));
    for (pixel, underlay) in all.iter_mut().enumerate() {
        let Underlay::Layered(colour, _) = underlay else { continue };
        let (x, y) = (pixel % lens.across.pixels, pixel / lens.across.pixels);
        let beside = [(x.saturating_sub(1), y), (x + 1, y), (x, y.saturating_sub(1)), (x, y + 1)];
        let borders_outside = || beside.iter().any(|&(x, y)| is_inside(x, y) == Some(false));
        if is_inside(x, y) == Some(true) && borders_outside() {
            *colour = colour.towards(Colour::hex(0xffffff), RIM);
        }
    }
}
