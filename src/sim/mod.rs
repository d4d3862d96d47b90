//! The model itself. Begin with [`schedule`], which lists the eight steps of a tick; each has a
//! short file under [`systems`]. This is the only module that uses the ECS or random numbers.

mod components;
mod dice;
mod editing;
mod herd;
mod horde;
mod resources;
mod schedule;
mod simulation;
mod start;
mod systems;
#[cfg(test)]
mod tests;

pub(crate) use dice::{derived_seed, fresh_seed, mix};
pub(crate) use simulation::Simulation;
pub(crate) use start::first_state;
