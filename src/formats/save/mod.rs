//! Saved runs: versioned JSON that holds the start, the edits and the present state.

mod packing;
pub(crate) mod v1;
pub(crate) mod v2;
mod validation;

use std::io::{self, Write};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::Source;
use crate::{
    error::{Cause, Error, Result},
    model::Record,
};

const FORMAT: &str = "pasture-run";
const VERSION: u64 = 2;
/// What comes before a saved run in a report.
const IN_PAGE: &str = "<pre id=\"pasture-run\" hidden>";

/// What every version of every stored format begins with.
#[derive(Deserialize)]
pub(crate) struct Label {
    pub format: String,
    pub version: u64,
}

#[derive(Serialize, Deserialize)]
struct SaveFile<Start, Edit, Present> {
    format: String,
    version: u64,
    /// Lets a changed digit be noticed without running everything again.
    checksum: u32,
    start: Start,
    edits: Vec<Edit>,
    present: Present,
}

/// CRC-32 of a value as compact JSON, so that reformatting a file does no harm.
pub(crate) fn checksum(value: &impl Serialize) -> u32 {
    let mut sum = flate2::CrcWriter::new(io::sink());
    serde_json::to_writer(io::BufWriter::new(&mut sum), value).expect("a sink takes any write");
    sum.crc().sum()
}

pub(super) fn resembles(source: &Source) -> bool {
    let inside = source.head().trim_start().strip_prefix('{').map(str::trim_start);
    is_page(source) || inside.is_some_and(|inside| !inside.starts_with(['{', '0', '1']))
}

fn is_page(source: &Source) -> bool {
    source.head().starts_with("<!DOCTYPE html>")
}

pub(crate) fn read(source: &Source) -> Result<Record> {
    if is_page(source) {
        let json = source.text.split_once(IN_PAGE).and_then(|(_, rest)| rest.split('<').next());
        let json = json.ok_or_else(|| {
            let error = source.error("this page holds no saved run");
            error.help("a report ends with the command that repeats its run")
        })?;
        return read(&Source::new(&source.name, json));
    }
    let label: Label =
        serde_json::from_str(&source.text).map_err(|cause| match cause.is_data() {
            true => foreign(source),
            false => damaged(source, cause),
        })?;
    match (label.format.as_str(), label.version) {
        (FORMAT, 1) => read_version(source, v1::unpack),
        (FORMAT, VERSION) => read_version(source, v2::unpack),
        (FORMAT, newer @ 1..) => {
            let versions = format!("format version {newer}, where this one reads up to {VERSION}");
            Err(source
                .error(format!("saved by a newer pasture: {versions}"))
                .help("update pasture"))
        }
        _ => Err(foreign(source)),
    }
}

fn read_version<S, E, P>(
    source: &Source,
    unpack: fn(S, Vec<E>, P) -> Result<Record>,
) -> Result<Record>
where
    SaveFile<S, E, P>: DeserializeOwned,
    (S, Vec<E>, P): Serialize,
{
    let file: SaveFile<S, E, P> =
        serde_json::from_str(&source.text).map_err(|cause| damaged(source, cause))?;
    let parts = (file.start, file.edits, file.present);
    let is_intact = file.checksum == checksum(&parts);
    let record = unpack(parts.0, parts.1, parts.2).map_err(|error| match error.cause() {
        Cause::Memory => error.about(&source.name),
        _ => damaged(source, error.headline()),
    })?;
    if is_intact { Ok(record) } else { Err(damaged(source, "it does not match its checksum")) }
}

fn damaged(source: &Source, cause: impl std::fmt::Display) -> Error {
    source
        .error(format!("this saved run is damaged: {cause}"))
        .help("open another copy of it; a saved run cannot be edited by hand")
}

fn foreign(source: &Source) -> Error {
    source
        .error("this JSON is not a saved run: its `format` or `version` is missing or wrong")
        .help("open a file that `--save FILE.json` or the Save button wrote; a sweep's manifest.json goes to `pasture sweep`; a matrix goes in a file by itself, with one row a line")
}

pub(crate) fn write(out: &mut dyn Write, record: &Record) -> io::Result<()> {
    let parts = v2::pack(record);
    let (format, checksum) = (FORMAT.to_owned(), checksum(&parts));
    let (start, edits, present) = parts;
    serde_json::to_writer(
        &mut *out,
        &SaveFile { format, version: VERSION, checksum, start, edits, present },
    )?;
    writeln!(out)
}

/// As an element of an HTML page, with JSON's escapes for what HTML would obey.
pub(crate) fn write_in_page(out: &mut dyn Write, record: &Record) -> io::Result<()> {
    let mut json = Vec::new();
    write(&mut json, record)?;
    let json = String::from_utf8_lossy(&json).replace('<', "\\u003c").replace('&', "\\u0026");
    writeln!(out, "{IN_PAGE}{json}</pre>")
}
