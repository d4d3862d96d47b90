//! Random numbers that are addressed, not consumed.
//!
//! The seed gives a key for each tick and purpose, and a draw mixes that key with the id of an
//! agent or the number of a cell. No draw depends on any other, so neither storage order, threads
//! nor skipped work can change a run, and a save needs no generator state.

use bevy_ecs::prelude::*;
use rand_chacha::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};

use crate::{
    grid::{Cell, Plane, Size},
    model::Chance,
};

/// Seeds that we pick stay below 2³¹, which R and spreadsheets keep whole.
const SEED_MASK: u64 = (1 << 31) - 1;

/// A seed for a run that was given none.
pub(crate) fn fresh_seed() -> u64 {
    rand::random::<u64>() & SEED_MASK
}

/// The seed of one run of a study. No two of a study's first 2³¹ runs share one.
pub(crate) fn derived_seed(study_seed: u64, run: u64) -> u64 {
    mix(study_seed.wrapping_add(GOLDEN_GAMMA)).wrapping_add(run) & SEED_MASK
}

const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

/// The output function of SplitMix64.
#[inline]
pub(crate) fn mix(word: u64) -> u64 {
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

/// The first keys of a tick. Tick 0 is the start.
pub(super) fn keys<const N: usize>(seed: u64, tick: u64) -> [Key; N] {
    let mut bytes = [0; 32];
    bytes[..8].copy_from_slice(&seed.to_le_bytes());
    let mut generator = ChaCha8Rng::from_seed(bytes);
    generator.set_stream(tick);
    generator.set_word_pos(0);
    std::array::from_fn(|_| Key(generator.next_u64()))
}

/// The keys of one tick. Their order is part of what a seed means: add new ones at the end.
#[derive(Resource)]
pub(super) struct Dice {
    pub rise: Key,
    pub regrow: Key,
    pub walk: Key,
    pub lamb: Key,
    pub cub: Key,
    pub arrival: Key,
    pub bite: Key,
    pub victim: Key,
}

impl Dice {
    pub fn new(seed: u64, tick: u64) -> Self {
        let [rise, regrow, walk, lamb, cub, arrival, bite, victim] = keys(seed, tick);
        Self { rise, regrow, walk, lamb, cub, arrival, bite, victim }
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Key(u64);

impl Key {
    #[inline]
    fn draw(self, address: u64) -> u64 {
        mix(self.0.wrapping_add(address.wrapping_mul(GOLDEN_GAMMA)))
    }

    /// A number from 0 up to but not including `count`.
    #[inline]
    pub fn below(self, address: u64, count: usize) -> usize {
        ((u128::from(self.draw(address)) * count as u128) >> 64) as usize
    }

    /// Any cell of the grid.
    pub fn cell(self, address: u64, size: Size) -> Cell {
        size.cell_at(self.below(address, size.cells()))
    }

    /// One of `choices`, if there are any.
    pub fn pick<T>(self, address: u64, mut choices: impl Iterator<Item = T> + Clone) -> Option<T> {
        let count = choices.clone().count();
        choices.nth(self.below(address, count))
    }

    /// A test that each address passes with the given chance.
    #[inline]
    pub fn odds(self, chance: Chance) -> impl Fn(u64) -> bool + Copy + Sync {
        let threshold = (chance.0 * (1u64 << 53) as f64) as u64;
        move |address| self.draw(address) >> 11 < threshold
    }

    /// Keeps each of `cells` with the given chance, and says whether that left anything to chance.
    pub fn thin(self, cells: &mut Plane, chance: Chance) -> bool {
        if chance.is_certain() || cells.is_empty() {
            return false;
        }
        cells.retain(self.odds(chance));
        chance.is_possible()
    }
}
