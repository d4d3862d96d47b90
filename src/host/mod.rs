//! What only a real machine has: files, entropy and the memory that is free.

mod export;
pub(crate) mod output;

use std::hash::{BuildHasher, RandomState};

/// A seed for a run that was given none. The standard library keys its hashers from the system.
pub(crate) fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0) & crate::sim::SEED_MASK
}
