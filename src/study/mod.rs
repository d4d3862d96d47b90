//! Many runs over combinations of settings: their plan, their outcomes and their tables.

mod aim;
mod comparison;
mod effect;
mod estimate;
mod extinction;
mod factor;
mod finding;
pub(crate) mod manifest;
mod origin;
mod outcome;
mod overview;
mod paths;
mod profile;
mod protocol;
mod range;
mod remarks;
mod response;
mod shard;
mod statistics;
mod summary;
mod sweep;
mod tables;
mod tabulation;
#[cfg(test)]
mod tests;
mod time_course;

pub(crate) use aim::Aim;
pub use comparison::{Band, Compared, Comparison, Score, Verdict};
pub(crate) use effect::Effect;
pub(crate) use estimate::Estimate;
pub(crate) use extinction::Risk;
use factor::Factor;
use origin::Origin;
pub(crate) use outcome::Outcome;
pub(crate) use overview::{Overview, Panel, Treatment};
pub(crate) use profile::{Profile, number_in};
pub(crate) use protocol::{Protocol, Study};
pub(crate) use response::Response;
pub(crate) use shard::Shard;
pub(crate) use statistics::Statistics;
pub(crate) use summary::Summary;
pub use sweep::Sweep;
pub(crate) use tables::Table;
pub(crate) use tabulation::tabulate;
pub(crate) use time_course::TimeCourse;
