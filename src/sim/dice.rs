//! The keys that the seed gives for each tick and purpose.

use std::sync::OnceLock;

use chacha20::{
    ChaCha8Rng,
    rand_core::{Rng, SeedableRng},
};
use strum::EnumCount;

use super::readings::Values;
use crate::{grid::Plane, random::Key};

/// Seeds that we pick stay below 2³¹, which R and spreadsheets keep whole.
pub(crate) const SEED_MASK: u64 = (1 << 31) - 1;

/// The seed of one run of a study. No two of a study's first 2³¹ runs share one.
pub(crate) fn derived_seed(study_seed: u64, run: u64) -> u64 {
    Key(study_seed).draw(1).wrapping_add(run) & SEED_MASK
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
    Formula,
    Litter,
    Arrivals,
    Amount,
    Appetite,
    Mate,
    Ties,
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

    /// The whole part of a number, and one more with the chance of its fraction. It rolls only if there is
    /// one.
    pub fn round(&self, purpose: Purpose, variant: usize, number: f64) -> u32 {
        match number.fract() {
            0.0 => number as u32,
            _ => self.key(purpose).varied(variant).round(0, number),
        }
    }

    /// Keeps each of `cells` with the given chance. It rolls only if that leaves any doubt.
    pub fn thin(&self, purpose: Purpose, variant: usize, cells: &mut Plane, chance: Values) {
        let key = || self.key(purpose).varied(variant);
        match chance.alike() {
            _ if cells.is_empty() => {}
            Some(0.0) => cells.clear(),
            Some(1.0) => {}
            Some(chance) => cells.retain(key().odds(chance)),
            None => {
                let key = key();
                cells.retain(|index| key.passes(index, chance.at(index as usize)));
            }
        }
    }
}
