//! The model itself. Begin with [`schedule`], which lists the steps of a tick; each has a short
//! file under [`systems`]. This is the only module that uses the ECS or random numbers.

mod bare_times;
mod dice;
mod editing;
mod ground;
mod herd;
mod lottery;
mod newcomers;
mod readings;
mod resources;
mod roll;
mod rules;
mod schedule;
mod simulation;
mod start;
mod systems;
#[cfg(test)]
mod tests;
mod tickets;

pub(crate) use dice::{SEED_MASK, derived_seed, mix};
pub(crate) use simulation::Simulation;
pub(crate) use start::first_state;
