//! One tick. This is the model: `docs/model.md` has a section for each line.

use systems::{
    ageing::ageing,
    arrival::arrival,
    attributes::attributes,
    births::{births, ids_for_the_young},
    breeding::breeding,
    foraging::foraging,
    globals::globals,
    grazing::grazing,
    hunger::hunger,
    infection::infection,
    interventions::interventions,
    jumping::jumping,
    layers::layers,
    leaving::leaving,
    life::life,
    loneliness::loneliness,
    meals::meals,
    mortality::mortality,
    movement::movement,
    predation::predation,
    species_change::species_change,
};

use super::plan::{Plan, Planned, Present, for_each_food, for_each_species, in_order};
use crate::model::{Food, Layer, Settings, Species};

/// Each system sees what the one before it left. Within a system, all act at once.
pub(super) fn tick(settings: &Settings, present: Present) -> Plan {
    let Settings { grass, zombies, .. } = settings;
    let (has_grass, keeps_meals) = (!settings.names.lacks_grass, settings.keeps_meals());
    let has_zombies = present.zombies || zombies.rise_chance.is_possible();
    in_order![
        globals.when(!settings.globals.is_empty()),
        life.reading_on_cells(&[&grass.regrow_chance, &zombies.rise_chance]).when(has_grass),
        layers.when(settings.layers.iter().any(Layer::changes)),
        for_each_species(settings, |species| turn(species, keeps_meals, present))
            .when(present.animals),
        for_each_species(settings, |it| {
            births.reading_on_cells(&[&it.birth_chance]).when(it.breeds_between_neighbours())
        })
        .when(present.animals),
        ids_for_the_young.when(present.animals && settings.any_species(Species::has_litters)),
        arrival.when(settings.any_species(Species::can_arrive)),
        species_change.when(settings.any_species(Species::changes_any)),
        infection.when(has_zombies).reading_on_cells(&[&zombies.infect_chance]).when(has_grass),
        interventions.when(!settings.interventions.is_empty()),
    ]
}

fn turn(it: &Species, keeps_meals: bool, present: Present) -> Plan {
    let Species { breed_energy, breed_age, birth_chance, mate, litter, young_energy, .. } = it;
    in_order![
        in_order![movement.when(!it.does_jump()), jumping.when(it.does_jump())].reading(&[
            &it.speed,
            &it.vision,
            &it.straight_chance
        ]),
        for_each_food(it, |food| match food {
            Food::Grass => in_order![grazing],
            Food::Prey(_) => in_order![predation],
            Food::Layer(_) => in_order![foraging],
        }),
        meals.when(keeps_meals),
        attributes.when(it.has_changing_attributes()),
        leaving.when(!it.leaves.0.is_empty()),
        hunger.reading(&[&it.cost, &it.max_energy]),
        ageing.when(present.ages),
        mortality.reading(&[&it.death_chance]).when(it.is_mortal()),
        loneliness.when(it.counts_loneliness()),
        breeding
            .reading(&[breed_energy, breed_age, birth_chance, mate, litter, young_energy])
            .when(it.has_litters()),
    ]
}

/// A file for each rule. They are declared here, so that a new one is added in a single place.
#[path = "systems"]
#[expect(clippy::type_complexity, reason = "a system's parameters spell out all that it touches")]
pub(super) mod systems {
    pub mod ageing;
    pub mod arrival;
    pub mod attributes;
    pub mod births;
    pub mod breeding;
    pub mod foraging;
    pub mod globals;
    pub mod grazing;
    pub mod hunger;
    pub mod infection;
    pub mod interventions;
    pub mod jumping;
    pub mod layers;
    pub mod leaving;
    pub mod life;
    pub mod loneliness;
    pub mod meals;
    pub mod mortality;
    pub mod movement;
    pub mod predation;
    pub mod species_change;
}
