//! Births, deaths and the other events that change a population.

use super::{SpeciesId, columns::Tallied};

/// A way of joining or leaving a species.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Event {
    Born,
    Arrived,
    Starved,
    Eaten,
    Lonely,
    Aged,
    DiedByChance,
    Added,
    Removed,
    Gained,
    Lost,
}

impl Event {
    pub const ALL: [Self; 11] = [
        Self::Born,
        Self::Arrived,
        Self::Starved,
        Self::Eaten,
        Self::Lonely,
        Self::Aged,
        Self::DiedByChance,
        Self::Added,
        Self::Removed,
        Self::Gained,
        Self::Lost,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Born => "born",
            Self::Arrived => "arrived",
            Self::Starved => "starved",
            Self::Eaten => "eaten",
            Self::Lonely => "lonely",
            Self::Aged => "aged",
            Self::DiedByChance => "died_by_chance",
            Self::Added => "added",
            Self::Removed => "removed",
            Self::Gained => "gained",
            Self::Lost => "lost",
        }
    }

    pub fn is_joining(self) -> bool {
        matches!(self, Self::Born | Self::Arrived | Self::Added | Self::Gained)
    }
}

/// How often each event has happened since tick 0. What edits did is not here.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct EventTotals {
    /// For each species, in the order of [`Event::ALL`].
    pub species: Vec<[u64; Event::ALL.len()]>,
    pub risen: u64,
    pub bitten: u64,
}

impl EventTotals {
    pub fn none(species: usize) -> Self {
        Self { species: vec![Default::default(); species], ..Self::default() }
    }

    pub fn get(&self, tallied: Tallied) -> u64 {
        match tallied {
            Tallied::Animals(id, event) => self.species[id.index()][event as usize],
            Tallied::Risen => self.risen,
            Tallied::Bitten => self.bitten,
        }
    }

    pub fn get_mut(&mut self, tallied: Tallied) -> &mut u64 {
        match tallied {
            Tallied::Animals(id, event) => &mut self.species[id.index()][event as usize],
            Tallied::Risen => &mut self.risen,
            Tallied::Bitten => &mut self.bitten,
        }
    }
}

/// An event in the life of one animal.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct LifeEvent {
    pub id: u64,
    pub species: SpeciesId,
    pub event: Event,
    pub parent: Option<u64>,
}
