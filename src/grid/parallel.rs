//! Sharing work among threads, only where there is enough of it to gain.

use rayon::prelude::*;

/// Less than this many words or animals is done sooner than a thread is woken.
const GRAIN: usize = 32 * 1024;

/// How many threads `work` words or animals can keep busy. Small work never starts the pool.
#[inline]
pub(crate) fn shares(work: usize) -> usize {
    if work < 2 * GRAIN { 1 } else { rayon::current_num_threads().min(work / GRAIN) }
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
    match pieces(items.len()) {
        1 => job(0, items),
        count => {
            let units = (items.len() / unit).div_ceil(count);
            let pieces = items.par_chunks_mut(units * unit).enumerate();
            pieces.for_each(|(number, piece)| job(number * units, piece));
        }
    }
}

/// Updates every item, moves those for which `keep` holds to the front, and counts them.
#[inline]
pub(crate) fn retain<T: Copy + Send + Sync>(
    items: &mut [T],
    keep: impl Fn(&mut T) -> bool + Sync + Copy,
) -> usize {
    let length = match pieces(items.len()) {
        1 => return compact(items, keep),
        count => items.len().div_ceil(count),
    };
    let kept: Vec<usize> = items.par_chunks_mut(length).map(|piece| compact(piece, keep)).collect();
    close_gaps(items, length, &kept)
}

/// Each piece of `length` items has its `kept` ones at its front. Order does not matter, so the
/// gaps are filled with the kept items that lie beyond the new end, which is returned.
fn close_gaps<T: Copy + Send + Sync>(items: &mut [T], length: usize, kept: &[usize]) -> usize {
    let end = kept.iter().sum();
    let (front, back) = items.split_at_mut(end);
    let beyond = |at: usize| at.saturating_sub(end);
    let mut sources = (0..)
        .step_by(length)
        .zip(kept)
        .map(|(start, count)| &back[beyond(start)..beyond(start + count)]);
    let (mut moves, mut source) = (Vec::new(), &back[..0]);
    for (piece, &count) in front.chunks_mut(length).zip(kept) {
        let mut gap = piece.get_mut(count..).unwrap_or_default();
        while !gap.is_empty() {
            while source.is_empty() {
                source =
                    sources.next().expect("as many lie beyond the end as are missing before it");
            }
            let size = gap.len().min(source.len());
            moves.extend(gap.split_off_mut(..size).zip(source.split_off(..size)));
        }
    }
    moves.into_par_iter().for_each(|(gap, source)| gap.copy_from_slice(source));
    end
}

/// Copies every item, kept or not: life and death are too random for a branch to be predicted.
/// Kept out of line so that the compiler knows that `items` overlaps nothing that `keep` reads.
#[inline(never)]
fn compact<T: Copy>(items: &mut [T], keep: impl Fn(&mut T) -> bool) -> usize {
    let mut kept = 0;
    for index in 0..items.len() {
        let mut item = items[index];
        let stays = keep(&mut item);
        items[kept] = item;
        kept += usize::from(stays);
    }
    kept
}
