//! What only a real machine has: files, threads and entropy.

mod file_system;
pub(crate) mod output;
mod runs;
pub(crate) mod sweep;
pub(crate) mod threads;

use std::hash::{BuildHasher, RandomState};

pub(crate) use file_system::FileSystem;

/// A random seed, as the command line picks for a run that was given none.
pub fn fresh_seed() -> u64 {
    // The standard library keys its hashers from the system.
    RandomState::new().hash_one(0) & crate::sim::SEED_MASK
}
