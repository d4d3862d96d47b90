//! Plain data: what a run starts from, what can be done to it, and what it has become.

mod animal;
pub(crate) mod classic;
pub(crate) mod columns;
mod edit;
mod events;
mod memory;
mod names;
mod scenario;
mod settings;
mod snapshot;
mod speed;
mod values;

pub use animal::Animal;
pub(crate) use animal::{Animals, Individual, MAX_AGENTS, Parts, check_agent_limit};
pub(crate) use edit::Stamped;
pub use edit::{Edit, Update};
pub(crate) use events::{Event, EventTotals, LifeEvent};
pub(crate) use memory::Memory;
pub(crate) use names::{Names, Population, SpeciesId};
pub use scenario::Scenario;
pub(crate) use scenario::closed_error;
pub(crate) use settings::{
    Action, Breeding, Intervention, Look, Owner, PendingChanges, Setting, Settings, Species, Trait,
    Zone,
};
pub(crate) use snapshot::{Record, Reversal, SavedRun, Snapshot};
pub(crate) use speed::Speed;
pub(crate) use values::{Amount, Chance, Colour, Form, Map, Scalar, decimal};
