//! What the systems share besides the animals, the ground and the rules.

use bevy_ecs::{prelude::*, system::SystemParam};

use super::{
    dice::Dice,
    ground::Ground,
    herd::{Fauna, Herds, Occupancy},
    rules::Rules,
};
use crate::{
    grid::{Plane, Size, Tally},
    model::{Event, MAX_AGENTS, Population, Reversal, SpeciesId},
};

/// Running totals.
#[derive(Resource)]
pub(super) struct Ledger {
    pub next_id: u64,
    /// The young of this tick that have temporary ids.
    pub unnamed: u64,
    pub risen: u64,
    pub bitten: u64,
    /// In the order in which they were set.
    pub reversals: Vec<Reversal>,
}

/// Room for a step to work in. It carries nothing from one step to the next.
#[derive(Resource)]
pub(super) struct Scratch {
    pub planes: [Plane; 2],
    pub claims: Occupancy,
    pub tally: Option<Tally>,
}

impl Scratch {
    pub fn new(size: Size) -> Self {
        Self {
            planes: std::array::from_fn(|_| Plane::new(size)),
            claims: Occupancy::new(size),
            tally: None,
        }
    }
}

/// All that a rule about animals may need, as the ECS hands it out.
#[derive(SystemParam)]
pub(super) struct Ecosystem<'w, 's> {
    rules: Res<'w, Rules>,
    fauna: Fauna<'w, 's>,
    ground: ResMut<'w, Ground>,
    dice: ResMut<'w, Dice>,
    ledger: ResMut<'w, Ledger>,
    scratch: ResMut<'w, Scratch>,
}

impl Ecosystem<'_, '_> {
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn open(&mut self) -> Land<'_> {
        Land {
            rules: &self.rules,
            herds: self.fauna.herds(),
            ground: &mut self.ground,
            dice: &mut self.dice,
            ledger: &mut self.ledger,
            scratch: &mut self.scratch,
        }
    }
}

/// The same, as plain references and columns.
pub(super) struct Land<'a> {
    pub rules: &'a Rules,
    pub herds: Herds<'a>,
    pub ground: &'a mut Ground,
    pub dice: &'a mut Dice,
    pub ledger: &'a mut Ledger,
    pub scratch: &'a mut Scratch,
}

impl Land<'_> {
    pub fn count(&self, population: Population) -> usize {
        match population {
            Population::Grass => self.ground.grass_count(),
            Population::Species(id) => self.herds[id].len(),
            Population::Zombies => self.ground.zombie_count(),
        }
    }

    pub fn has_any(&self, population: Population) -> bool {
        match population {
            Population::Grass => self.ground.has_grass(),
            other => self.count(other) > 0,
        }
    }

    pub fn cells_of(&self, population: Population) -> &Plane {
        match population {
            Population::Grass => self.ground.grass(),
            Population::Species(id) => self.herds[id].occupancy().cells(),
            Population::Zombies => self.ground.zombies(),
        }
    }

    /// How many more agents the limit allows.
    pub fn room(&self) -> usize {
        MAX_AGENTS.saturating_sub(self.herds.total() + self.ground.zombie_count())
    }

    /// Whether so many newcomers fit. If not, they are counted all the same, and the run will stop
    /// after this tick without having taken the memory for them.
    pub fn admits(&mut self, species: SpeciesId, count: usize, cause: Event) -> bool {
        let fits = count <= self.room();
        if !fits {
            self.herds[species].turn_away(count, cause);
        }
        fits
    }
}
