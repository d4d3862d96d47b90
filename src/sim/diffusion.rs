//! Spreading a layer, in one pass that needs only three rows at a time.

use std::sync::atomic::{AtomicBool, Ordering};

use super::prelude::*;
use crate::{
    formula::{CHUNK, Evaluator, Prepared, Room, Subjects},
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
        let room = &mut Room::default();
        let source = &mut source.evaluator(Subjects::AllCells(grid), width, room);
        let mut rows = [(); 3].map(|()| Row::new(rules));
        let mut rows = rows.each_mut();
        rows[1].load(rules, source, grid.row(first, -1), share, &piece[..width]);
        rows[2].load(rules, source, Some(first), share, &piece[..width]);
        for (results, y) in piece.chunks_exact_mut(width).zip(first..) {
            let [above, own, below] = rows;
            rows = [own, below, above];
            rows[2].load(rules, source, grid.row(y, 1), share, results);
            if !simd::vectorised(
                #[inline(always)]
                || spread(&rows, results),
            ) {
                are_finite.store(false, Ordering::Relaxed);
            }
        }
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

    /// With no `y` it lies behind a wall. The row of `results` is written next.
    fn load(
        &mut self,
        rules: &Rules,
        source: &mut Evaluator,
        y: Option<usize>,
        share: f64,
        results: &[f64],
    ) {
        let (Self { values, gifts, land }, width) = (self, rules.grid.size.width());
        let Some(y) = y else {
            gifts.fill(0.0);
            return land.fill(0.0);
        };
        for (results, x) in results.chunks(CHUNK).zip((0..).step_by(CHUNK)) {
            let chunk = source.chunk(y * width + x, results);
            let (values, gifts) =
                (&mut values[x..][..chunk.len()], &mut gifts[x + 1..][..chunk.len()]);
            simd::vectorised(
                #[inline(always)]
                || {
                    for x in 0..chunk.len() {
                        (values[x], gifts[x]) = (chunk[x], chunk[x] * share / 8.0);
                    }
                },
            );
        }
        land.get_mut(1..=width).unwrap_or_default().fill(1.0);
        let words = rules.off_land().map_or(&[][..], |cells| cells.row(y)).iter().enumerate();
        for x in words.flat_map(|(place, &word)| set_bits(word).map(move |bit| 64 * place + bit)) {
            (values[x], gifts[x + 1], land[x + 1]) = (0.0, 0.0, 0.0);
        }
        for padded in [gifts, land].into_iter().filter(|it| rules.grid.wraps() && !it.is_empty()) {
            (padded[0], padded[width + 1]) = (padded[width], padded[1]);
        }
    }
}

/// False if a value of the middle row is not finite.
#[inline(always)]
fn spread([above, own, below]: &[&mut Row; 3], results: &mut [f64]) -> bool {
    let width = results.len();
    let received = sum_round([&above.gifts, &own.gifts, &below.gifts], width);
    if own.land.is_empty() {
        return exchange(own, received, |_| 8.0, results);
    }
    exchange(own, received, sum_round([&above.land, &own.land, &below.land], width), results)
}

#[inline(always)]
fn exchange(
    row: &Row,
    received: impl Fn(usize) -> f64,
    neighbours: impl Fn(usize) -> f64,
    results: &mut [f64],
) -> bool {
    let (width, mut are_finite) = (results.len(), true);
    let (values, gifts) = (&row.values[..width], &row.gifts[1..][..width]);
    for x in 0..width {
        are_finite &= values[x].abs() <= f64::MAX;
        let result = values[x] - neighbours(x) * gifts[x] + received(x);
        // Only rounding could take it past the greatest double.
        let result = if result > f64::MAX { f64::MAX } else { result };
        results[x] = if result < f64::MIN { f64::MIN } else { result };
    }
    are_finite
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
