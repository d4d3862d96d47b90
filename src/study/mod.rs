//! Many runs over combinations of settings: their plan, their outcomes and their tables.

mod comparison;
mod factor;
mod finding;
pub(crate) mod manifest;
mod origin;
mod outcome;
mod paths;
mod profile;
mod protocol;
mod range;
mod remarks;
mod shard;
mod statistics;
mod summary;
mod sweep;
mod tables;

pub use comparison::{Band, Compared, Comparison, Score, Verdict};
use factor::Factor;
use origin::Origin;
pub(crate) use outcome::Outcome;
pub(crate) use profile::{Profile, number_in};
pub(crate) use protocol::{Protocol, Study};
pub(crate) use shard::Shard;
pub(crate) use statistics::Statistics;
pub(crate) use summary::Summary;
pub use sweep::Sweep;
pub(crate) use tables::{Overview, Table, tabulate};
