//! The settings, and what follows from them on this grid.

use std::sync::{Arc, OnceLock};

use crate::{
    error::Result,
    grid::{Cell, Directions, Grid, Plane, Region},
    model::{Numbers, Population, Settings, SpeciesId, Terrain, closed_error},
};

/// Only an edit or an intervention changes it. A clone shares its planes.
#[derive(Clone)]
pub(crate) struct Rules {
    pub grid: Grid,
    pub settings: Arc<Settings>,
    pub terrain: Terrain,
    pub keeps_directions: bool,
    pub rivals: Vec<Vec<SpeciesId>>,
    /// The cells of each zone.
    pub zones: Arc<[Arc<Plane>]>,
    /// The cells that are closed to grass, and then to each species.
    closed: Arc<[Option<Plane>]>,
    /// Whether any open cell has two that are closed to each species round one of its corners.
    has_gaps: Arc<[OnceLock<bool>]>,
}

impl Rules {
    pub fn new(grid: Grid, settings: Arc<Settings>, terrain: Terrain) -> Self {
        let mut zones: Vec<_> = settings.zones.iter().map(|zone| zone.cells(grid.size)).collect();
        terrain.zones.iter().for_each(|(place, cells)| zones[*place] = Arc::clone(cells));
        let species = settings.names.species_ids().map(Population::Species);
        let closed = [Population::Grass].into_iter().chain(species).map(|population| {
            settings.closed_to(population, zones.iter().cloned(), terrain.off_land.as_deref())
        });
        let (closed, keeps_directions) = (closed.collect(), settings.keeps_directions());
        let (rivals, has_gaps) =
            (settings.rivals(), settings.species.iter().map(|_| OnceLock::new()).collect());
        Self {
            grid,
            zones: zones.into(),
            closed,
            has_gaps,
            rivals,
            keeps_directions,
            settings,
            terrain,
        }
    }

    pub fn off_land(&self) -> Option<&Plane> {
        self.terrain.off_land.as_deref()
    }

    /// A layer of these numbers, with none off the land.
    pub fn on_land(&self, mut numbers: Vec<f64>) -> Numbers {
        self.off_land().into_iter().for_each(|cells| cells.overwrite(&mut numbers, f64::NAN));
        numbers.into()
    }

    pub fn closed_to(&self, population: impl Into<Population>) -> Option<&Plane> {
        match population.into() {
            Population::Grass => self.closed[0].as_ref(),
            Population::Species(id) => self.closed[1 + id.index()].as_ref(),
            Population::Zombies => self.off_land(),
        }
    }

    #[inline]
    pub fn is_open(&self, cell: Cell, population: impl Into<Population>) -> bool {
        self.closed_to(population).is_none_or(|closed| !closed.get(cell))
    }

    /// The cells that are closed to a species, if it could squeeze diagonally between any two and may not.
    pub fn fence(&self, species: SpeciesId) -> Option<&Plane> {
        let closed = self.closed_to(species).filter(|_| !self.settings.top.cuts_corners)?;
        let grid = self.grid;
        let is_squeezed_into = |cell| {
            !closed.get(cell) && grid.towards(closed, cell).corners_between() != Directions::NONE
        };
        let has_gaps =
            || closed.cells().flat_map(|cell| grid.neighbours(cell)).any(is_squeezed_into);
        self.has_gaps[species.index()].get_or_init(has_gaps).then_some(closed)
    }

    /// The diagonals from a cell along which none of a species is born.
    pub fn squeezes(&self, species: SpeciesId, cell: Cell) -> Directions {
        self.fence(species)
            .map_or(Directions::NONE, |it| self.grid.towards(it, cell).corners_between())
    }

    /// Fails if the cell is off the grid, or closed.
    pub fn check_open(&self, population: Population, cell: Cell) -> Result<()> {
        self.grid.size.check(cell)?;
        match self.is_open(cell, population) {
            true => Ok(()),
            false => Err(closed_error(cell, self.settings.names.of(population), self.off_land())),
        }
    }

    /// Where a species may be scattered.
    pub fn open_region(&self, species: SpeciesId, within: Option<&Plane>) -> Region {
        Region::new(self.grid.size, within, self.closed_to(species))
    }
}
