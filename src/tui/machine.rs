//! What the session gets from this machine: the time, new seeds, and a folder for autosaves.

use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use super::kept_runs::{Shelf, revision};
use crate::{error::Result, host::fresh_seed, run::Run, session::FrontEnd};

/// It counts time from this instant.
pub(crate) struct Machine(pub Instant);

impl FrontEnd for Machine {
    fn now(&self) -> Duration {
        self.0.elapsed()
    }

    fn new_seed(&self) -> u64 {
        fresh_seed()
    }

    /// In the state folder or, failing that, among the temporary files.
    fn autosave(&self, run: &Run) -> Result<PathBuf> {
        let unique_name = format!("pasture-{}-last-run.json", fresh_seed());
        if let Some(Ok(file)) = Shelf::find().map(|shelf| shelf.keep(run, &unique_name)) {
            return Ok(file);
        }
        let spare = std::env::temp_dir().join(unique_name);
        run.save(&spare).map(|()| spare)
    }

    fn is_autosave(&self, file: &Path) -> bool {
        Shelf::find().is_some_and(|shelf| shelf.holds(file))
    }

    fn revision(&self, file: &Path) -> Option<u64> {
        revision(file)
    }
}

pub(crate) fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().ok() == Some(one))
}

/// A typed path, with `~` for the home folder.
pub(super) fn typed_path(text: &str) -> PathBuf {
    match (text.strip_prefix("~/"), dirs::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => text.into(),
    }
}
