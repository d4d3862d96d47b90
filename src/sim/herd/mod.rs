//! How animals are stored, and the ways in which systems reach them.
//!
//! Each species has one table, so a rule is a loop over columns. Systems read and change columns
//! through [`Herds`], and add and remove animals through [`Births`] and [`Deaths`].

mod birth_ticks;
mod census;
mod columns;
mod compaction;
pub(super) mod components;
mod deferred;
mod grouping;
mod occupancy;
mod pool;
mod query;
mod reading;
mod row_index;
mod selection;
mod store;
mod temporary_ids;

pub(super) use census::Census;
pub(super) use columns::{Picks, gather};
pub(super) use deferred::{Births, Deaths};
pub(super) use occupancy::{Occupancy, OccupancyCache};
pub(super) use query::Herds;
pub use reading::Herd;
pub(super) use reading::WholeAnimals;
pub(super) use selection::Selection;
pub(super) use store::{HerdStore, Newcomers};
pub(super) use temporary_ids::TemporaryIds;
