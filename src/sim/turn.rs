//! Running systems once for each species, and once for each of its foods.

use bevy_ecs::{
    prelude::*,
    schedule::{IntoScheduleConfigs, ScheduleLabel},
    system::ScheduleSystem,
};

use super::{
    dice::Dice,
    herd::{Census, HerdStore, Selection, components::Energy},
    rules::Rules,
};
use crate::model::{Species, SpeciesId};

#[derive(ScheduleLabel, Debug, Clone, PartialEq, Eq, Hash)]
struct EachSpecies;

#[derive(ScheduleLabel, Debug, Clone, PartialEq, Eq, Hash)]
struct EachFood;

/// What any system may read, and none changes. It is one resource because fetching each costs a small
/// world as much as a short rule does.
#[derive(Resource)]
pub(super) struct Context {
    pub rules: Rules,
    pub dice: Dice,
    acting: SpeciesId,
}

/// The same, for a system that runs in a species' turn.
pub(super) type Turn<'w> = Res<'w, Context>;

impl Context {
    pub fn new(rules: Rules, dice: Dice) -> Self {
        Self { rules, dice, acting: SpeciesId(0) }
    }

    /// Whose turn it is.
    pub fn id(&self) -> SpeciesId {
        self.acting
    }

    /// Its settings.
    pub fn species(&self) -> &Species {
        &self.rules.settings[self.acting]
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
    /// `None` if the food is grass.
    pub prey: Option<SpeciesId>,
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
        let Rules { grid, settings, .. } = &world.resource::<Context>().rules;
        let (size, settings) = (grid.size, settings.clone());
        for (id, _) in settings.each_species().filter(|(_, species)| takes_part(species)) {
            if store.line_up(world, id, size) > 0 {
                world.resource_mut::<Context>().acting = id;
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
        let Context { rules, acting, .. } = world.resource();
        let (id, settings) = (*acting, rules.settings.clone());
        world.resource_mut::<Meal>().fed = Selection::none(world.resource::<Census>()[id].acting());
        for (course, &(food, _)) in settings[id].eats.0.iter().enumerate() {
            let meal = world.resource_mut::<Meal>().into_inner();
            (meal.course, meal.prey) = (course, food.species());
            schedule.run(world);
        }
    }
}

/// Whether something holds of the species whose turn it is.
pub(super) fn the_species(holds: fn(&Species) -> bool) -> impl FnMut(Turn) -> bool {
    move |turn| holds(turn.species())
}

pub(super) fn any_species(holds: fn(&Species) -> bool) -> impl FnMut(Res<Context>) -> bool {
    move |context| context.rules.settings.species.iter().any(holds)
}
