//! Bytes to text. Every kind of file comes in through here.

use std::{
    collections::BTreeMap,
    io::{self, Read},
    path::{Path, PathBuf},
};

use flate2::read::MultiGzDecoder;

use super::{prelude::*, raster};
use crate::error::{Category, Excerpt, Phrase, shell_quoted};

const MAX_FILE_BYTES: usize = 256 << 20;
/// For what pasture itself writes. It is more than the largest grid with the most agents can take.
const MAX_STORED_BYTES: u64 = 16 << 30;
const HEAD_BYTES: usize = 1 << 20;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// Characters that are dropped, since no editor shows them. DOS ended a file with Ctrl-Z.
const INVISIBLE: [&str; 4] = ["\0", "\x1a", "\u{feff}", "\u{200b}"];
/// Replaced in this order. Python's `csv` module writes two returns on Windows, unless told not to.
const RESPELT: [(&str, &str); 4] =
    [("\u{a0}", " "), ("\r\r\n", "\n"), ("\r\n", "\n"), ("\r", "\n")];

const VIA_GOLLY: &str = "open it in Golly and save it as RLE";

/// How a file begins, what it then is, and what to do.
const SIGNATURES: [(&str, &str, &str); 5] = [
    ("\u{fffd}NUMPY", "a numpy array", "write it with `numpy.savetxt`"),
    ("PK\x03\x04", "a zip archive or a workbook", "unpack it, or save the sheet as CSV"),
    ("{\\rtf", "rich text (RTF)", "save it as plain text"),
    ("[M2]", "a macrocell file (`[M2]`)", VIA_GOLLY),
    ("#MCell", "an MCell file", VIA_GOLLY),
];

/// The maps that GDAL must convert, and the ways in which each begins.
const OTHER_MAPS: [(&str, &[&str]); 7] = [
    ("a Surfer grid", &["DSAA", "DSBB", "DSRB"]),
    ("a GRASS grid", &["north:", "proj:"]),
    ("a PCRaster map", &["RUU CROSS"]),
    ("netCDF or HDF", &["CDF\x01", "CDF\x02", "\u{fffd}HDF"]),
    ("a GeoPackage or another database", &["SQLite format 3"]),
    ("an Erdas Imagine file", &["EHFA_HEADER_TAG"]),
    ("a virtual raster", &["<VRTDataset"]),
];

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

/// What a file holds. Only a world or a map may be an image.
#[derive(Debug)]
pub(crate) enum Contents {
    Text(Source),
    /// Its name and its bytes.
    Image(String, Vec<u8>),
}

impl Contents {
    pub fn open(files: &dyn Files, path: &Path) -> Result<Self> {
        let (name, length) = match path == Path::new("-") {
            true => (Path::new("standard input"), 0),
            false => (path, files.length(path).unwrap_or(0)),
        };
        let file = files.open(path).map_err(|cause| Error::reading(name, &cause))?;
        Self::read(&name.to_string_lossy(), file, length)
    }

    /// `length` lets a file that is too large be refused before it is read.
    fn read(name: &str, reader: impl Read, length: u64) -> Result<Self> {
        let bytes = unpack(reader, length).map_err(|cause| match cause.raw_os_error() {
            Some(_) => Error::reading(Path::new(name), &cause),
            None => Error::reading(Path::new(name), &cause).help("use another copy of it"),
        })?;
        let bytes = bytes.ok_or_else(|| too_large().about(name))?;
        if raster::is_image(&bytes) {
            return Ok(Self::Image(name.to_owned(), bytes));
        }
        let source = Source::new(name, decode(bytes));
        refuse_unsupported(&source).map(|()| Self::Text(source))
    }

