//! Text to plain data and back, with errors that point at the line; and the bundled library.

pub(crate) mod agents;
pub(crate) mod csv;
mod fields;
pub(crate) mod library;
mod open;
pub(crate) mod output;
mod recipe;
mod rules;
pub(crate) mod save;
mod scenario;
mod source;
#[cfg(test)]
mod tests;
pub(crate) mod world;

pub(crate) use open::{Opener, Start};
pub(crate) use recipe::{Layer, Recipe};
pub(crate) use rules::RuleSet;
pub(crate) use source::Source;
