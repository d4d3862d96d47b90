//! A hidden file that takes the place of another once it is complete.

use std::{
    fs::{File, Metadata},
    io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError, Weak},
};

use tempfile::{NamedTempFile, PersistError};

use super::file_id::{destination, folder_of};

/// How much of a name its draft repeats. The whole might leave no room for the rest.
const NAME_BYTES: usize = 64;
const RANDOM_LETTERS: usize = 6;

static UNFINISHED: Mutex<Vec<Weak<Path>>> = Mutex::new(Vec::new());

/// Dropping it removes it.
pub(super) struct Draft {
    file: NamedTempFile,
    destination: PathBuf,
    /// Keeps its entry among the unfinished alive.
    _listed: Arc<Path>,
}

impl Draft {
    /// `old` describes the file that is at `path` now.
    pub fn new(path: &Path, old: Option<&Metadata>) -> io::Result<Self> {
        let destination = destination(path)?;
        let name = destination.file_name().unwrap_or_default().to_string_lossy();
        let file = tempfile::Builder::new()
            .prefix(&format!(".{}.", &name[..name.floor_char_boundary(NAME_BYTES)]))
            .rand_bytes(RANDOM_LETTERS)
            .make_in(folder_of(&destination), |path| File::create_new(path))?;
        let listed = Arc::from(file.path());
        unfinished().retain(|path| path.strong_count() > 0);
        unfinished().push(Arc::downgrade(&listed));
        let draft = Self { file, destination, _listed: listed };
        old.map_or(Ok(()), |old| draft.take_after(old))?;
        Ok(draft)
    }

    pub fn file(&self) -> &File {
        self.file.as_file()
    }

    /// Copies the old file's owner and mode as far as allowed, and fails if it may not be replaced.
    #[cfg(unix)]
    fn take_after(&self, old: &Metadata) -> io::Result<()> {
        use std::os::unix::fs::{MetadataExt, fchown};
        const STICKY: u32 = 0o1000;

        let (user, folder) = (rustix::process::geteuid(), folder_of(&self.destination).metadata()?);
        let has_say = user.is_root() || [old.uid(), folder.uid()].contains(&user.as_raw());
        if folder.mode() & STICKY != 0 && !has_say {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        drop(fchown(self.file(), None, Some(old.gid())));
        drop(self.file().set_permissions(old.permissions()));
        drop(fchown(self.file(), Some(old.uid()), None));
        Ok(())
    }

    /// Fails if another program, such as a spreadsheet, keeps the old file to itself.
    #[cfg(not(unix))]
    fn take_after(&self, _: &Metadata) -> io::Result<()> {
        File::options().write(true).open(&self.destination).map(drop)
    }

    /// Puts it in place of whatever is there.
    pub fn replace(self) -> io::Result<()> {
        sync(self.file())?;
        self.file.persist(&self.destination).map_err(keep)?;
        sync_folder_of(&self.destination);
        Ok(())
    }

    /// Puts it in place, unless a file has come there first.
    pub fn add(self) -> io::Result<()> {
        sync(self.file())?;
        if let Err(refused) = self.file.persist_noclobber(&self.destination)
            && !self.destination.exists()
        {
            // This file system cannot look and rename in one step.
            refused.file.persist(&self.destination)?;
        }
        sync_folder_of(&self.destination);
        Ok(())
    }
}

/// A complete draft is worth keeping even if it cannot have its name.
fn keep(PersistError { error, file }: PersistError) -> io::Error {
    match file.into_temp_path().keep().ok().filter(|path| path.exists()) {
        Some(path) => {
            io::Error::new(error.kind(), format!("{error}; it is kept as {}", path.display()))
        }
        None => error,
    }
}

/// Waits until the contents are on disk, if the file system can tell.
pub(crate) fn sync(file: &File) -> io::Result<()> {
    file.sync_all().or_else(|cause| match cause.kind() {
        io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput => Ok(()),
        _ => Err(cause),
    })
}

/// Some network mounts refuse this, and the file is in place all the same.
fn sync_folder_of(path: &Path) {
    drop(File::open(folder_of(path)).and_then(|folder| folder.sync_all()));
}

/// If `name` is that of a draft, the name that it was to have.
pub(crate) fn draft_of(name: &str) -> Option<&str> {
    let (meant, letters) = name.strip_prefix('.')?.rsplit_once('.')?;
    (letters.len() == RANDOM_LETTERS).then_some(meant)
}

/// For a program that is about to end without dropping its drafts.
#[cfg(unix)]
pub(crate) fn discard_drafts() {
    unfinished().iter().filter_map(Weak::upgrade).for_each(|path| drop(std::fs::remove_file(path)));
}

fn unfinished() -> MutexGuard<'static, Vec<Weak<Path>>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}
