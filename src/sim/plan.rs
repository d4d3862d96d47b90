//! Turns the list in [`schedule`](super::schedule) into Bevy schedules.
//!
//! A run condition costs a small world as much as a short rule does. So conditions are tested once,
//! on the settings and on what is present, and a schedule holds only the systems that apply.

use std::any::TypeId;

use bevy_ecs::{
    prelude::*,
    schedule::{ScheduleConfigs, ScheduleLabel},
    system::ScheduleSystem,
};

use super::{
    readings::{Readers, read},
    turn::take_turns,
};
use crate::{
    formula::Formula,
    model::{Food, Settings, Species, SpeciesId, Value},
};

#[derive(ScheduleLabel, Debug, Clone, PartialEq, Eq, Hash)]
pub(super) enum Label {
    Tick,
    Turn(SpeciesId),
}

/// Whether there are any as a tick begins.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Present {
    pub animals: bool,
    /// Animals whose ages are stored. Those of the others follow from their ids.
    pub ages: bool,
    pub zombies: bool,
}

/// Systems in their order. It is quick to make and to compare, which a schedule is not.
#[derive(Default, PartialEq)]
pub(super) struct Plan(Vec<Step>);

enum Step {
    System(TypeId, Box<dyn Fn() -> ScheduleConfigs<ScheduleSystem> + Send + Sync>),
    /// One for each species, which is empty if that has nothing to do.
    Turns(Vec<Plan>),
    Read(Readers, Vec<Formula>),
}

impl PartialEq for Step {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::System(ours, _), Self::System(theirs, _)) => ours == theirs,
            (Self::Turns(ours), Self::Turns(theirs)) => ours == theirs,
            (Self::Read(readers, ours), Self::Read(others, theirs)) => {
                (readers, ours.len()) == (others, theirs.len())
                    && ours.iter().zip(theirs).all(|(a, b)| a.is(b))
            }
            _ => false,
        }
    }
}

impl Plan {
    pub fn schedule(&self, label: Label) -> Schedule {
        let systems = self.0.iter().map(|step| match step {
            Step::System(_, system) => system(),
            Step::Turns(plans) => {
                let schedule = |(plan, id): (&Self, u8)| {
                    (!plan.0.is_empty()).then(|| plan.schedule(Label::Turn(SpeciesId(id))))
                };
                take_turns(plans.iter().zip(0..).map(schedule).collect()).into_configs()
            }
            Step::Read(readers, formulas) => read(*readers, formulas.clone()).into_configs(),
        });
        let mut schedule = Schedule::new(label);
        if let Some(systems) = systems.reduce(|all, next| (all, next).chain()) {
            schedule.add_systems(systems);
        }
        schedule
    }
}

fn after_reading(readers: Readers, settings: &[&dyn Value], mut plan: Plan) -> Plan {
    let mut formulas = Vec::new();
    settings.iter().for_each(|it| it.each_formula(&mut |formula| formulas.push(formula.clone())));
    if !formulas.is_empty() {
        plan.0.insert(0, Step::Read(readers, formulas));
    }
    plan
}

impl FromIterator<Plan> for Plan {
    fn from_iter<I: IntoIterator<Item = Plan>>(plans: I) -> Self {
        Self(plans.into_iter().flat_map(|plan| plan.0).collect())
    }
}

/// A system, or a plan of several.
pub(super) trait Planned<Marker>: Sized {
    fn into_plan(self) -> Plan;

    fn when(self, applies: bool) -> Plan {
        if applies { self.into_plan() } else { Plan::default() }
    }

    /// First, each acting animal works out those of these settings that are formulas.
    fn reading(self, settings: &[&dyn Value]) -> Plan {
        after_reading(Readers::Acting, settings, self.into_plan())
    }

    /// First, each cell does.
    fn reading_on_cells(self, settings: &[&dyn Value]) -> Plan {
        after_reading(Readers::Cells, settings, self.into_plan())
    }
}

impl Planned<()> for Plan {
    fn into_plan(self) -> Plan {
        self
    }
}

impl<M, S: IntoScheduleConfigs<ScheduleSystem, M> + Copy + Send + Sync + 'static> Planned<(M,)>
    for S
{
    fn into_plan(self) -> Plan {
        Plan(vec![Step::System(TypeId::of::<S>(), Box::new(move || self.into_configs()))])
    }
}

macro_rules! in_order {
    ($($step:expr),* $(,)?) => { Plan::from_iter([$($step.into_plan()),*]) };
}

pub(super) use in_order;

/// Gives each species a turn. Those born in this tick do not act in it.
pub(super) fn for_each_species(settings: &Settings, turn: impl Fn(&Species) -> Plan) -> Plan {
    let turns: Vec<Plan> = settings.species.iter().map(turn).collect();
    let is_needed = turns.iter().any(|turn| !turn.0.is_empty());
    Plan(vec![Step::Turns(turns)]).when(is_needed)
}

/// Tries the foods in the order in which they are written.
pub(super) fn for_each_food(species: &Species, feeding: impl Fn(Food) -> Plan) -> Plan {
    species
        .eats
        .0
        .iter()
        .map(|(food, gain)| feeding(*food).reading(&[&species.bite, gain]))
        .collect()
}
