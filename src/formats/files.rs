//! Where the files that a start names come from.

use std::{
    collections::BTreeMap,
    io::{self, Read},
    path::{Path, PathBuf},
};

/// The files that a start may name, besides the bundled ones. A map from paths to bytes is one.
pub trait Files: Send + Sync {
    /// The length of a file in bytes, or 0 if that is not known before it is read. If this fails,
    /// there is no such file, and the path may be a bundled name.
    fn length(&self, path: &Path) -> io::Result<u64>;

    /// The contents of a file. The path `-` asks for standard input.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>>;
}

impl Files for BTreeMap<PathBuf, Vec<u8>> {
    fn length(&self, path: &Path) -> io::Result<u64> {
        Ok(self.get(path).ok_or(io::ErrorKind::NotFound)?.len() as u64)
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(self.get(path).ok_or(io::ErrorKind::NotFound)?.as_slice()))
    }
}
