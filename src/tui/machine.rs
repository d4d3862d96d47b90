//! What the session gets from this machine: the time, new seeds, and a folder for autosaves.

use std::{
    fs,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use crate::{
    error::{Error, Result},
    host::fresh_seed,
    run::Run,
    session::FrontEnd,
};

/// There are several, so that a small edit does not push out a large one.
const NAMES: [&str; 5] = ["last-run", "last-run-2", "last-run-3", "last-run-4", "last-run-5"];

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
        let (paths, unique_name) = (autosaves(), format!("pasture-{}-last-run.json", fresh_seed()));
        if !paths.is_empty() && push_front(run, &paths, &unique_name).is_ok() {
            return Ok(paths[0].clone());
        }
        let spare = std::env::temp_dir().join(unique_name);
        run.save(&spare).map(|()| spare)
    }

    fn is_autosave(&self, file: &Path) -> bool {
        autosaves().iter().any(|autosave| is_same_file(autosave, file))
    }
}

/// Their paths in the user's state folder, the latest first. Empty if there is no such folder.
pub(super) fn autosaves() -> Vec<PathBuf> {
    let Some(folder) = dirs::state_dir().or_else(dirs::data_local_dir) else { return Vec::new() };
    NAMES.iter().map(|name| folder.join("pasture").join(name).with_extension("json")).collect()
}

/// The older runs move down only once this one is on disk.
fn push_front(run: &Run, paths: &[PathBuf], unique_name: &str) -> Result<()> {
    let (latest, new) = (&paths[0], paths[0].with_file_name(unique_name));
    drop(latest.parent().map(fs::create_dir_all));
    run.save(&new)?;
    if fs::read(latest).is_ok_and(|old| fs::read(&new).ok() != Some(old)) {
        paths.windows(2).rev().for_each(|pair| drop(fs::rename(&pair[0], &pair[1])));
    }
    fs::rename(&new, latest).map_err(|cause| Error::writing(latest, &cause))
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
