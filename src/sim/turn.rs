//! A species' turn, and what its systems hand on to each other.

use std::sync::OnceLock;

use bevy_ecs::prelude::*;
use smallvec::SmallVec;

use super::{
    dice::{Dice, Purpose},
    herd::{Census, HerdStore},
    readings::{Readings, Values},
    rules::Rules,
};
use crate::{
    error::Error,
    model::{Names, Numeric, OrFormula, Species, SpeciesId},
};

/// What any system may read, and none changes. It is one resource because fetching each costs a small
/// world as much as a short rule does.
#[derive(Resource)]
pub(super) struct Context {
    pub rules: Rules,
    pub dice: Dice,
    /// Once it is set, the run goes no further than the end of this tick.
    pub failure: OnceLock<Error>,
    pub readings: Readings,
    acting: SpeciesId,
}

/// The same, for a system that runs in a species' turn.
pub(super) type Turn<'w> = Res<'w, Context>;

impl Context {
    pub fn new(rules: Rules, dice: Dice) -> Self {
        Self {
            rules,
            dice,
            failure: OnceLock::new(),
            readings: Readings::default(),
            acting: SpeciesId(0),
        }
    }

    /// The first failure counts.
    pub fn fail(&self, error: Error) {
        self.failure.get_or_init(|| error);
    }

    /// A setting's values. If it is a formula, the schedule must have read it.
    #[inline]
    pub fn value<T: Numeric, const N: bool>(&self, setting: &OrFormula<T, N>) -> Values<'_> {
        self.readings.of(setting)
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

/// A system that runs each species' schedule as its turn, if it has one, and any animals.
pub(super) fn take_turns(mut schedules: Vec<Option<Schedule>>) -> impl FnMut(&mut World) {
    let mut store = HerdStore::default();
    move |world| {
        for id in order_of_turns(world.resource(), world.resource()) {
            let Some(schedule) = &mut schedules[id.index()] else { continue };
            let context = world.resource_mut::<Context>().into_inner();
            context.acting = id;
            context.readings.drop_long_lists();
            let size = context.rules.grid.size;
            if store.line_up(world, id, size) > 0 {
                schedule.run(world);
            }
        }
    }
}

/// The scenario's, but with the places of each group of rivals dealt among them. The first at a food
/// would otherwise always drive the others out.
fn order_of_turns(context: &Context, census: &Census) -> SmallVec<[SpeciesId; Names::MAX_SPECIES]> {
    let mut order: SmallVec<_> = census.species_ids().collect();
    for rivals in context.rules.rivals.iter().filter(|_| census.total() > 0) {
        let (mut dealt, key) = (rivals.clone(), context.dice.key(Purpose::Ties));
        crate::sort::by_key(&mut dealt, |id| key.draw(id.index() as u64));
        rivals.iter().zip(dealt).for_each(|(place, id)| order[place.index()] = id);
    }
    order
}
