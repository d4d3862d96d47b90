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
        most @ 2.. => threads::count().min(most),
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
    threads::on_threads(|| jobs.into_par_iter().for_each(|job| job()));
    #[cfg(not(feature = "threads"))]
    jobs.into_iter().for_each(|job| job());
}

/// Equal items may change places.
pub(crate) fn sort<T: Ord + Send>(items: &mut [T]) {
    match shares(items.len()) {
        #[cfg(feature = "threads")]
        2.. => threads::on_threads(|| items.par_sort_unstable()),
        _ => items.sort_unstable(),
    }
}

#[cfg(feature = "threads")]
pub(crate) mod threads {
    use std::sync::OnceLock;

    use rayon::{ThreadPool, ThreadPoolBuilder};

    /// A process that has shared out work. One that is forked from it, as by Python's
    /// `multiprocessing`, inherits its pool without the threads, and would wait on them for ever.
    struct Process {
        id: u32,
        /// The first uses rayon's global pool.
        pool: Option<ThreadPool>,
        fork: OnceLock<Box<Process>>,
    }

    static FIRST: OnceLock<Process> = OnceLock::new();

    /// `None` where rayon's own choice is right.
    fn pool_of_fork() -> Option<&'static ThreadPool> {
        let id = std::process::id();
        let with = |pool| Process { id, pool, fork: OnceLock::new() };
        let mut process = FIRST.get_or_init(|| with(None));
        while process.id != id && rayon::current_thread_index().is_none() {
            let pool = || ThreadPoolBuilder::new().build().expect("the system allows threads");
            process = process.fork.get_or_init(|| Box::new(with(Some(pool()))));
        }
        process.pool.as_ref()
    }

    pub(super) fn count() -> usize {
        pool_of_fork().map_or_else(rayon::current_num_threads, ThreadPool::current_num_threads)
    }

    /// Does `work` on one of the threads that share large worlds. Many ticks run sooner there, since
    /// sharing out their parts then puts no thread to sleep.
    pub fn on_threads<T: Send>(work: impl FnOnce() -> T + Send) -> T {
        match pool_of_fork() {
            Some(pool) => pool.install(work),
            None => rayon::scope(|_| work()),
        }
    }
}
