//! Bytes to text. Every kind of file comes in through here.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use flate2::read::MultiGzDecoder;

use super::world::Bitmap;
use crate::error::{Error, Excerpt, Result, printable};

pub(crate) const MAX_FILE_BYTES: usize = 256 << 20;
/// For what pasture itself writes. It is more than the largest grid with the most agents can take.
const MAX_STORED_BYTES: u64 = 16 << 30;
const HEAD_BYTES: usize = 1 << 20;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
/// Characters of a long line that are shown on each side of the start of a fault.
const CONTEXT: usize = 32;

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
        let bytes =
            unpack(reader, length).map_err(|cause| Error::reading(Path::new(name), &cause))?;
        let bytes = bytes.ok_or_else(|| too_large().about(name))?;
        Ok(match Bitmap::format_of(&bytes) {
            Some(format) => Self::Image(Bitmap { name: name.to_owned(), format, bytes }),
            None => Self::Text(Source::new(name, decode(bytes).map_err(|it| it.about(name))?)),
        })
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
        error.about(format_args!("{}, line {line_number}", self.name)).showing(Excerpt {
            line_number,
            text,
            marked,
        })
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

fn decode(bytes: Vec<u8>) -> Result<String> {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(Error::new("this is a zip archive or a spreadsheet's workbook, not text")
            .help("unpack it, or save the sheet as CSV"));
    }
    if bytes.starts_with(b"{\\rtf") {
        return Err(Error::new("this is rich text (RTF)").help("save it as plain text"));
    }
    let text = match utf16_kind(&bytes) {
        Some(encoding) => decode_utf16(encoding, bytes),
        None if bytes.contains(&0) => Err(not_text()),
        None => String::from_utf8(bytes).or_else(|error| decode_legacy(error.as_bytes())),
    };
    text.map(tidy)
}

fn not_text() -> Error {
    Error::new("this is binary data, not text").help("save it as plain text in UTF-8 or UTF-16")
}

fn utf16_kind(bytes: &[u8]) -> Option<&'static Encoding> {
    match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, 1..=0x7f, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, 0, 1..=0x7f, ..] => Some(UTF_16BE),
        _ => None,
    }
}

fn decode_utf16(encoding: &'static Encoding, bytes: Vec<u8>) -> Result<String> {
    let text = encoding.decode_without_bom_handling(&bytes).0.into_owned();
    if text.contains('\0') { Err(not_text()) } else { Ok(text) }
}

/// Keeps what is valid UTF-8 and reads the other bytes as Windows-1252.
fn decode_legacy(bytes: &[u8]) -> Result<String> {
    let all_bytes: Vec<u8> = (0..=u8::MAX).collect();
    let symbols: Vec<char> =
        WINDOWS_1252.decode_without_bom_handling(&all_bytes).0.chars().collect();
    let symbol = |&byte: &u8| symbols[usize::from(byte)];
    let mut length = bytes.len();
    for byte in bytes.utf8_chunks().flat_map(|chunk| chunk.invalid()) {
        length += symbol(byte).len_utf8() - 1;
        if length > MAX_FILE_BYTES {
            return Err(too_large());
        }
    }
    let mut text = String::with_capacity(length);
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        text.extend(chunk.invalid().iter().map(symbol));
    }
    Ok(text)
}

/// Evens out what differs between systems and cannot be seen in an editor.
fn tidy(mut text: String) -> String {
    // DOS ended a file with Ctrl-Z.
    text.truncate(text.trim_end_matches('\x1a').len());
    for (odd, plain) in [('\u{feff}', ""), ('\u{200b}', ""), ('\u{a0}', " ")] {
        if text.contains(odd) {
            text = text.replace(odd, plain);
        }
    }
    if text.contains('\r') { with_plain_line_ends(text) } else { text }
}

/// In place, since the text may take a good part of the memory.
fn with_plain_line_ends(text: String) -> String {
    let (mut bytes, mut kept) = (text.into_bytes(), 0);
    for at in 0..bytes.len() {
        let (byte, is_dropped) = match bytes[at..] {
            // Python's `csv` module writes two returns on Windows unless it is told not to.
            [b'\r', b'\n', ..] | [b'\r', b'\r', b'\n', ..] => (b'\r', true),
            [b'\r', ..] => (b'\n', false),
            _ => (bytes[at], false),
        };
        bytes[kept] = byte;
        kept += usize::from(!is_dropped);
    }
    bytes.truncate(kept);
    String::from_utf8(bytes).expect("only ASCII was changed")
}
