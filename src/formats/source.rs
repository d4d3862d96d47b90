//! Bytes to text. Every kind of file comes in through here.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use flate2::read::MultiGzDecoder;

use super::{unsupported, world::Bitmap};
use crate::error::{Error, Excerpt, Result, printable};

pub(crate) const MAX_FILE_BYTES: usize = 256 << 20;
/// For what pasture itself writes. It is more than the largest grid with the most agents can take.
const MAX_STORED_BYTES: u64 = 16 << 30;
const HEAD_BYTES: usize = 1 << 20;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
/// Characters of a long line that are shown on each side of the start of a fault.
const CONTEXT: usize = 32;

/// Replaced in this order. DOS ended a file with Ctrl-Z, and Python's `csv` module writes two
/// returns on Windows unless it is told not to.
const INVISIBLE: [(&str, &str); 8] = [
    ("\0", ""),
    ("\x1a", ""),
    ("\u{feff}", ""),
    ("\u{200b}", ""),
    ("\u{a0}", " "),
    ("\r\r\n", "\n"),
    ("\r\n", "\n"),
    ("\r", "\n"),
];

/// What a file holds. Only a world may be an image.
pub(crate) enum Contents {
    Text(Source),
    Image(Bitmap),
}

impl Contents {
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::open(path).map_err(|cause| Error::reading(path, &cause))?;
        let length = file.metadata().map_or(0, |file| file.len());
        Self::read(&path.display().to_string(), file, length)
    }

    pub fn stdin() -> Result<Self> {
        Self::read("standard input", io::stdin().lock(), 0)
    }

    /// `length` lets a file that is too large be refused before it is read.
    fn read(name: &str, reader: impl Read, length: u64) -> Result<Self> {
        let bytes = unpack(reader, length).map_err(|cause| match cause.raw_os_error() {
            Some(_) => Error::reading(Path::new(name), &cause),
            None => Error::reading(Path::new(name), &cause).help("use another copy of it"),
        })?;
        let bytes = bytes.ok_or_else(|| too_large().about(name))?;
        if let Some(format) = Bitmap::format_of(&bytes) {
            return Ok(Self::Image(Bitmap { name: name.to_owned(), format, bytes }));
        }
        let source = Source::new(name, decode(bytes));
        unsupported::refuse(&source).map(|()| Self::Text(source))
    }

    pub fn is_blank(&self) -> bool {
        matches!(self, Self::Text(source) if source.is_blank())
    }

    pub fn into_text(self) -> Result<Source> {
        match self {
            Self::Text(source) => Ok(source),
            Self::Image(image) => Err(Error::new("this is an image, not text")
                .about(image.name)
                .help("an image can be a world: give it to --world, or Load World")),
        }
    }
}

/// A file's text, with `\n` for every line end, and the name to call it by.
#[derive(Debug)]
pub(crate) struct Source {
    pub name: String,
    pub text: String,
    /// The lines above it, if it is part of another file.
    pub lines_above: usize,
}

impl Source {
    pub fn new(name: &str, text: impl Into<String>) -> Self {
        Self { name: name.to_owned(), text: text.into(), lines_above: 0 }
    }

    pub fn open(path: &Path) -> Result<Self> {
        Contents::open(path)?.into_text()
    }

    pub fn stdin() -> Result<Self> {
        Contents::stdin()?.into_text()
    }

    pub fn read(name: &str, reader: impl Read) -> Result<Self> {
        Contents::read(name, reader, 0)?.into_text()
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim_ascii_start().is_empty()
    }

    /// As much as is needed to tell what kind of file it is, however large it is.
    pub fn head(&self) -> &str {
        let head = &self.text[..self.text.floor_char_boundary(HEAD_BYTES)];
        let is_cut = head.len() < self.text.len();
        head.rsplit_once('\n').filter(|_| is_cut).map_or(head, |(whole_lines, _)| whole_lines)
    }

    /// An error about the file as a whole.
    pub fn error(&self, message: impl Into<String>) -> Error {
        Error::new(message).about(&self.name)
    }

    /// An error or note about `part`, which must be a slice of the text.
    pub fn at(&self, part: &str, message: impl Into<String>) -> Error {
        self.locate(part, Error::new(message))
    }

