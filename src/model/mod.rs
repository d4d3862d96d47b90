//! Plain data: what a run starts from, what can be done to it, and what it has become.

mod animal;
pub(crate) mod classic;
pub(crate) mod columns;
mod edit;
mod events;
mod field;
mod memory;
mod names;
mod notebook;
mod place;
mod raster;
mod scenario;
mod schema;
mod settings;
mod snapshot;
mod speed;
mod values;
mod vocabulary;

pub use animal::Animal;
pub(crate) use animal::{Animals, MAX_ANIMALS, check_animal_limit};
pub use edit::{Edit, TimedEdit, Update};
pub(crate) use events::LifeEvent;
pub use events::{Event, EventTotals};
pub(crate) use field::Number;
pub use field::{Field, Quantity};
pub(crate) use memory::Memory;
pub(crate) use names::{AnimalNames, Group, Names, no_grass};
pub use names::{Population, SpeciesId};
pub use notebook::Blank;
pub(crate) use notebook::{Lesson, Notebook, Trial, check_text};
pub(crate) use place::{CoordinateSystem, Place};
pub use raster::Numbers;
pub(crate) use raster::Raster;
pub use scenario::Scenario;
pub(crate) use scenario::closed_error;
pub(crate) use schema::{GroundState, animal_schema};
pub(crate) use settings::{
    Action, Attribute, Breeding, Global, Intervention, Layer, Look, Owner, PendingChanges, Setting,
    Species, Zone, check_settings, check_zones, looks, remarks, remarks_on, too_late,
};
pub use settings::{Settings, Trait};
pub(crate) use snapshot::{BranchRecord, Record, Reversal, SavedRun, Snapshot, Terrain};
pub(crate) use speed::Speed;
pub(crate) use values::{
    Amount, Bite, Chance, Colour, Food, Form, Interval, Jumps, Map, Maybe, Numeric, OrFormula,
    Scalar, Signed, Value, decimal,
};
pub(crate) use vocabulary::built_in_words;
