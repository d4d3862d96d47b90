//! Random numbers that are addressed, not consumed.
//!
//! The seed gives a key for each tick and purpose, and a draw mixes that key with the id of an
//! animal or the number of a cell. No draw depends on any other, so neither storage order, threads
//! nor skipped work can change a run, and a save needs no generator state.

use std::sync::OnceLock;

use chacha20::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};
use strum::EnumCount;

use crate::{
    grid::{Cell, Plane, Region},
    model::Chance,
};

/// Seeds that we pick stay below 2³¹, which R and spreadsheets keep whole.
pub(crate) const SEED_MASK: u64 = (1 << 31) - 1;

/// The seed of one run of a study. No two of a study's first 2³¹ runs share one.
pub(crate) fn derived_seed(study_seed: u64, run: u64) -> u64 {
    Key(study_seed).draw(1).wrapping_add(run) & SEED_MASK
}

const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// The output function of SplitMix64.
#[inline]
pub(crate) fn mix(word: u64) -> u64 {
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

/// What a key is for. Their order is part of what a seed means: add new ones at the end.
#[derive(Debug, Clone, Copy, EnumCount)]
pub(super) enum Purpose {
    Rise,
    Regrow,
    Walk,
    Birth,
    Breed,
    Arrival,
    Bite,
    Victim,
    Pace,
    Sight,
    Straight,
    Push,
    Eat,
    Prey,
    Death,
    Nest,
    Crowd,
    Mutate,
    Infect,
    Change,
    Energy,
    Age,
    Bare,
    Add,
    Remove,
}

impl Purpose {
    // At tick 0 the first five keys make the start.
    pub const SPREAD: Self = Self::Rise;
    pub const PATCH: Self = Self::Regrow;
    pub const FILL: Self = Self::Walk;
    pub const FIRST_SPECIES: Self = Self::Birth;
    pub const LATER_SPECIES: Self = Self::Breed;
}

/// The keys of one tick. Taking any of them is what leaves a tick to chance.
pub(super) struct Dice {
    pub seed: u64,
    pub tick: u64,
    keys: OnceLock<[Key; Purpose::COUNT]>,
}

impl Dice {
    pub fn new(seed: u64, tick: u64) -> Self {
        Self { seed, tick, keys: OnceLock::new() }
    }

    pub fn were_rolled(&self) -> bool {
        self.keys.get().is_some()
    }

    pub fn key(&self, purpose: Purpose) -> Key {
        let keys = self.keys.get_or_init(|| {
            let mut bytes = [0; 32];
            bytes[..8].copy_from_slice(&self.seed.to_le_bytes());
            let mut generator = ChaCha8Rng::from_seed(bytes);
            generator.set_stream(self.tick);
            std::array::from_fn(|_| Key(generator.next_u64()))
        });
        keys[purpose as usize]
    }

    /// Keeps each of `cells` with the given chance. It rolls only if that leaves any doubt.
    pub fn thin(&self, purpose: Purpose, variant: usize, cells: &mut Plane, chance: Chance) {
        if !chance.is_possible() {
            cells.clear();
        } else if !chance.is_certain() && !cells.is_empty() {
            cells.retain(self.key(purpose).varied(variant).odds(chance));
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Key(u64);

impl Key {
    /// Another key for the same purpose, such as for a second step. Variant 0 is this one.
    #[inline]
    pub fn varied(self, variant: usize) -> Self {
        Self(self.0.wrapping_add(Self(0).draw(variant as u64)))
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

    #[inline]
    pub fn passes(self, address: u64, chance: f64) -> bool {
        self.odds(Chance(chance))(address)
    }

    /// A test that each address passes with the given chance.
    #[inline]
    pub fn odds(self, chance: Chance) -> impl Fn(u64) -> bool + Copy + Sync {
        let threshold = (chance.0 * (1u64 << 53) as f64) as i64 as u64;
        move |address| self.draw(address) >> 11 < threshold
    }

    /// The whole part of a number, and one more with the chance of its fraction.
    #[inline]
    pub fn round(self, address: u64, number: f64) -> u32 {
        let whole = number as u32;
        whole + u32::from(self.passes(address, number - f64::from(whole)))
    }

    /// Any cell of a region, if it has one.
    #[inline]
    pub fn spot(self, address: u64, region: &Region) -> Option<Cell> {
        region.nth(self.below(address, region.len()))
    }
}
