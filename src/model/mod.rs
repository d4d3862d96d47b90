//! Plain data: what a run starts from, what can be done to it, and what it has become.

mod agent;
mod counts;
mod edit;
mod scenario;
mod settings;
mod snapshot;
mod speed;
mod values;

pub use agent::{Agent, Kind};
pub(crate) use agent::{MAX_AGENTS, check_agent_limit};
pub(crate) use counts::Species;
pub use counts::{Counts, Events};
pub use edit::Edit;
pub(crate) use edit::Stamped;
pub use scenario::Scenario;
pub(crate) use settings::{Role, Setting, Settings};
pub(crate) use snapshot::{Animal, Record, Snapshot};
pub(crate) use speed::Speed;
pub(crate) use values::{Chance, Value, parse_number};
