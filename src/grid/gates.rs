//! Birth and survival rules as logic gates, which decide the fate of many cells at once.

use super::{LifeRule, lanes::Lanes};

/// How many of a cell's eight neighbours are alive: `one` and twice the sum of the `twos`.
#[derive(Clone, Copy)]
pub(super) struct Neighbours<L> {
    pub one: L,
    pub twos: [L; 4],
}

pub(super) trait Gates {
    fn next<L: Lanes>(&self, alive: L, neighbours: Neighbours<L>) -> L;
}

/// The sum of three bits: its low digit and its high one.
#[inline(always)]
pub(super) fn full_add<L: Lanes>(a: L, b: L, c: L) -> (L, L) {
    (a ^ b ^ c, a.majority(b, c))
}

/// B3/S23: three neighbours, or two and itself.
pub(super) struct Conway;

impl Gates for Conway {
    #[inline(always)]
    fn next<L: Lanes>(&self, alive: L, Neighbours { one, twos: [a, b, c, d] }: Neighbours<L>) -> L {
        let (two, four) = full_add(a, b, c);
        (two ^ d) & !four & (one | alive)
    }
}

/// Any rule, as a polynomial over GF(2) in the digits of the count: two gates a term and no
/// branches. The first set of terms is the fate of a bare cell, and the second is how the fate of a
/// live one differs.
pub(super) struct Polynomial([[u64; 9]; 2]);

impl Polynomial {
    pub fn new(rule: LifeRule) -> Self {
        let bare = |count: usize| rule.lives(false, count);
        Self([Self::terms(bare), Self::terms(|count| bare(count) != rule.lives(true, count))])
    }

    /// The Möbius transform, which turns a truth table into coefficients.
    fn terms(table: impl Fn(usize) -> bool) -> [u64; 9] {
        let mut terms = (0..9).fold(0u64, |bits, count| bits | u64::from(table(count)) << count);
        for (shift, lower) in [(1, 0x5555), (2, 0x3333), (4, 0x0f0f), (8, 0x00ff)] {
            terms ^= (terms & lower) << shift;
        }
        std::array::from_fn(|term| (terms >> term & 1).wrapping_neg())
    }

    #[inline(always)]
    fn value<L: Lanes>(terms: &[u64; 9], [one, two, four, eight]: [L; 4]) -> L {
        let low = Self::pair(terms, 0, one) ^ two & Self::pair(terms, 2, one);
        let high = Self::pair(terms, 4, one) ^ two & Self::pair(terms, 6, one);
        low ^ four & high ^ eight & one.repeat(terms[8])
    }

    #[inline(always)]
    fn pair<L: Lanes>(terms: &[u64; 9], first: usize, one: L) -> L {
        one.repeat(terms[first]) ^ one & one.repeat(terms[first + 1])
    }
}

impl Gates for Polynomial {
    #[inline(always)]
    fn next<L: Lanes>(&self, alive: L, Neighbours { one, twos: [a, b, c, d] }: Neighbours<L>) -> L {
        let (two, four) = full_add(a, b, c);
        let digits = [one, two ^ d, four ^ two & d, four & two & d];
        Self::value(&self.0[0], digits) ^ alive & Self::value(&self.0[1], digits)
    }
}
