//! One word of cells or a vector of them, so that a kernel is written once for every width.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use fearless_simd::{Simd, prelude::*, u64x2, u64x4, u64x8};

/// Words that lie side by side in a row. A vector carries the proof that the machine has its
/// instructions, which is why making one takes another.
pub(super) trait Lanes:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const WORDS: usize;

    fn repeat(self, word: u64) -> Self;
    /// The first words of a slice.
    fn load(self, words: &[u64]) -> Self;
    fn store(self, words: &mut [u64]);
    /// Moves every word one place on, and puts the last of `earlier` first.
    fn prepend(self, earlier: Self) -> Self;
    /// Moves every word one place back, and puts `word` last.
    fn append(self, word: u64) -> Self;

    /// The bits that are set in two or more of the three.
    #[inline(always)]
    fn majority(self, b: Self, c: Self) -> Self {
        plain_majority(self, b, c)
    }
}

#[inline(always)]
fn plain_majority<L: Lanes>(a: L, b: L, c: L) -> L {
    a & b | (a ^ b) & c
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    /// One instruction, which the compiler does not find by itself.
    #[inline(always)]
    fn ternary_majority(avx512: Avx512, a: [u64; 8], b: [u64; 8], c: [u64; 8]) -> [u64; 8] {
        let raw = |words| u64x8::load_array(avx512, words).into();
        let most =
            std::arch::x86_64::_mm512_ternarylogic_epi64::<0b1110_1000>(raw(a), raw(b), raw(c));
        u64x8::simd_from(avx512, most).to_array()
    }
);

impl Lanes for u64 {
    const WORDS: usize = 1;

    #[inline(always)]
    fn repeat(self, word: u64) -> Self {
        word
    }

    #[inline(always)]
    fn load(self, words: &[u64]) -> Self {
        words[0]
    }

    #[inline(always)]
    fn store(self, words: &mut [u64]) {
        words[0] = self;
    }

    #[inline(always)]
    fn prepend(self, earlier: Self) -> Self {
        earlier
    }

    #[inline(always)]
    fn append(self, word: u64) -> Self {
        word
    }
}

macro_rules! vectors {
    ($($Vector:ident: $words:literal { $($own:item)* })*) => {$(
        impl<S: Simd> Lanes for $Vector<S> {
            const WORDS: usize = $words;

            #[inline(always)]
            fn repeat(self, word: u64) -> Self {
                Self::splat(self.simd, word)
            }

            #[inline(always)]
            fn load(self, words: &[u64]) -> Self {
                Self::from_slice(self.simd, &words[..$words])
            }

            #[inline(always)]
            fn store(self, words: &mut [u64]) {
                self.store_slice(&mut words[..$words]);
            }

            #[inline(always)]
            fn prepend(self, earlier: Self) -> Self {
                earlier.slide::<{ $words - 1 }>(self)
            }

            #[inline(always)]
            fn append(self, word: u64) -> Self {
                self.slide::<1>(self.repeat(word))
            }

            $($own)*
        }
    )*};
}

vectors! {
    u64x2: 2 {}
    u64x4: 4 {}
    u64x8: 8 {
        #[cfg(target_arch = "x86_64")]
        #[inline(always)]
        fn majority(self, b: Self, c: Self) -> Self {
            let Some(avx512) = self.simd.level().as_avx512() else {
                return plain_majority(self, b, c);
            };
            Self::load_array(self.simd, ternary_majority(avx512, *self, *b, *c))
        }
    }
}
