//! The model itself. Begin with [`schedule`], which lists the systems of a tick in their order.

mod bare_times;
mod choices;
mod dice;
mod diffusion;
mod editing;
mod feeding;
mod first_animals;
mod formulas;
mod founders;
mod ground;
mod herd;
mod heredity;
mod litters;
mod lottery;
mod mates;
mod plan;
mod readings;
mod rules;
mod scattering;
mod schedule;
mod scratch;
mod senses;
mod sight;
mod simulation;
mod spacing;
mod start;
mod steps;
mod subjects;
mod surroundings;
#[cfg(test)]
mod tests;
mod tickets;
mod turn;
mod zombies;

pub(crate) use dice::{SEED_MASK, derived_seed};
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
        formulas::{Formulas, Whom},
        ground::Ground,
        herd::{Births, Deaths, Herds, Selection, components::*},
        readings::Values,
        rules::Rules,
        scratch::Scratch,
        surroundings::Surroundings,
        turn::{Context, Turn},
    };
    pub(super) use crate::{
        grid::{Cell, Grid, Plane, parallel},
        model::{Event, Population, Species, SpeciesId, Trait},
        random::Key,
    };
}
