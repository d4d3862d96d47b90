//! Writing a file so that it is either replaced whole or left as it was.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;
use flate2::{Compression, write::GzEncoder};

use crate::error::{Error, Result};

/// A file being written. Dropping it without [`Output::finish`] leaves the old one in place.
pub(crate) struct Output {
    path: PathBuf,
    writer: Writer,
}

enum Writer {
    Plain(BufWriter<Target>),
    Gzipped(Box<GzEncoder<BufWriter<Target>>>),
}

enum Target {
    Replacement(AtomicWriteFile),
    /// A pipe or device such as `/dev/stdout`, which must be written to and never replaced.
    Stream(File),
}

impl Output {
    pub fn create(path: &Path) -> Result<Self> {
        let target = Target::open(path).map_err(|cause| Error::writing(path, &cause))?;
        Ok(Self { path: path.to_owned(), writer: Writer::Plain(BufWriter::new(target)) })
    }

    pub fn gzipped_if_named(self) -> Self {
        let is_named = self.path.extension().is_some_and(|end| end.eq_ignore_ascii_case("gz"));
        let writer = match self.writer {
            Writer::Plain(plain) if is_named => {
                Writer::Gzipped(Box::new(GzEncoder::new(plain, Compression::fast())))
            }
            unchanged => unchanged,
        };
        Self { writer, ..self }
    }

    fn writer(&mut self) -> &mut dyn Write {
        match &mut self.writer {
            Writer::Plain(plain) => plain,
            Writer::Gzipped(gzipped) => gzipped,
        }
    }

    pub fn finish(self) -> Result<()> {
        let buffered = match self.writer {
            Writer::Plain(plain) => Ok(plain),
            Writer::Gzipped(gzipped) => gzipped.finish(),
        };
        let finished =
            buffered.and_then(|it| it.into_inner().map_err(io::IntoInnerError::into_error));
        finished.and_then(Target::commit).map_err(|cause| Error::writing(&self.path, &cause))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}

impl Target {
    fn open(path: &Path) -> io::Result<Self> {
        match path.metadata() {
            Ok(found) if !found.is_file() || is_descriptor(path) => {
                File::options().append(true).open(path).map(Self::Stream)
            }
            Ok(found) if found.permissions().readonly() => {
                Err(io::ErrorKind::PermissionDenied.into())
            }
            // Follows a link, so that its target is replaced and not the link.
            Ok(_) => AtomicWriteFile::open(path.canonicalize()?).map(Self::Replacement),
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(cause),
            Err(_) => AtomicWriteFile::open(path).map(Self::Replacement),
        }
    }

    fn commit(self) -> io::Result<()> {
        match self {
            Self::Replacement(file) => file.commit(),
            Self::Stream(_) => Ok(()),
        }
    }
}

impl Write for Target {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Replacement(file) => file.write(bytes),
            Self::Stream(file) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// These lead to a plain file when the shell has redirected them to one.
fn is_descriptor(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"]
        .iter()
        .any(|name| path.starts_with(name))
}

/// Finds out whether `path` could be written, without touching what is there.
pub(crate) fn check(path: &Path) -> Result<()> {
    // Opening and closing a pipe would end its reader's input.
    let is_stream = path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir());
    if is_stream { Ok(()) } else { Output::create(path).map(drop) }
}

pub(crate) fn write(
    path: &Path,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let mut output = Output::create(path)?;
    contents(&mut output).map_err(|cause| Error::writing(path, &cause))?;
    output.finish()
}
