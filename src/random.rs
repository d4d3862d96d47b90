//! Random numbers that are addressed, not consumed.
//!
//! A draw mixes a key with the id of an animal or the number of a cell. No draw depends on any other, so
//! neither storage order, threads nor skipped work can change a run, and a save needs no generator state.

const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// The output function of SplitMix64.
#[inline]
pub(crate) fn mix(word: u64) -> u64 {
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Key(pub u64);

impl Key {
    /// Another key for the same purpose, such as for a second step. Variant 0 is this one.
    #[inline]
    pub fn varied(self, variant: usize) -> Self {
        Self(self.0.wrapping_add(Self(0).draw(variant as u64)))
    }

    /// A key of its own for each number, for draws that have two addresses.
    pub fn child(self, number: u64) -> Self {
        Self(self.draw(number))
    }

    /// No two addresses get the same draw, so a lottery has no ties.
    #[inline]
    pub fn draw(self, address: u64) -> u64 {
        mix(self.0.wrapping_add(address.wrapping_mul(GOLDEN_GAMMA)))
    }

    /// A number from 0 up to but not including `count`.
    #[inline]
    pub fn below(self, address: u64, count: usize) -> usize {
        ((u128::from(self.draw(address)) * count as u128) >> 64) as usize
    }

    /// As [`Self::below`] for a `count` of 2 to this power, in a form that vector code has.
    #[inline]
    pub fn bits(self, address: u64, bits: u32) -> usize {
        (self.draw(address) >> (64 - bits)) as usize
    }

    /// A real number from 0 up to but not including 1.
    #[inline]
    pub fn unit(self, address: u64) -> f64 {
        (self.draw(address) >> 11) as i64 as f64 / (1u64 << 53) as f64
    }

    /// As [`Self::odds`], in a form that vector code has for a chance that varies.
    #[inline]
    pub fn passes(self, address: u64, chance: f64) -> bool {
        self.unit(address) + f64::EPSILON / 2.0 <= chance
    }

    /// A test that each address passes with the given chance.
    #[inline]
    pub fn odds(self, chance: f64) -> impl Fn(u64) -> bool + Copy + Sync {
        let threshold = (chance * (1u64 << 53) as f64) as i64 as u64;
        move |address| self.draw(address) >> 11 < threshold
    }

    /// The whole part of a number, and one more with the chance of its fraction.
    #[inline]
    pub fn round(self, address: u64, number: f64) -> u32 {
        let whole = number as u32;
        whole + u32::from(self.passes(address, number - f64::from(whole)))
    }
}
