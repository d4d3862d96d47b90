//! A run in plain words: its rules, what was changed, and what befell its animals.
//!
//! Scripts read `tick 12` and `sheep 31` off the terminal, so nothing here puts a number straight
//! after `tick` or after the name of a population.

mod animals;
pub(crate) mod changes;
pub(crate) mod events;
mod explanation;
mod land;
mod provenance;
mod topic;
pub(crate) mod words;

pub(crate) use explanation::{Explanation, Mark};
pub(crate) use provenance::Provenance;
