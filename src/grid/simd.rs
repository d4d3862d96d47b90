//! Picks the vector instructions at run time.

use fearless_simd::Level;

/// The best instruction set of this machine.
#[inline]
pub(crate) fn level() -> Level {
    #[cfg(test)]
    if let Some(level) = PRETENDED.get() {
        return level;
    }
    Level::new()
}

/// Runs `work` compiled for that. Only what is inlined into it gains, hence the `#[inline(always)]`
/// on the closures given to it and on the functions that they call.
#[inline(always)]
pub(crate) fn vectorised<T>(work: impl FnOnce() -> T) -> T {
    // `dispatch!` would compile a fourth copy of every loop, for SSE4.2.
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    match level() {
        Level::Avx512(simd) => return fearless_simd::Simd::vectorize(simd, work),
        Level::Avx2(simd) => return fearless_simd::Simd::vectorize(simd, work),
        _ => {}
    }
    work()
}

/// Has the processor begin to fetch numbers that will be needed soon, where it can be told to.
#[inline]
#[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
pub(crate) fn prefetch(numbers: &[f64]) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = Level::baseline().as_sse2() {
        numbers.iter().step_by(8).for_each(|number| prefetch_line(sse2, number));
    }
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn prefetch_line(_sse2: Sse2, number: &f64) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(number).cast());
    }
);

#[cfg(test)]
thread_local! {
    static PRETENDED: std::cell::Cell<Option<Level>> = const { std::cell::Cell::new(None) };
}

/// Runs `check` with each instruction set that this machine has.
#[cfg(test)]
pub(crate) fn with_each_level(check: impl Fn(Level)) {
    let best = Level::new();
    let mut levels = vec![Level::baseline(), best];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        levels.extend(best.as_sse4_2().map(Level::Sse4_2));
        levels.extend(best.as_avx2().map(Level::Avx2));
    }
    for level in levels {
        PRETENDED.set(Some(level));
        check(level);
    }
    PRETENDED.set(None);
}
