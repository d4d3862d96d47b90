//! Spreading a layer, in one pass that needs only three rows at a time.

use std::sync::atomic::{AtomicBool, Ordering};

use super::prelude::*;
use crate::{
    formula::{Evaluator, Prepared, Subjects},
    grid::{set_bits, simd},
};

/// Each cell gives an eighth of the `share` of its value to each neighbour that it has, so the total
/// stays. False, with `results` of no use, if the `source` gives no number on some cell of the land.
pub(super) fn diffuse(
    rules: &Rules,
    source: &Prepared,
    share: f64,
    results: &mut Vec<f64>,
) -> bool {
    let (grid, width, are_finite) = (rules.grid, rules.grid.size.width(), AtomicBool::new(true));
    results.resize(grid.size.cells(), 0.0);
    parallel::for_pieces_of(4 * results.len(), results, width, |first, piece| {
        source.evaluate(Subjects::AllCells(grid), width, &mut |source| {
            let (mut rows, mut neighbours) = ([(); 3].map(|()| Row::new(rules)), vec![8.0; width]);
            let mut load = |row: &mut Row, y, down| {
                if !row.load(rules, source, grid.row(y, down), share) {
                    are_finite.store(false, Ordering::Relaxed);
                }
            };
            load(&mut rows[1], first, -1);
            load(&mut rows[2], first, 0);
            for (results, y) in piece.chunks_exact_mut(width).zip(first..) {
                rows.rotate_left(1);
                load(&mut rows[2], y, 1);
                simd::vectorised(
                    #[inline(always)]
                    || spread(&rows, &mut neighbours, results),
                );
            }
        });
    });
    are_finite.into_inner()
}

struct Row {
    values: Vec<f64>,
    /// With one more cell at each end.
    gifts: Vec<f64>,
    /// The same, with 1 for each cell that exists. It is empty where all do.
    land: Vec<f64>,
}

impl Row {
    fn new(rules: &Rules) -> Self {
        let (width, is_whole) =
            (rules.grid.size.width(), rules.grid.wraps() && rules.off_land().is_none());
        let [values, gifts, land] =
            [width, width + 2, if is_whole { 0 } else { width + 2 }].map(|it| vec![0.0; it]);
        Self { values, gifts, land }
    }

    /// With no `y` it lies behind a wall. False if a value is not finite.
    fn load(
        &mut self,
        rules: &Rules,
        source: &mut Evaluator,
        y: Option<usize>,
        share: f64,
    ) -> bool {
        let (Self { values, gifts, land }, width) = (self, rules.grid.size.width());
        let Some(y) = y else {
            gifts.fill(0.0);
            land.fill(0.0);
            return true;
        };
        source.fill(y * width, values);
        land.iter_mut().skip(1).take(width).for_each(|it| *it = 1.0);
        let words = rules.off_land().into_iter().flat_map(|cells| cells.row(y)).enumerate();
        for x in words.flat_map(|(place, &word)| set_bits(word).map(move |bit| 64 * place + bit)) {
            (values[x], land[x + 1]) = (0.0, 0.0);
        }
        let are_finite = simd::vectorised(
            #[inline(always)]
            || {
                gifts[1..].iter_mut().zip(&*values).fold(true, |are_finite, (gift, value)| {
                    *gift = value * share / 8.0;
                    are_finite & !(*gift * 0.0).is_nan()
                })
            },
        );
        for padded in [gifts, land].into_iter().filter(|it| rules.grid.wraps() && !it.is_empty()) {
            (padded[0], padded[width + 1]) = (padded[width], padded[1]);
        }
        are_finite
    }
}

#[inline(always)]
fn spread(rows: &[Row; 3], neighbours: &mut [f64], results: &mut [f64]) {
    let width = results.len();
    if !rows[1].land.is_empty() {
        let count = sum_round(rows.each_ref().map(|row| &row.land[..]), width);
        (0..width).for_each(|x| neighbours[x] = count(x));
    }
    let received = sum_round(rows.each_ref().map(|row| &row.gifts[..]), width);
    let (values, gifts, neighbours) =
        (&rows[1].values[..width], &rows[1].gifts[1..][..width], &neighbours[..width]);
    for x in 0..width {
        let result = values[x] - neighbours[x] * gifts[x] + received(x);
        // Only rounding could take it past the greatest double.
        let result = if result > f64::MAX { f64::MAX } else { result };
        results[x] = if result < f64::MIN { f64::MIN } else { result };
    }
}

/// In the order of `around`, from three rows with one more cell at each end.
#[inline(always)]
fn sum_round([above, own, below]: [&[f64]; 3], width: usize) -> impl Fn(usize) -> f64 {
    let [a, b, c] = [&above[..width], &above[1..][..width], &above[2..][..width]];
    let [d, e] = [&own[..width], &own[2..][..width]];
    let [f, g, h] = [&below[..width], &below[1..][..width], &below[2..][..width]];
    #[inline(always)]
    move |x| (a[x] + b[x] + c[x]) + (d[x] + e[x]) + (f[x] + g[x] + h[x])
}
