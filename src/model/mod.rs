//! Plain data: what a run starts from, what can be done to it, and what it has become.

mod animal;
mod census;
pub(crate) mod classic;
pub(crate) mod columns;
mod edit;
mod memory;
mod names;
mod scenario;
mod settings;
mod snapshot;
mod speed;
mod values;

pub use animal::Animal;
pub(crate) use animal::{Animals, Individual, MAX_AGENTS, Parts, check_agent_limit};
pub(crate) use census::{Census, Event, EventTotals, Happening};
pub use classic::{Agent, Counts, Events, Kind};
pub(crate) use edit::Stamped;
pub use edit::{Edit, Update};
pub(crate) use memory::Memory;
pub(crate) use names::{Names, Population, SpeciesId};
pub use scenario::Scenario;
pub(crate) use scenario::closed_error;
pub(crate) use settings::{
    Action, Breeding, Intervention, Look, Outlook, Owner, Setting, Settings, Species, Trait, Zone,
};
pub(crate) use snapshot::{Record, Reversal, Snapshot};
pub(crate) use speed::Speed;
pub(crate) use values::{Amount, Chance, Colour, Form, Map, Scalar, decimal};
