//! Sharing work among threads, only where there is enough of it to gain.

use rayon::prelude::*;

/// Less than this many words or animals is done sooner than a thread is woken.
const GRAIN: usize = 32 * 1024;

/// How many threads `work` words or animals can keep busy. Small work never starts the pool.
#[inline]
pub(crate) fn shares(work: usize) -> usize {
    if work < 2 * GRAIN { 1 } else { rayon::current_num_threads().min(work / GRAIN) }
}

/// Calls `job` on consecutive pieces of `items`, each a multiple of `unit` long, with the number
/// of units that come before the piece.
#[inline]
pub(crate) fn for_pieces<T: Send>(
    items: &mut [T],
    unit: usize,
    job: impl Fn(usize, &mut [T]) + Sync,
) {
    match shares(items.len()) {
        1 => job(0, items),
        shares => {
            let units = (items.len() / unit).div_ceil(shares);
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
    let shares = shares(items.len());
    if shares == 1 {
        return compact(items, keep);
    }
    let length = items.len().div_ceil(shares);
    let kept: Vec<usize> = items.par_chunks_mut(length).map(|piece| compact(piece, keep)).collect();
    let mut end = kept[0];
    for (number, &count) in kept.iter().enumerate().skip(1) {
        // Order does not matter, so the gap is filled from the end of the next piece.
        let (start, moved) = (number * length, count.min(number * length - end));
        let (front, piece) = items.split_at_mut(start);
        let (gap, tail) = (&mut front[end..end + moved], &piece[count - moved..]);
        for_pieces(gap, 1, |first, gap| gap.copy_from_slice(&tail[first..][..gap.len()]));
        end += count;
    }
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
