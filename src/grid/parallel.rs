//! Sharing work among threads, only where there is enough of it to gain. Without the feature
//! `threads`, everything here is a plain loop.

#[cfg(feature = "threads")]
use rayon::prelude::*;

use super::simd;

/// Less than this many words or animals is done sooner than a thread is woken.
const GRAIN: usize = 32 * 1024;

/// How many threads `work` words or animals can keep busy. Small work never starts the pool.
#[inline]
pub(crate) fn shares(work: usize) -> usize {
    match work / GRAIN {
        #[cfg(feature = "threads")]
        most @ 2.. => rayon::current_num_threads().min(most),
        _ => 1,
    }
}

/// How many pieces to cut `work` into: several for each thread, so that a thread which is held up
/// does not hold up the others.
#[inline]
pub(crate) fn pieces(work: usize) -> usize {
    match shares(work) {
        1 => 1,
        shares => (8 * shares).min(work / GRAIN),
    }
}

/// Calls `job` on consecutive pieces of `items`, each a multiple of `unit` long, with the number
/// of units that come before the piece.
#[inline]
pub(crate) fn for_pieces<T: Send>(
    items: &mut [T],
    unit: usize,
    job: impl Fn(usize, &mut [T]) + Sync,
) {
    for_pieces_of(items.len(), items, unit, job);
}

/// As [`for_pieces`], where the amount of `work` is not the number of items.
#[inline]
pub(crate) fn for_pieces_of<T: Send>(
    work: usize,
    items: &mut [T],
    unit: usize,
    job: impl Fn(usize, &mut [T]) + Sync,
) {
    match pieces(work) {
        _ if items.is_empty() => {}
        1 => job(0, items),
        count => share_pieces(count, items, unit, &job),
    }
}

fn share_pieces<T: Send>(
    count: usize,
    items: &mut [T],
    unit: usize,
    job: &(dyn Fn(usize, &mut [T]) + Sync),
) {
    let units = items.len().div_ceil(unit).div_ceil(count);
    let pieces = items.chunks_mut(units * unit).enumerate();
    all(pieces.map(|(number, piece)| move || job(number * units, piece)));
}

/// Has `update` change every item, given its place.
#[inline]
pub(crate) fn update<T: Send>(items: &mut [T], update: impl Fn(usize, &mut T) + Sync + Copy) {
    for_pieces(items, 1, move |first, piece| {
        simd::vectorised(
            #[inline(always)]
            move || {
                for (item, place) in piece.iter_mut().zip(first..) {
                    update(place, item);
                }
            },
        );
    });
}

/// Has `update` change every item that has one at the same place of `others`.
#[inline]
pub(crate) fn zip<T: Send, U: Sync>(
    items: &mut [T],
    others: &[U],
    update: impl Fn(&mut T, &U) + Sync + Copy,
) {
    let length = items.len().min(others.len());
    for_pieces(&mut items[..length], 1, move |first, piece| {
        simd::vectorised(
            #[inline(always)]
            move || {
                piece.iter_mut().zip(&others[first..]).for_each(|(item, other)| update(item, other))
            },
        );
    });
}

/// Runs both, at once if there is enough `work`.
pub(crate) fn both(work: usize, first: impl FnOnce() + Send, second: impl FnOnce() + Send) {
    if shares(work) > 1 {
        run(vec![Box::new(first), Box::new(second)]);
    } else {
        first();
        second();
    }
}

/// Runs all of `jobs`, as many at once as there are threads.
pub(super) fn all(jobs: impl Iterator<Item = impl FnOnce() + Send>) {
    run(jobs.map(|job| Box::new(job) as _).collect());
}

/// The jobs are boxed so that rayon's scheduling is compiled once, and not for each closure.
fn run(jobs: Vec<Box<dyn FnOnce() + Send + '_>>) {
    #[cfg(feature = "threads")]
    let jobs = jobs.into_par_iter();
    #[cfg(not(feature = "threads"))]
    let jobs = jobs.into_iter();
    jobs.for_each(|job| job());
}

/// Equal items may change places.
pub(crate) fn sort<T: Ord + Send>(items: &mut [T]) {
    match shares(items.len()) {
        #[cfg(feature = "threads")]
        2.. => items.par_sort_unstable(),
        _ => items.sort_unstable(),
    }
}
