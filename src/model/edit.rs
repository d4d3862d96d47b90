//! Changes to a running simulation.

use super::{Kind, Role, Setting, Settings};
use crate::{
    error::{Error, Result},
    grid::{Cell, Size},
};

/// A change made between two ticks. Clicks, loaded rules and changed settings are all edits.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edit {
    /// Adds an agent. A zombie replaces the grass, and does nothing where one stands already.
    Place(Kind, Cell),
    /// Plants grass, unless a zombie stands there.
    Plant(Cell),
    /// Removes the grass and every agent from a cell.
    Erase(Cell),
    /// Gives a setting a value, both written as for `--set`. See [`Edit::set`].
    Set(String, String),
}

impl Edit {
    /// Gives a setting a value, as in `Edit::set("grass.rule", "B36/S23")`.
    pub fn set(key: &str, value: impl ToString) -> Self {
        Self::Set(key.to_owned(), value.to_string())
    }

    /// Whether the edit can be made on a grid of this size.
    pub(crate) fn check(&self, size: Size) -> Result<()> {
        match self {
            Self::Place(_, cell) | Self::Plant(cell) | Self::Erase(cell) => size.check(*cell),
            Self::Set(key, _) if Setting::named(key)?.role == Role::Start => {
                Err(Error::new(format!("{key} shapes the start, and this run has begun"))
                    .help("set it on a new run"))
            }
            Self::Set(key, value) => Settings::default().set(key, value),
        }
    }
}

/// An edit in a run's history. It is made after `tick` has run.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Stamped {
    pub tick: u64,
    pub edit: Edit,
    /// Whether it is undone together with the edit before it, as the cells of one drag are.
    pub joined: bool,
    /// The later edits that it cut off, which undoing it brings back. They are not saved.
    pub displaced: Vec<Stamped>,
}
