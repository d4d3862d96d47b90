//! One tick. This is the model: `docs/model.md` has a section for each line.

use bevy_ecs::{prelude::*, schedule::ScheduleLabel};
use systems::{
    arrival::arrival,
    births::{births, ids_for_the_young},
    breeding::breeding,
    grazing::{food_is_grass, grazing},
    hunger::hunger,
    infection::{any_zombies, infection},
    interventions::interventions,
    life::life,
    loneliness::loneliness,
    mortality::mortality,
    movement::movement,
    predation::{food_is_prey, predation},
    species_change::species_change,
};

use super::turn::{
    any_species, for_each_food, for_each_species, for_each_species_that, in_order, the_species,
};
use crate::model::Species;

#[derive(ScheduleLabel, Debug, Clone, PartialEq, Eq, Hash)]
struct Tick;

/// Each system sees what the one before it left. Within a system, all act at once.
#[rustfmt::skip]
pub(super) fn tick() -> Schedule {
    in_order(Tick, (
        life,
        for_each_species((
            movement,
            for_each_food((
                grazing.run_if(food_is_grass),
                predation.run_if(food_is_prey),
            )),
            hunger,
            mortality,
            loneliness.run_if(the_species(Species::counts_loneliness)),
            breeding.run_if(the_species(Species::has_litters)),
        )),
        for_each_species_that(Species::breeds_between_neighbours, births),
        ids_for_the_young,
        arrival.run_if(any_species(Species::can_arrive)),
        species_change.run_if(any_species(Species::changes_any)),
        infection.run_if(any_zombies),
        interventions,
    ))
}

/// A file for each rule. They are declared here, so that a new one is added in a single place.
#[path = "systems"]
#[expect(clippy::type_complexity, reason = "a system's parameters spell out all that it touches")]
pub(super) mod systems {
    pub mod arrival;
    pub mod births;
    pub mod breeding;
    pub mod grazing;
    pub mod hunger;
    pub mod infection;
    pub mod interventions;
    pub mod life;
    pub mod loneliness;
    pub mod mortality;
    pub mod movement;
    pub mod predation;
    pub mod species_change;
}
