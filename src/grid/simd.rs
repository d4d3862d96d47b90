//! Picks the vector instructions at run time.

use fearless_simd::{Level, dispatch};

/// The best instruction set of this machine.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Vectors(Level);

impl Vectors {
    pub fn detect() -> Self {
        Self(Level::new())
    }

    pub fn level(self) -> Level {
        self.0
    }

    /// Runs `work` compiled for these instructions. Only what is inlined into it gains, hence
    /// the `#[inline(always)]` on the closures given to it and on the functions that they call.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        dispatch!(self.0, _ => work())
    }

    /// Every instruction set that this machine has.
    #[cfg(test)]
    pub fn all() -> Vec<Self> {
        let best = Level::new();
        let mut levels = vec![Level::fallback(), Level::baseline(), best];
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        {
            levels.extend(best.as_sse4_2().map(Level::Sse4_2));
            levels.extend(best.as_avx2().map(Level::Avx2));
        }
        levels.into_iter().map(Self).collect()
    }
}
