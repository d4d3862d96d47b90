//! Which file a path means, however it is spelt.

use std::{
    io,
    path::{Path, PathBuf},
};

use same_file::Handle;

/// Equal for two names of one file. A pipe or a device may be shared, and so has none.
#[derive(PartialEq)]
pub(crate) enum FileId {
    Taken(Handle),
    Free(PathBuf),
}

impl FileId {
    pub fn of(path: &Path) -> Option<Self> {
        match path.metadata() {
            Ok(found) if found.is_file() => Handle::from_path(path).ok().map(Self::Taken),
            Ok(_) => None,
            Err(_) => destination(path).ok().map(in_one_case).map(Self::Free),
        }
    }

    /// The file that the shell has given to a standard stream.
    pub fn of_stream(stream: io::Result<Handle>) -> Option<Self> {
        let is_file = |stream: &Handle| stream.as_file().metadata().is_ok_and(|it| it.is_file());
        stream.ok().filter(is_file).map(Self::Taken)
    }
}

/// The usual file systems of Windows and macOS take no notice of letter case.
fn in_one_case(path: PathBuf) -> PathBuf {
    if cfg!(any(windows, target_os = "macos")) {
        path.to_string_lossy().to_lowercase().into()
    } else {
        path
    }
}

/// Standard output or error, if `path` is a name for one of them.
pub(crate) fn stream_named(path: &Path) -> Option<io::Result<Handle>> {
    match path.to_str()? {
        "/dev/stdout" | "/dev/fd/1" | "/proc/self/fd/1" => Some(Handle::stdout()),
        "/dev/stderr" | "/dev/fd/2" | "/proc/self/fd/2" => Some(Handle::stderr()),
        _ => None,
    }
}

/// Where a file that is written to `path` ends up. Links are followed, even to nothing.
pub(super) fn destination(path: &Path) -> io::Result<PathBuf> {
    const MAX_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(folder_of(link).join(link.read_link().ok()?));
    let links = std::iter::successors(Some(path.to_owned()), follow);
    let path = links.take(MAX_LINKS + 1).last().unwrap_or_default();
    // `file_name` overlooks a slash at the end.
    let spelling = path.as_os_str().as_encoded_bytes();
    let name = path.file_name().filter(|name| spelling.ends_with(name.as_encoded_bytes()));
    let folder = folder_of(&path);
    // Some drives of Windows have no canonical names.
    let folder = folder.canonicalize().or_else(|_| std::path::absolute(folder))?;
    Ok(folder.join(name.ok_or(io::ErrorKind::IsADirectory)?))
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
