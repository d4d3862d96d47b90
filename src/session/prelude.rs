//! The names that most files of this folder work with.

pub(super) use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

pub(super) use super::{LiveRun, Outcome, Session, Tip, Tool, shown};
pub(super) use crate::{
    error::{Error, Result, Warning},
    formats::{Opener, Overrides, Recipe},
    grid::Cell,
    model::{Edit, Population, Setting, Settings, SpeciesId},
    run::{Run, View},
};
