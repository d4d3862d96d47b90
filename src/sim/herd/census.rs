//! How many animals there are, and what has happened to them.

use std::ops::{Index, IndexMut};

use bevy_ecs::entity::Entity;

use super::birth_ticks::BirthTicks;
use crate::{
    error::Result,
    model::{Field, LifeEvent, MAX_ANIMALS, Memory, check_animal_limit},
    sim::prelude::*,
};

/// Only the [`HerdStore`](super::HerdStore) changes the counts, so they always agree with the tables.
#[derive(Resource)]
pub(in crate::sim) struct Census {
    /// In the order of the species.
    pub herds: Vec<HerdCounts>,
    pub next_id: u64,
    /// How many temporary ids have been given out in this tick.
    pub(super) temporary_ids: u64,
    pub(super) birth_ticks: BirthTicks,
    /// Kept only while someone follows single lives.
    pub log: Option<Vec<LifeEvent>>,
}

#[derive(Default)]
pub(in crate::sim) struct HerdCounts {
    /// The living are in the first rows of the table.
    pub living: usize,
    /// Newcomers that were counted but not made, at the limit on animals.
    pub turned_away: u64,
    pub events: [u64; Event::ALL.len()],
    /// Whether any has a temporary id.
    pub(super) has_newborn: bool,
    /// How many of those were there as its turn began. They are the last of the living.
    pub(super) sitting_out: usize,
    /// How many have been moved to other rows since they were last grouped.
    pub(super) moved: usize,
    /// The rows of the table, the unused included.
    pub(super) entities: usize,
    /// The entity in the first row, by which its table is known.
    pub(super) first: Option<Entity>,
    /// The components that it has from the schema.
    pub(super) fields: Vec<Field>,
    /// A column for each attribute, with a row for each of the living. They lie beside the table, since
    /// Bevy can make a component at run time only with `unsafe`.
    pub(super) attributes: Vec<Vec<f64>>,
}

impl HerdCounts {
    pub fn len(&self) -> usize {
        self.living + self.turned_away as usize
    }

    pub fn attribute_mut(&mut self, place: usize) -> &mut [f64] {
        &mut self.attributes[place]
    }

    /// During its turn, those that act are in this many rows at the front.
    pub fn acting(&self) -> usize {
        self.living - self.sitting_out
    }
}

impl Census {
    pub fn new(species: usize) -> Self {
        let herds = (0..species).map(|_| HerdCounts::default()).collect();
        Self { herds, next_id: 0, temporary_ids: 0, birth_ticks: BirthTicks::new(0), log: None }
    }

    pub fn species_ids(&self) -> impl Iterator<Item = SpeciesId> + use<> {
        (0..self.herds.len() as u8).map(SpeciesId)
    }

    pub fn begin_tick(&mut self, tick: u64) {
        self.birth_ticks.begin_tick(tick, self.next_id);
    }

    pub fn count(&self, population: Population, ground: &Ground) -> usize {
        match population {
            Population::Grass => ground.grass_count(),
            Population::Species(id) => self[id].len(),
            Population::Zombies => ground.zombie_count(),
        }
    }

    pub fn total(&self) -> usize {
        self.herds.iter().map(HerdCounts::len).sum()
    }

    /// Whether any species has that component.
    pub fn keeps(&self, field: Field) -> bool {
        self.herds.iter().any(|herd| herd.fields.contains(&field))
    }

    /// Whether the memory is out of proportion to the living.
    pub fn is_wasteful(&self) -> bool {
        self.herds.iter().any(super::pool::is_sparse) || self.birth_ticks.is_overgrown(self.total())
    }

    /// How many more animals the limit allows.
    pub fn room(&self) -> usize {
        MAX_ANIMALS.saturating_sub(self.total())
    }

    /// Fails if the system would refuse the memory for so many more of a species.
    pub fn check_memory(&self, species: SpeciesId, more: usize) -> Result<()> {
        let lacking @ 1.. = (self[species].living + more).saturating_sub(self[species].entities)
        else {
            return Ok(());
        };
        Memory::to_grow(self.total(), lacking).check().map_err(|error| {
            error.about(format_args!("to grow to {} animals", self.total() + more))
        })
    }

    /// Fails for good once any has been turned away, however many have died since.
    pub fn check_limit(&self) -> Result<()> {
        let was_full = self.herds.iter().any(|herd| herd.turned_away > 0);
        check_animal_limit(self.total().max(if was_full { MAX_ANIMALS + 1 } else { 0 }))
    }

    /// Counts newcomers for whom the limit leaves no room. The run then stops after this tick,
    /// without having taken the memory for them.
    pub fn turn_away(&mut self, species: SpeciesId, count: usize, cause: Event) {
        self[species].turned_away += count as u64;
        self[species].events[cause as usize] += count as u64;
    }

    /// Logs an event for each id with its parent, if there is a log.
    pub(super) fn log_each(
        &mut self,
        species: SpeciesId,
        event: Event,
        lives: impl Iterator<Item = (u64, Option<u64>)>,
    ) {
        if let Some(log) = &mut self.log {
            log.extend(lives.map(|(id, parent)| LifeEvent { id, species, event, parent }));
        }
    }

    /// Gives out so many ids, and returns the first.
    pub(super) fn take_ids(&mut self, count: usize, are_temporary: bool) -> u64 {
        let (next, offset) = match are_temporary {
            true => (&mut self.temporary_ids, Id::FIRST_TEMPORARY),
            false => (&mut self.next_id, 0),
        };
        offset + std::mem::replace(next, *next + count as u64)
    }
}

impl Index<SpeciesId> for Census {
    type Output = HerdCounts;

    fn index(&self, species: SpeciesId) -> &HerdCounts {
        &self.herds[species.index()]
    }
}

impl IndexMut<SpeciesId> for Census {
    fn index_mut(&mut self, species: SpeciesId) -> &mut HerdCounts {
        &mut self.herds[species.index()]
    }
}
