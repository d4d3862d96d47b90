//! Births, deaths and the other events that change a population.

use strum::{IntoStaticStr, VariantArray};

use super::{SpeciesId, columns::EventColumn};

/// A way of joining or leaving a species.
#[derive(Debug, Clone, Copy, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// It was born.
    Born,
    /// Plenty of food drew it in.
    Arrived,
    /// Its energy ran out, or it went too long without a meal.
    Starved,
    /// A hunter caught it.
    Eaten,
    /// It went too long without company.
    Lonely,
    /// It reached its greatest age.
    Aged,
    /// It died by chance.
    DiedByChance,
    /// An intervention added it.
    Added,
    /// An intervention removed it.
    Removed,
    /// It turned into this species.
    Gained,
    /// It turned into another species.
    Lost,
}

impl Event {
    pub(crate) const ALL: [Self; Self::VARIANTS.len()] = *Self::VARIANTS.first_chunk().unwrap();

    /// The end of its column's name.
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub(crate) fn is_joining(self) -> bool {
        matches!(self, Self::Born | Self::Arrived | Self::Added | Self::Gained)
    }
}

/// How often each event has happened since tick 0. What edits did is not here.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct EventTotals {
    /// For each species, in the order of [`Event::ALL`].
    pub(crate) species: Vec<[u64; Event::ALL.len()]>,
    pub(crate) risen: u64,
    pub(crate) bitten: u64,
}

impl EventTotals {
    pub(crate) fn none(species: usize) -> Self {
        Self { species: vec![Default::default(); species], ..Self::default() }
    }

    /// The total of one column.
    pub fn get(&self, column: EventColumn) -> u64 {
        match column {
            EventColumn::Animals(id, event) => self.species[id.index()][event as usize],
            EventColumn::Risen => self.risen,
            EventColumn::Bitten => self.bitten,
        }
    }

    pub(crate) fn get_mut(&mut self, column: EventColumn) -> &mut u64 {
        match column {
            EventColumn::Animals(id, event) => &mut self.species[id.index()][event as usize],
            EventColumn::Risen => &mut self.risen,
            EventColumn::Bitten => &mut self.bitten,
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
