//! Where a run with unsaved edits is put by.

use std::path::PathBuf;

use crate::{error::Result, sim::fresh_seed, study::Run};

/// In the user's state folder.
pub(super) fn path() -> Option<PathBuf> {
    Some(dirs::state_dir().or_else(dirs::data_local_dir)?.join("pasture").join("last-run.json"))
}

/// Saves the run there or, failing that, among the temporary files.
pub(super) fn keep(run: &Run) -> Result<PathBuf> {
    let save = |path: PathBuf| {
        drop(path.parent().map(std::fs::create_dir_all));
        run.save(&path).map(|()| path)
    };
    match path().map(save) {
        Some(Ok(path)) => Ok(path),
        _ => save(std::env::temp_dir().join(format!("pasture-{}-last-run.json", fresh_seed()))),
    }
}
