//! The start of a run.

use std::sync::Arc;

use super::{Kind, Settings, check_agent_limit};
use crate::{
    error::Result,
    grid::{Cell, Edges, Grid, Plane, Size},
};

/// All that decides a run, edits aside: the grid, what is on it, the settings and the seed.
///
/// Build one from nothing, or [`load`](Scenario::load) one and change it.
///
/// ```
/// use pasture::{Cell, Edges, Kind, Run, Scenario, Size};
///
/// let scenario = Scenario::new(Size::new(20, 10)?)
///     .with_edges(Edges::Wall)
///     .with_grass([Cell::new(4, 5), Cell::new(5, 5), Cell::new(6, 5)])?
///     .with_agent(Kind::Wolf, Cell::new(0, 0))?
///     .with_setting("wolves.max_lonely", "never")?
///     .with_seed(7);
/// let mut run = Run::new(scenario)?;
/// run.seek(100)?;
/// assert_eq!((run.counts().grass, run.counts().wolves), (3, 1));
/// # Ok::<(), pasture::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[must_use]
pub struct Scenario {
    pub(crate) name: String,
    pub(crate) grid: Grid,
    /// As large as the grid. Without it the grass is random.
    pub(crate) grass: Option<Arc<Plane>>,
    pub(crate) agents: Arc<Vec<(Cell, Kind)>>,
    pub(crate) settings: Settings,
    pub(crate) seed: u64,
}

impl Scenario {
    /// A torus with random grass, no agents, the default settings and the seed 0.
    pub fn new(size: Size) -> Self {
        Self {
            name: "soup".to_owned(),
            grid: Grid { size, edges: Edges::Wrap },
            grass: None,
            agents: Arc::default(),
            settings: Settings::default(),
            seed: 0,
        }
    }

    /// Sets what lies beyond the grid.
    pub fn with_edges(mut self, edges: Edges) -> Self {
        self.grid.edges = edges;
        self
    }

    /// Sets the seed, from which every random choice follows.
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Gives a setting a value, both written as for `--set`. Fails on an unknown key or a value
    /// out of range.
    pub fn with_setting(mut self, key: &str, value: impl ToString) -> Result<Self> {
        self.settings.set(key, &value.to_string())?;
        Ok(self)
    }

    /// Starts with grass on exactly these cells. Fails if one is off the grid.
    pub fn with_grass(mut self, cells: impl IntoIterator<Item = Cell>) -> Result<Self> {
        let mut grass = Plane::new(self.grid.size);
        for cell in cells {
            self.grid.size.check(cell)?;
            grass.set(cell, true);
        }
        self.grass = Some(Arc::new(grass));
        Ok(self)
    }

    /// Adds an agent. Fails if the cell is off the grid.
    pub fn with_agent(mut self, kind: Kind, cell: Cell) -> Result<Self> {
        self.grid.size.check(cell)?;
        Arc::make_mut(&mut self.agents).push((cell, kind));
        Ok(self)
    }

    /// The size of the grid.
    pub fn size(&self) -> Size {
        self.grid.size
    }

    /// What lies beyond the grid.
    pub fn edges(&self) -> Edges {
        self.grid.edges
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub(crate) fn check_limits(&self) -> Result<()> {
        self.check_room_for(0)
    }

    pub(crate) fn check_room_for(&self, more_agents: usize) -> Result<()> {
        let scattered = self.settings.sheep_count.0 + self.settings.wolf_count.0;
        check_agent_limit(self.agents.len() + scattered as usize + more_agents)
    }
}
