//! The model itself. Begin with [`schedule`], which lists the systems of a tick in their order.

mod bare_times;
mod dice;
mod editing;
mod founders;
mod ground;
mod herd;
mod litters;
mod lottery;
mod plan;
mod rules;
mod schedule;
mod scratch;
mod senses;
mod simulation;
mod start;
mod steps;
mod surroundings;
#[cfg(test)]
mod tests;
mod tickets;
mod turn;
mod zombies;

pub(crate) use dice::{SEED_MASK, derived_seed, mix};
pub use herd::Herd;
pub(crate) use simulation::Simulation;
pub(crate) use start::first_state;

/// What most of the model's code needs.
mod prelude {
    pub(super) use bevy_ecs::prelude::{
        Commands, Local, ParamSet, Query, Res, ResMut, Resource, World,
    };

    pub(super) use super::{
        dice::{Dice, Purpose},
        ground::Ground,
        herd::{Births, Deaths, Herds, Selection, components::*},
        rules::Rules,
        scratch::Scratch,
        surroundings::Surroundings,
        turn::{Context, Turn},
    };
    pub(super) use crate::{
        grid::{Cell, Grid, Plane, parallel},
        model::{Event, Population, Species, SpeciesId, Trait},
    };
}
