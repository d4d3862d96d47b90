//! What most commands need.

pub(super) use std::{
    io,
    path::{Path, PathBuf},
    process::ExitCode,
};

pub(super) use super::{
    console::{print, say, say_warnings},
    failures::Failures,
};
pub(super) use crate::{
    error::{Error, Result},
    formats::Recipe,
    host::threads,
    run::{Opened, Run},
};
