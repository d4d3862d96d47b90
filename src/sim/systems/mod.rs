//! One system for each step of a tick.

mod arrival;
mod births;
mod hunger;
mod infection;
mod life;
mod loneliness;
mod movement;
mod predation;

pub(super) use {
    arrival::arrival, births::births, hunger::hunger, infection::infection, life::life,
    loneliness::loneliness, movement::movement, predation::predation,
};

/// What every system may need.
mod prelude {
    pub(super) use bevy_ecs::prelude::*;

    pub(super) use crate::{
        grid::{Cell, Grid},
        sim::{
            components::{Sheep, Wolf, ticks_without},
            dice::{Dice, Key},
            herd::{Herd, Roll},
            horde::Horde,
            resources::{Flock, Grass, Ledger, Pack, Rules, Scratch, Undead},
        },
    };
}
