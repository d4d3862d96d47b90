//! Keeping the process that tidies a folder apart from those that still work in it.

use std::{
    fs::{File, TryLockError},
    path::Path,
};

/// A lock on the folder itself, which leaves no file behind and ends with the process.
///
/// Windows has none, and a network mount may keep it to one machine. Shards do not depend on it.
pub(super) struct Lock(Option<File>);

impl Lock {
    pub fn shared(folder: &Path) -> Self {
        Self(File::open(folder).ok().filter(|folder| folder.lock_shared().is_ok()))
    }

    /// Waits until no other process has it. Another that waits likewise may go first.
    pub fn make_exclusive(&self, on_waiting: impl FnOnce()) {
        let Some(folder) = &self.0 else { return };
        drop(folder.unlock());
        if let Err(TryLockError::WouldBlock) = folder.try_lock() {
            on_waiting();
            drop(folder.lock());
        }
    }
}
