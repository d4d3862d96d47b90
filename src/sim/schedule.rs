//! One tick. This is the model: `docs/model.md` has a section for each line.

use systems::{
    arrival::arrival,
    births::{births, ids_for_the_young},
    breeding::breeding,
    grazing::grazing,
    hunger::hunger,
    infection::infection,
    interventions::interventions,
    life::life,
    loneliness::loneliness,
    mortality::mortality,
    movement::movement,
    predation::predation,
    species_change::species_change,
};

use super::plan::{Plan, Planned, for_each_food, for_each_species, in_order};
use crate::model::{Population, Settings, Species};

/// Each system sees what the one before it left. Within a system, all act at once.
pub(super) fn tick(settings: &Settings) -> Plan {
    in_order![
        life,
        for_each_species(settings, turn),
        for_each_species(settings, |species| births.when(species.breeds_between_neighbours())),
        ids_for_the_young.when(settings.any_species(Species::has_litters)),
        arrival.when(settings.any_species(Species::can_arrive)),
        species_change.when(settings.any_species(Species::changes_any)),
        infection,
        interventions.when(!settings.interventions.is_empty()),
    ]
}

fn turn(species: &Species) -> Plan {
    in_order![
        movement,
        for_each_food(species, |food| match food {
            Population::Grass => in_order![grazing],
            _ => in_order![predation],
        }),
        hunger,
        mortality,
        loneliness.when(species.counts_loneliness()),
        breeding.when(species.has_litters()),
    ]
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