    /// Adds to an error the file, the line and carets under `part`.
    pub fn locate(&self, part: &str, error: Error) -> Error {
        let start = self.offset(part);
        let Some((before, rest)) = self.text.split_at_checked(start) else {
            return error.about(&self.name);
        };
        let line_number = self.line_of(part);
        let mut lead: Vec<char> =
            before.chars().rev().take_while(|&c| c != '\n').take(CONTEXT + 1).collect();
        if lead.len() > CONTEXT {
            lead.splice(CONTEXT.., ['.'; 3]);
        }
        let lead = printable(&lead.into_iter().rev().collect::<String>());
        let shown: String = rest.chars().take_while(|&c| c != '\n').take(CONTEXT).collect();
        let is_cut = !matches!(rest.as_bytes().get(shown.len()), None | Some(b'\n'));
        let marked =
            lead.len()..lead.len() + printable(&shown[..part.len().min(shown.len())]).len();
        let text = format!("{lead}{}{}", printable(&shown), if is_cut { "..." } else { "" });
        let is_garbled = text.contains(char::REPLACEMENT_CHARACTER)
            || shown.contains(|c: char| c.is_control() && !matches!(c, '\t' | '\x1b'));
        let remark = if is_garbled { " (binary data, or text not saved as UTF-8)" } else { "" };
        let excerpt = Excerpt { line_number, text, marked };
        error.about(format_args!("{}, line {line_number}{remark}", self.name)).showing(excerpt)
    }

    /// The number of the line on which `part` begins.
    pub fn line_of(&self, part: &str) -> usize {
        let before = self.text.as_bytes().get(..self.offset(part)).unwrap_or_default();
        self.lines_above + before.iter().filter(|&&byte| byte == b'\n').count() + 1
    }

    /// The text from the start of `part` on.
    pub fn from(&self, part: &str) -> &str {
        &self.text[self.offset(part)..]
    }

    /// The text after the line that `part` ends in.
    pub fn after_line(&self, part: &str) -> &str {
        let rest = &self.from(part)[part.len()..];
        &rest[rest.find('\n').map_or(rest.len(), |end| end + 1)..]
    }

    /// The text from the start of `first` to the end of `last`.
    pub fn between(&self, first: &str, last: &str) -> &str {
        &self.text[self.offset(first)..self.offset(last) + last.len()]
    }

    fn offset(&self, part: &str) -> usize {
        part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr())
    }
}

/// Refuses to write what would be too long to read.
pub(crate) fn check_length(bytes: usize) -> Result<()> {
    if bytes > MAX_FILE_BYTES { Err(too_large()) } else { Ok(()) }
}

fn too_large() -> Error {
    Error::new("the contents are over the limit of 256 MiB for a file")
        .help("use a smaller world, or fewer agents")
}

/// Reads, and expands gzip. `None` past the limit, of which no more than one byte is read.
fn unpack(mut reader: impl Read, length: u64) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    reader.by_ref().take(64).read_to_end(&mut bytes)?;
    let limit = if is_stored(&bytes) { MAX_STORED_BYTES } else { MAX_FILE_BYTES as u64 };
    if length > limit {
        return Ok(None);
    }
    if bytes.starts_with(&GZIP_MAGIC) {
        let packed = io::Cursor::new(std::mem::take(&mut bytes)).chain(reader.take(limit));
        let expanded = MultiGzDecoder::new(packed).take(limit + 1).read_to_end(&mut bytes);
        expanded
            .map_err(|cause| io::Error::other(format!("the gzip data is damaged ({cause})")))?;
    } else {
        bytes.try_reserve_exact(length as usize)?;
        reader.take(limit + 1 - bytes.len() as u64).read_to_end(&mut bytes)?;
    }
    bytes.shrink_to_fit();
    Ok((bytes.len() as u64 <= limit).then_some(bytes))
}

/// Whether a file begins as our saved runs, manifests, RLE and agents do. Their lengths cannot be
/// known before a run, so they must open at any length.
fn is_stored(head: &[u8]) -> bool {
    let is_number = |field: &[u8]| !field.is_empty() && field.iter().all(u8::is_ascii_digit);
    let line = head.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let fields: Vec<&[u8]> = line.split(|&byte| byte == b',').collect();
    let is_agent = matches!(fields[..], [x, y, _] if is_number(x) && is_number(y));
    let compact: Vec<u8> =
        head.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect();
    is_agent || head.starts_with(b"#CXRLE") || compact.starts_with(br#"{"format":"pasture-"#)
}

/// UTF-8, or the UTF-16 that a byte-order mark announces, less what no editor shows.
fn decode(bytes: Vec<u8>) -> String {
    let mut text = encoding_rs::UTF_8.decode(&bytes).0.into_owned();
    drop(bytes);
    for (odd, plain) in INVISIBLE {
        if text.contains(odd) {
            text = text.replace(odd, plain);
        }
    }
    text
}
