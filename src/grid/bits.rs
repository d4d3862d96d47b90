//! The bits of 64-bit words.

use std::ops::Range;

use super::simd;

pub(crate) fn count_ones(words: &[u64]) -> usize {
    simd::vectorised(
        #[inline(always)]
        || words.iter().map(|word| word.count_ones() as usize).sum(),
    )
}

/// A bit for each of up to 64 items, which says whether it passes a test. Going by way of bytes lets
/// the test run as vector code.
#[inline(always)]
pub(crate) fn pack<T>(items: impl IntoIterator<Item = T>, test: impl Fn(T) -> bool) -> u64 {
    const GATHER_LOW_BITS: u64 = 0x0102_0408_1020_4080;
    let mut flags = [0; 64];
    flags.iter_mut().zip(items).for_each(|(flag, item)| *flag = u8::from(test(item)));
    let eights = flags.as_chunks().0.iter().map(|&eight| u64::from_le_bytes(eight));
    eights.rfold(0, |word, eight| word << 8 | eight.wrapping_mul(GATHER_LOW_BITS) >> 56)
}

/// The places of a word's ones, lowest first.
#[inline]
pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}

/// The words of a row that some columns touch, and those columns' bits in each.
#[inline]
pub(super) fn masks(columns: Range<usize>) -> impl Iterator<Item = (usize, u64)> {
    let words =
        if columns.is_empty() { 0..0 } else { columns.start / 64..columns.end.div_ceil(64) };
    words.map(move |word| {
        let below = columns.start.saturating_sub(word * 64);
        let above = ((word + 1) * 64).saturating_sub(columns.end);
        (word, (!0 << below) & (!0 >> above))
    })
}
