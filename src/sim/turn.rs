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
struct Acting(SpeciesId);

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
#[derive(Resource, Default)]
pub(super) struct Meal {
    /// The place of the food in `eats`.
    pub course: usize,
    pub fed: Selection,
}

impl Meal {
    pub fn food(&self, species: &Species) -> Population {
        species.eats.0[self.course].0
    }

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
    world.init_resource::<Meal>();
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
        for id in world.resource::<Census>().species_ids() {
            if takes_part(&world.resource::<Rules>().settings[id]) && store.line_up(world, id) > 0 {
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
        let id = world.resource::<Acting>().0;
        let adults = world.resource::<Census>()[id].adults();
        world.resource_mut::<Meal>().fed = Selection::none(adults);
        for course in 0..world.resource::<Rules>().settings[id].eats.0.len() {
            world.resource_mut::<Meal>().course = course;
            schedule.run(world);
        }
    }
}
