//! The settings, and what follows from them on this grid.

use std::sync::Arc;

use crate::{
    grid::{Cell, Grid, Plane, Region},
    model::{Population, Settings, SpeciesId},
};

/// Only an edit or an intervention changes it. A clone shares its planes.
#[derive(Clone)]
pub(crate) struct Rules {
    pub grid: Grid,
    pub settings: Arc<Settings>,
    /// The cells of each zone.
    pub zones: Arc<[Arc<Plane>]>,
    /// The cells that are closed to grass, and then to each species.
    closed: Arc<[Option<Plane>]>,
}

impl Rules {
    pub fn new(grid: Grid, settings: Arc<Settings>) -> Self {
        let closed = settings.names.populations().map(|it| settings.closed_to(it, grid.size));
        let zones = settings.zones.iter().map(|zone| zone.cells(grid.size));
        Self { grid, zones: zones.collect(), closed: closed.collect(), settings }
    }

    pub fn closed_to(&self, population: impl Into<Population>) -> Option<&Plane> {
        match population.into() {
            Population::Grass => self.closed[0].as_ref(),
            Population::Species(id) => self.closed[1 + id.index()].as_ref(),
            Population::Zombies => None,
        }
    }

    #[inline]
    pub fn is_open(&self, cell: Cell, population: impl Into<Population>) -> bool {
        self.closed_to(population).is_none_or(|closed| !closed.get(cell))
    }

    /// Where a species may be scattered.
    pub fn open_region(&self, species: SpeciesId, within: Option<&Plane>) -> Region {
        Region::new(self.grid.size, within, self.closed_to(species))
    }
}
