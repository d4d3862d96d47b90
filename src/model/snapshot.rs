//! A simulation at one moment, and a run's whole record.

use std::sync::Arc;

use super::{Animals, EventTotals, GroundState, Notebook, Scenario, Settings, TimedEdit};
use crate::grid::{Grid, Plane};

/// All that a simulation needs to go on.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Snapshot {
    pub tick: u64,
    pub seed: u64,
    pub grid: Grid,
    pub settings: Arc<Settings>,
    pub terrain: Terrain,
    pub ground: GroundState<'static>,
    /// In the order of the species.
    pub herds: Vec<Animals>,
    /// For each species, those that were counted but not made, at the limit on animals.
    pub turned_away: Vec<u64>,
    pub next_id: u64,
    pub events: EventTotals,
    pub reversals: Vec<Reversal>,
    /// The last tick in which chance, an intervention or an edit had a say.
    pub calm_since: u64,
}

impl Snapshot {
    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        let ground: usize = self.ground.planes().map(|plane| size_of_val(plane.words())).sum();
        let numbers: usize = self.ground.numbers().map(size_of_val).sum();
        size_of::<Self>() + ground + numbers + self.herds.iter().map(Animals::bytes).sum::<usize>()
    }
}

/// What the start fixes for the whole run.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Terrain {
    pub off_land: Option<Arc<Plane>>,
    /// The cells of each zone that has a `where`, with its place.
    pub zones: Vec<(usize, Arc<Plane>)>,
}

/// A value that an intervention replaced, and the tick at which it comes back.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Reversal {
    pub tick: u64,
    pub key: String,
    pub value: String,
}

/// What a saved run holds.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Record {
    pub start: Scenario,
    /// In order. Some lie after the present if the run was rewound.
    pub edits: Vec<TimedEdit>,
    pub present: Snapshot,
    pub notebook: Arc<Notebook>,
    /// The oldest first.
    pub branches: Vec<BranchRecord>,
}

/// Another course that a run has taken from the same start.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct BranchRecord {
    /// How many first edits it has in common with the branch before it, or the first with the run.
    pub shared: usize,
    /// Those that come after them.
    pub edits: Vec<TimedEdit>,
    pub last_tick: u64,
}

/// What a saved run gives.
#[derive(Debug, Clone)]
pub(crate) enum SavedRun {
    Whole(Box<Record>),
    /// The file lacks part of the present, which must be made by running up to this tick again.
    Past {
        start: Box<Scenario>,
        edits: Vec<TimedEdit>,
        tick: u64,
    },
}

impl SavedRun {
    pub fn start(&self) -> &Scenario {
        match self {
            Self::Whole(record) => &record.start,
            Self::Past { start, .. } => start,
        }
    }
}
