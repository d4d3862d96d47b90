//! The names that most files of this folder work with.

pub(super) use serde::{Deserialize, Serialize};
pub(super) use tsify::Tsify;

pub(super) use super::looks::Ink;
pub(super) use crate::{
    error::{Error, Result, printable},
    grid::Cell,
    model::{Population, Settings},
    run::{Run, View},
    session::{Command, Session, Tool, Wanted},
};
