//! Births and deaths. Like Bevy's `Commands`, they take effect between one system and the next, so a
//! system's rows stay in place while it runs.

use bevy_ecs::{
    prelude::*,
    system::{SystemBuffer, SystemMeta, SystemParam},
    world::DeferredWorld,
};

use super::{Census, HerdStore, Newcomers, Selection};
use crate::{
    error::Error,
    model::{Animals, Event, SpeciesId},
    sim::turn::Context,
};

/// Removes animals.
#[derive(SystemParam)]
pub(in crate::sim) struct Deaths<'s> {
    pending: Deferred<'s, Pending>,
}

impl Deaths<'_> {
    /// An animal that is killed twice by one system dies of the first cause.
    pub fn kill(&mut self, species: SpeciesId, rows: Selection, cause: Event) {
        if !rows.is_empty() {
            let place = self.pending.deaths.partition_point(|earlier| earlier.0 <= species);
            self.pending.deaths.insert(place, (species, rows, cause));
        }
    }
}

/// Adds animals.
#[derive(SystemParam)]
pub(in crate::sim) struct Births<'w, 's> {
    pending: Deferred<'s, Pending>,
    pub census: Res<'w, Census>,
}

impl Births<'_, '_> {
    /// Those that have no ids get the next ones.
    pub fn add(&mut self, species: SpeciesId, animals: Animals, cause: Event) {
        if !animals.is_empty() {
            self.pending.births.push(Newcomers::new(species, animals, cause));
        }
    }

    /// The young of single parents get temporary ids.
    pub fn add_young(
        &mut self,
        species: SpeciesId,
        young: Animals,
        parents: impl Iterator<Item = u64>,
    ) {
        let parents = Some(if self.census.log.is_some() { parents.collect() } else { Vec::new() });
        self.pending
            .births
            .push(Newcomers { parents, ..Newcomers::new(species, young, Event::Born) });
    }

    /// Leaves the parents in some rows with less energy.
    pub fn charge_parents(&mut self, species: SpeciesId, left: Vec<(u32, f64)>) {
        self.pending.energies = (!left.is_empty()).then_some((species, left));
    }

    /// Whether so many newcomers fit under the limit on animals, and in the memory. If not, the run stops.
    pub fn admit(&mut self, species: SpeciesId, count: usize, cause: Event) -> bool {
        let waiting: usize = self.pending.births.iter().map(|it| it.animals.len()).sum();
        let fits = count <= self.census.room().saturating_sub(waiting);
        if !fits {
            self.pending.turned_away.push((species, count, cause));
        } else if let Err(error) = self.census.check_memory(species, count) {
            self.pending.failure = Some(error);
            return false;
        }
        fits
    }
}

#[derive(Default)]
struct Pending {
    store: HerdStore,
    /// In the order of the species.
    deaths: Vec<(SpeciesId, Selection, Event)>,
    births: Vec<Newcomers>,
    energies: Option<(SpeciesId, Vec<(u32, f64)>)>,
    turned_away: Vec<(SpeciesId, usize, Event)>,
    failure: Option<Error>,
}

impl SystemBuffer for Pending {
    fn apply(&mut self, _: &SystemMeta, world: &mut World) {
        for deaths in self.deaths.chunk_by_mut(|a, b| a.0 == b.0) {
            let [(species, dead, cause), later @ ..] = deaths else { continue };
            self.store.record(world, *species, dead, *cause);
            for (_, rows, cause) in later {
                rows.remove(dead);
                self.store.record(world, *species, rows, *cause);
                dead.add(rows);
            }
            self.store.remove(world, *species, dead);
        }
        if let Some((species, energies)) = self.energies.take() {
            self.store.set_energies(world, species, &energies);
        }
        for newcomers in &self.births {
            self.store.add(world, newcomers);
        }
        for (species, count, cause) in self.turned_away.drain(..) {
            world.resource_mut::<Census>().turn_away(species, count, cause);
        }
        if let Some(error) = self.failure.take() {
            world.resource::<Context>().fail(error);
        }
        self.deaths.clear();
        self.births.clear();
    }

    fn queue(&mut self, _: &SystemMeta, _: DeferredWorld) {
        unreachable!("only an observer queues its buffers, and the model has none");
    }
}
