//! What most plots and pictures need.

pub(super) use std::ops::Range;

pub(super) use super::{
    Palette,
    page::{Area, Drawing, Drawn, Page},
    value_axis::ValueAxis,
};
pub(super) use crate::{
    error::Result,
    model::{Population, Settings, columns::Measure},
    run::{Run, View},
};
