//! The names that several files of this folder work with.

pub(super) use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

pub(super) use super::{LiveRun, Outcome, Session, Tip, Tool, shown};
pub(super) use crate::{
    error::{Error, Result, Warning},
    formats::{Opener, Overrides, Recipe},
    grid::{Cell, LifeRule, Plane},
    model::{
        Animal, Edit, EventTotals, Owner, Population, Setting, Settings, SpeciesId, Speed,
        columns::Measure,
    },
    run::{Replay, Run, View},
};
