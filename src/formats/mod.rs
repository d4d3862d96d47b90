//! Text to plain data and back, with errors that point at the line; and the bundled files.

pub(crate) mod agents;
pub(crate) mod bundled;
pub(crate) mod csv;
mod decimals;
pub(crate) mod design;
mod fields;
mod headed;
pub(crate) mod link;
mod maps;
mod open;
mod overrides;
mod prelude;
pub(crate) mod raster;
mod recipe;
mod rows;
mod rules;
pub(crate) mod save;
pub(crate) mod scenario;
mod series;
mod source;
mod table;
#[cfg(test)]
mod tests;
pub(crate) mod world;
pub(crate) mod wrong_file_type;

pub(crate) use open::{Opener, StartFile};
pub(crate) use overrides::{Agents, Overrides};
pub(crate) use recipe::Recipe;
pub use source::Files;
pub(crate) use source::{Contents, Source, check_length};
pub(crate) use table::Value;
pub use table::{Column, Values};
