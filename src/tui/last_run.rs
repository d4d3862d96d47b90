//! Where runs with unsaved edits are put by.

use std::{fs, path::PathBuf};

use crate::{
    error::{Error, Result},
    host::fresh_seed,
    run::Run,
};

/// One sitting may put by several runs, and a small edit should not push out a large one.
const NAMES: [&str; 5] = ["last-run", "last-run-2", "last-run-3", "last-run-4", "last-run-5"];

/// In the user's state folder, the latest first. None if there is no such folder.
pub(super) fn paths() -> Vec<PathBuf> {
    let Some(folder) = dirs::state_dir().or_else(dirs::data_local_dir) else { return Vec::new() };
    NAMES.iter().map(|name| folder.join("pasture").join(name).with_extension("json")).collect()
}

/// Saves the run there or, failing that, among the temporary files.
pub(super) fn keep(run: &Run) -> Result<PathBuf> {
    let (paths, unique_name) = (paths(), format!("pasture-{}-last-run.json", fresh_seed()));
    if !paths.is_empty() && push_front(run, &paths, &unique_name).is_ok() {
        return Ok(paths[0].clone());
    }
    let spare = std::env::temp_dir().join(unique_name);
    run.save(&spare).map(|()| spare)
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
