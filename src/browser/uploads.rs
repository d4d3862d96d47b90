//! The files that the person has picked or dropped.

use std::{
    collections::BTreeMap,
    io::{self, Cursor, Read},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use crate::formats::Files;

/// A browser tells only a file's name, so `maps/island.asc` finds `island.asc`.
#[derive(Default)]
pub(super) struct Uploads(Mutex<BTreeMap<String, Upload>>);

struct Upload {
    bytes: Arc<[u8]>,
    /// The path that the present action has read it by.
    read_as: Option<PathBuf>,
}

impl Uploads {
    fn all(&self) -> MutexGuard<'_, BTreeMap<String, Upload>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn add(&self, name: &str, bytes: Vec<u8>) {
        self.all().insert(name.to_owned(), Upload { bytes: bytes.into(), read_as: None });
    }

    pub fn has(&self, path: &Path) -> bool {
        self.length(path).is_ok()
    }

    pub fn begin_reading(&self) {
        self.all().values_mut().for_each(|file| file.read_as = None);
    }
}

fn name_in(path: &Path) -> &str {
    path.to_str().and_then(|it| it.rsplit(['/', '\\']).next()).unwrap_or_default()
}

impl Files for Uploads {
    fn length(&self, path: &Path) -> io::Result<u64> {
        let is_link = crate::formats::link::fragment(path).is_some();
        let length = self.all().get(name_in(path)).filter(|_| !is_link).map(|it| it.bytes.len());
        Ok(length.ok_or(io::ErrorKind::NotFound)? as u64)
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        let mut all = self.all();
        let file = all.get_mut(name_in(path)).ok_or(io::ErrorKind::NotFound)?;
        let first = file.read_as.get_or_insert_with(|| path.to_owned());
        if first != path {
            let cause = format!("a page cannot tell it from {}, so rename one", first.display());
            return Err(io::Error::other(cause));
        }
        Ok(Box::new(Cursor::new(Arc::clone(&file.bytes))))
    }
}
