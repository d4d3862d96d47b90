//! What most readers of files need.

pub(super) use super::Source;
pub(super) use crate::{
    error::{Error, Hint, Result, Warning, clipped, phrase},
    grid::{Cell, Grid, LifeRule, Plane, Size},
    model::{Scenario, Settings},
};