    pub fn into_text(self) -> Result<Source> {
        match self {
            Self::Text(source) => Ok(source),
            Self::Image(name, _) => Err(Error::new("this is an image, not text")
                .about(name)
                .help(phrase!["an image can be a world: ", Hint::LoadAs(Category::World)])),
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

    pub fn open(files: &dyn Files, path: &Path) -> Result<Self> {
        Contents::open(files, path)?.into_text()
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
    pub fn error(&self, message: impl Into<Phrase>) -> Error {
        Error::new(message).about(&self.name)
    }

    /// An error or note about `part`, which must be a slice of the text.
    pub fn at(&self, part: &str, message: impl Into<Phrase>) -> Error {
        self.locate(part, Error::new(message))
    }

    /// An error that quotes `part`, and says what it should have been.
    pub fn expected(&self, part: &str, expected: &str) -> Error {
        self.at(part, format!("`{}` is not {expected}", clipped(part)))
    }

    pub fn unclosed_quote(&self, line: &str) -> Error {
        self.at(line, "a cell in quotes runs over more than one line")
            .help("remove the line break from it, or add the missing quote")
    }

    /// Fails if the `cells` of a line cannot be matched with a header that has `width`.
    pub fn check_row(&self, line: &str, cells: &[&str], width: usize, separator: u8) -> Result<()> {
        let has_more = cells.iter().skip(width).any(|cell| !cell.is_empty());
        if has_more || cells.len() < width && separator == b' ' {
            let message = format!("this row has {} cells, but the header has {width}", cells.len());
            let help = "give each a value or NA, and put quotes round one with the separator in it";
            return Err(self.at(line, message).help(help));
        }
        Ok(())
    }

    /// Adds to an error the file, the line and carets under `part`.
    pub fn locate(&self, part: &str, error: Error) -> Error {
        let start = self.offset(part);
        if !self.text.is_char_boundary(start) {
            return error.about(&self.name);
        }
        let mut excerpt = Excerpt::of(&self.text, start..start + part.len(), self.lines_above);
        excerpt.file = Some(self.name.clone());
        let Excerpt { line_number, is_garbled, .. } = excerpt;
        let remark = if is_garbled { " (binary data, or text not saved as UTF-8)" } else { "" };
        error.about(format_args!("{}, line {line_number}{remark}", self.name)).showing(excerpt)
    }

    /// The number of the line on which `part` begins.
    pub fn line_of(&self, part: &str) -> usize {
        self.lines_above + self.before(part).bytes().filter(|&byte| byte == b'\n').count() + 1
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

    /// The text before `part`.
    pub fn before(&self, part: &str) -> &str {
        &self.text[..self.offset(part)]
    }

    fn offset(&self, part: &str) -> usize {
        part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr())
    }
}

/// Turns away what is no kind of input.
fn refuse_unsupported(source: &Source) -> Result<()> {
    let text = source.head().trim();
    if let Some((kind, _)) = OTHER_MAPS.iter().find(|it| it.1.iter().any(|it| text.starts_with(it)))
    {
        let error = source.error(format!("this is {kind}, which is not read"));
        return Err(error.help(convert_with("gdal_translate", &source.name)));
    }
    let (kind, help) = match SIGNATURES.iter().find(|(start, ..)| text.starts_with(start)) {
        Some(&(_, kind, help)) => (kind, help),
        None if !is_apgcode(text) => return Ok(()),
        None => ("an apgcode", "give the pattern as RLE, which Catagolue shows"),
    };
    Err(source.error(format!("this is {kind}, which is not supported")).help(help))
}

/// Advice to make a GeoTIFF of a file, with one of GDAL's programs and its options.
pub(super) fn convert_with(program: &str, name: &str) -> String {
    format!("convert it with `{program} -co COMPRESS=DEFLATE {} converted.tif`", shell_quoted(name))
}

/// Such as `xs4_33`, which is a block.
fn is_apgcode(text: &str) -> bool {
    let Some((prefix, cells)) = text.split_once('_') else { return false };
    let number = ["xs", "xp", "xq"].iter().find_map(|class| prefix.strip_prefix(class));
    number.is_some_and(|number| number.parse::<u32>().is_ok()) && !cells.contains('\n')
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
    let mut magic = Vec::new();
    reader.by_ref().take(GZIP_MAGIC.len() as u64).read_to_end(&mut magic)?;
    let mut whole = magic.as_slice().chain(reader).take(MAX_STORED_BYTES + 1);
    if magic != GZIP_MAGIC {
        return read_within_limit(&mut whole, length);
    }
    read_within_limit(&mut MultiGzDecoder::new(whole), 0).map_err(|cause| match cause.kind() {
        io::ErrorKind::OutOfMemory => cause,
        _ => io::Error::other(format!("the gzip data is damaged ({cause})")),
    })
}

fn read_within_limit(reader: &mut dyn Read, length: u64) -> io::Result<Option<Vec<u8>>> {
    let mut bytes = Vec::new();
    reader.take(64).read_to_end(&mut bytes)?;
    let limit = if is_stored(&bytes) { MAX_STORED_BYTES } else { MAX_FILE_BYTES as u64 };
    if length > limit {
        return Ok(None);
    }
    bytes.try_reserve_exact(length as usize)?;
    reader.take(limit + 1 - bytes.len() as u64).read_to_end(&mut bytes)?;
    bytes.shrink_to_fit();
    Ok((bytes.len() as u64 <= limit).then_some(bytes))
}

/// Whether a file begins as our saved runs, manifests, reports, RLE, layers and agents do. Their
/// lengths cannot be known before a run, so they must open at any length.
fn is_stored(head: &[u8]) -> bool {
    let is_number = |field: &[u8]| !field.is_empty() && field.iter().all(u8::is_ascii_digit);
    let line = head.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let fields: Vec<&[u8]> = line.split(|&byte| byte == b',').collect();
    let is_agent = matches!(fields[..], [x, y, _] if is_number(x) && is_number(y));
    let compact: Vec<u8> = head.split(u8::is_ascii_whitespace).flatten().copied().collect();
    let starts: [&[u8]; 6] = [
        b"#CXRLE",
        b"ncols",
        b"II*",
        b"x,y,species,",
        br#"{"format":"pasture-"#,
        br#"<!DOCTYPEhtml><htmllang="en"><head><metacharset"#,
    ];
    is_agent || starts.iter().any(|start| compact.starts_with(start))
}

/// UTF-8, or the UTF-16 that a byte-order mark announces, less what no editor shows.
fn decode(bytes: Vec<u8>) -> String {
    let mut text = encoding_rs::UTF_8.decode(&bytes).0.into_owned();
    drop(bytes);
    // There they belong to a name and count in the checksum, unless they only indent a line.
    if !text.is_ascii() && super::save::is_ours(&text) {
        return text
            .lines()
            .flat_map(|line| [line.trim_start().trim_end_matches('\x1a'), "\n"])
            .collect();
    }
    for (odd, plain) in INVISIBLE.map(|odd| (odd, "")).into_iter().chain(RESPELT) {
        if text.contains(odd) {
            text = text.replace(odd, plain);
        }
    }
    text
}
