//! What the command line and other programs share: starts with options, sweeps, tables and pictures.

mod pictures;
mod planning;
mod setup;
mod sweep;
mod tables;

pub use pictures::LegendEntry;
pub use setup::{Input, Setup};
pub(crate) use setup::{Opened, fresh_start, resumed};
pub use sweep::Sweep;
pub(crate) use sweep::claim;
pub use tables::{Column, Values};
