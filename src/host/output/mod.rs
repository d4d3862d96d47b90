//! Writing a file so that it is either replaced whole or left as it was.

mod draft;
mod file_id;

use std::{
    fs::{File, FileType},
    io::{self, BufWriter, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use flate2::{Compression, write::GzEncoder};

#[cfg(unix)]
pub(crate) use draft::discard_drafts;
pub(crate) use draft::{draft_of, sync};
pub(crate) use file_id::{FileId, stream_named};

use crate::{
    error::{Error, Result},
    formats::csv::Csv,
};
use draft::Draft;

/// A file being written. Dropping it without [`Output::finish`] leaves the old one in place.
pub(crate) struct Output {
    path: PathBuf,
    writer: Writer,
    /// A pipe or device such as `/dev/stdout` has none: it must be written to, and never replaced.
    draft: Option<Draft>,
}

enum Writer {
    Plain(BufWriter<File>),
    Gzipped(Box<GzEncoder<BufWriter<File>>>),
}

impl Output {
    pub fn create(path: &Path) -> Result<Self> {
        let (file, draft) = open(path).map_err(|cause| Error::writing(path, &cause))?;
        Ok(Self { path: path.to_owned(), writer: Writer::Plain(BufWriter::new(file)), draft })
    }

    pub fn filled(
        path: &Path,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Self> {
        let mut output = Self::create(path)?;
        fill(&mut output).map(|()| output).map_err(|cause| Error::writing(path, &cause))
    }

    fn writer(&mut self) -> &mut dyn Write {
        match &mut self.writer {
            Writer::Plain(plain) => plain,
            Writer::Gzipped(gzipped) => gzipped,
        }
    }

    pub fn finish(self) -> Result<()> {
        self.finish_by(Draft::replace)
    }

    /// Leaves a file that is there already, even one that another process has only just made.
    pub fn finish_unless_taken(self) -> Result<()> {
        self.finish_by(Draft::add)
    }

    fn finish_by(self, put_in_place: fn(Draft) -> io::Result<()>) -> Result<()> {
        let buffered = match self.writer {
            Writer::Plain(plain) => Ok(plain),
            Writer::Gzipped(gzipped) => gzipped.finish(),
        };
        let closed = buffered.and_then(|mut buffered| buffered.flush());
        let finished = closed.and_then(|()| self.draft.map_or(Ok(()), put_in_place));
        finished.map_err(|cause| Error::writing(&self.path, &cause))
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

impl Csv<Output> {
    /// It is gzipped if its name ends in `.gz`.
    pub fn create(path: &Path) -> Result<Self> {
        let mut output = Output::create(path)?;
        if path.extension().is_some_and(|end| end.eq_ignore_ascii_case("gz"))
            && let Writer::Plain(plain) = output.writer
        {
            output.writer = Writer::Gzipped(Box::new(GzEncoder::new(plain, Compression::fast())));
        }
        Ok(Self::new(path, output))
    }

    pub fn finish(self) -> Result<()> {
        self.into_inner()?.finish()
    }
}

/// The file to write to, and the draft that it is, unless it is a stream.
fn open(path: &Path) -> io::Result<(File, Option<Draft>)> {
    // Opened anew, it would have a position of its own, and write over what is printed.
    if let Some(stream) = stream_named(path) {
        return Ok((stream?.as_file().try_clone()?, None));
    }
    match path.metadata() {
        Ok(found) if !found.is_file() || is_descriptor(path) => {
            Ok((File::options().append(true).open(path)?, None))
        }
        Ok(found) if found.permissions().readonly() => Err(io::ErrorKind::PermissionDenied.into()),
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(cause),
        found => {
            let draft = Draft::new(path, found.ok().as_ref())?;
            Ok((draft.file().try_clone()?, Some(draft)))
        }
    }
}

/// These lead to a plain file when the shell has redirected them to one.
fn is_descriptor(path: &Path) -> bool {
    ["/dev/fd", "/proc/self/fd"].iter().any(|name| path.starts_with(name))
}

/// Finds out whether so many bytes could be written to `path`, without touching what is there.
pub(crate) fn check(path: &Path, bytes: usize) -> Result<()> {
    // Opening and closing a pipe would end its reader's input.
    if path.metadata().is_ok_and(|found| is_pipe(found.file_type())) {
        return Ok(());
    }
    let Some(draft) = Output::create(path)?.draft else { return Ok(()) };
    let (mut file, last) = (draft.file(), SeekFrom::Start(bytes.saturating_sub(1) as u64));
    let tried = file.seek(last).and_then(|_| file.write_all(&[0]));
    tried.map_err(|cause| Error::writing(path, &cause))
}

fn is_pipe(kind: FileType) -> bool {
    cfg_select! {
        unix => std::os::unix::fs::FileTypeExt::is_fifo(&kind),
        _ => !kind.is_file() && !kind.is_dir(),
    }
}

pub(crate) fn write(
    path: &Path,
    contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    Output::filled(path, contents)?.finish()
}
