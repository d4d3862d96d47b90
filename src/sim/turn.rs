//! Running systems once for each species, and once for each of its foods.

use bevy_ecs::{
    prelude::*,
    schedule::{IntoScheduleConfigs, ScheduleLabel},
    system::{ScheduleSystem, SystemParam},
};

use super::{
    dice::Dice,
    herd::{Census, HerdStore, Selection, components::Energy},
    rules::Rules,
};
use crate::model::{Population, Species, SpeciesId};

#[derive(ScheduleLabel, Debug, Clone, PartialEq, Eq, Hash)]
struct EachSpecies;

#[derive(ScheduleLabel, Debug, Clone, PartialEq, Eq, Hash)]
struct EachFood;

/// Whose turn it is.
#[derive(Resource)]
pub(super) struct Acting(SpeciesId);

/// The species whose turn it is, with the rules and the dice.
#[derive(SystemParam)]
pub(super) struct Turn<'w> {
    acting: Res<'w, Acting>,
    pub rules: Res<'w, Rules>,
    pub dice: Res<'w, Dice>,
}

impl Turn<'_> {
    pub fn id(&self) -> SpeciesId {
        self.acting.0
    }

    pub fn species(&self) -> &Species {
        &self.rules.settings[self.id()]
    }
}

/// How many steps each animal took in this turn. It is empty if steps cost nothing.
#[derive(Resource, Default)]
pub(super) struct StepsTaken(pub Vec<u8>);

/// The food that is being tried in this turn, and who has eaten so far.
#[derive(Resource)]
pub(super) struct Meal {
    pub food: Population,
    /// Its place in `eats`.
    pub course: usize,
    pub fed: Selection,
}

impl Meal {
    /// Gives the `eaters` the energy of this food. They will try no other.
    pub fn feed(&mut self, eaters: &Selection, species: &Species, energies: &mut [Energy]) {
        let gain = species.eats.0[self.course].1.0;
        if gain > 0.0 {
            eaters.update(energies, move |energy, has_eaten| {
                energy.0 = std::hint::select_unpredictable(has_eaten, energy.0 + gain, energy.0);
            });
        }
        self.fed.add(eaters);
    }
}

pub(super) fn insert_resources(world: &mut World) {
    world.insert_resource(Acting(SpeciesId(0)));
    world.init_resource::<StepsTaken>();
    world.insert_resource(Meal { food: Population::Grass, course: 0, fed: Selection::default() });
}

pub(super) fn in_order<M>(
    label: impl ScheduleLabel,
    systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
) -> Schedule {
    let mut schedule = Schedule::new(label);
    schedule.add_systems(systems.chain());
    schedule
}

/// Gives each species a turn, in the scenario's order. Those born in this tick do not act in it.
pub(super) fn for_each_species<M>(
    systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
) -> impl FnMut(&mut World, Local<HerdStore>) {
    for_each_species_that(|_| true, systems)
}

pub(super) fn for_each_species_that<M>(
    takes_part: fn(&Species) -> bool,
    systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
) -> impl FnMut(&mut World, Local<HerdStore>) {
    let mut schedule = in_order(EachSpecies, systems);
    move |world, mut store| {
        let Rules { grid, settings, .. } = world.resource();
        let (size, settings) = (grid.size, settings.clone());
        for (id, _) in settings.each_species().filter(|(_, species)| takes_part(species)) {
            if store.line_up(world, id, size) > 0 {
                world.resource_mut::<Acting>().0 = id;
                schedule.run(world);
            }
        }
    }
}

/// Tries the foods of the acting species in the order in which they are written.
pub(super) fn for_each_food<M>(
    systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
) -> impl FnMut(&mut World) {
    let mut schedule = in_order(EachFood, systems);
    move |world| {
        let (id, settings) =
            (world.resource::<Acting>().0, world.resource::<Rules>().settings.clone());
        world.resource_mut::<Meal>().fed = Selection::none(world.resource::<Census>()[id].adults());
        for (course, &(food, _)) in settings[id].eats.0.iter().enumerate() {
            let meal = world.resource_mut::<Meal>().into_inner();
            (meal.food, meal.course) = (food, course);
            schedule.run(world);
        }
    }
}

/// Whether something holds of the species whose turn it is.
pub(super) fn the_species(
    holds: fn(&Species) -> bool,
) -> impl FnMut(Res<Acting>, Res<Rules>) -> bool {
    move |acting, rules| holds(&rules.settings[acting.0])
}

pub(super) fn any_species(holds: fn(&Species) -> bool) -> impl FnMut(Res<Rules>) -> bool {
    move |rules| rules.settings.species.iter().any(holds)
}
