//! The machine's files and standard input, for reading.

use std::{
    fs::File,
    io::{self, ErrorKind, Read},
    path::Path,
};

use crate::formats::Files;

pub(crate) struct FileSystem;

impl Files for FileSystem {
    /// Pipes and devices count as files. So does a path that may not be looked at, so that opening
    /// it says why.
    fn length(&self, path: &Path) -> io::Result<u64> {
        match path.metadata() {
            Ok(found) if found.is_dir() => Err(ErrorKind::IsADirectory.into()),
            Err(cause) if cause.kind() == ErrorKind::PermissionDenied => Ok(0),
            found => Ok(found?.len()),
        }
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        match path == Path::new("-") {
            true => Ok(Box::new(io::stdin().lock())),
            false => Ok(Box::new(File::open(path)?)),
        }
    }
}
