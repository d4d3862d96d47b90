//! Writing to scattered cells from several threads. Each owns a band of rows, goes through all the
//! items, and deals with those that fall in its band.

use std::{
    ops::Range,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use super::{
    Cell,
    bits::{pack, set_bits},
    parallel, simd,
};

/// Beyond this, going through all the items is most of a thread's work.
const MOST_BANDS: usize = 8;

/// Some rows of the grid, or with `None` all of them.
pub(super) struct Band(Option<Range<usize>>);

impl Band {
    /// Visits the items in this band, each with its number and its cell counted from the band's top.
    #[inline(always)]
    pub fn visit<T>(
        &self,
        items: &[T],
        cell: impl Fn(&T) -> Cell,
        mut visit: impl FnMut(usize, Cell),
    ) {
        let Some(rows) = &self.0 else {
            for (number, item) in items.iter().enumerate() {
                visit(number, cell(item));
            }
            return;
        };
        let (top, height) = (rows.start as u16, rows.len() as u16);
        for (items, first) in items.chunks(64).zip((0..).step_by(64)) {
            for nth in set_bits(pack(items, |item| cell(item).y.wrapping_sub(top) < height)) {
                let Cell { x, y } = cell(&items[nth]);
                visit(first + nth, Cell::new(x, y - top));
            }
        }
    }
}

/// Runs `job` on the same band of each of `grids`, for as many bands as `items` are worth. Gives the
/// sum of its results.
#[inline]
pub(super) fn share<W: Send, const N: usize>(
    items: usize,
    mut grids: [&mut [W]; N],
    row_length: usize,
    job: impl Fn(Band, [&mut [W]; N]) -> usize + Sync + Copy,
) -> usize {
    let run = &move |band, grids| {
        simd::vectorised(
            #[inline(always)]
            move || job(band, grids),
        )
    };
    let bands = parallel::shares(items).min(MOST_BANDS);
    if bands == 1 {
        return run(Band(None), grids);
    }
    let (height, total) = (grids[0].len() / row_length, &AtomicUsize::new(0));
    parallel::all((0..bands).map(|band| {
        let rows = band * height / bands..(band + 1) * height / bands;
        let length = rows.len() * row_length;
        let parts = grids.each_mut().map(|rest| rest.split_off_mut(..length).unwrap_or_default());
        move || _ = total.fetch_add(run(Band(Some(rows)), parts), Relaxed)
    }));
    total.load(Relaxed)
}
