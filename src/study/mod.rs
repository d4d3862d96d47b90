//! What is done with runs: rewinding, watching them settle, sweeps and the search for objects.

mod chronicle;
mod driver;
mod export;
mod follower;
mod history;
mod individuals;
mod readings;
mod recording;
mod run;
pub(crate) mod search;
mod series;
mod settling;
pub(crate) mod sweep;

pub(crate) use chronicle::Chronicle;
pub use driver::Until;
pub(crate) use driver::{Ending, Plan, drive};
pub(crate) use export::Export;
pub(crate) use follower::{Follower, Status};
pub(crate) use individuals::{Lives, Trace};
pub(crate) use recording::Recording;
pub use run::Run;
pub(crate) use series::{Point, Series};
pub(crate) use settling::{Settled, SettlingWatch};
