//! Saved runs: versioned JSON that holds the start, the edits and the present state.

mod branches;
mod edits;
pub(crate) mod former_rules;
mod packing;
pub(crate) mod v1;
pub(crate) mod v3;
mod validation;

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::{
    error::Cause,
    formats::prelude::*,
    model::{EventTotals, Record, SavedRun, columns::EventColumn},
};

pub(super) use validation::check_edits;

pub(crate) const FORMAT: &str = "pasture-run";
const VERSION: u64 = 3;
const PAGE: &str = "<!DOCTYPE html>";

/// What every version of every stored format begins with.
#[derive(Deserialize)]
pub(crate) struct Label {
    pub format: String,
    pub version: u64,
}

#[derive(Serialize, Deserialize)]
struct SaveFile<StoredScenario, Present> {
    format: String,
    version: u64,
    /// Lets a changed digit be noticed without running everything again.
    checksum: u32,
    start: StoredScenario,
    edits: Vec<edits::StoredEdit>,
    present: Present,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    notes: Option<v3::Notes>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    branches: Vec<branches::StoredBranch>,
}

impl<S: Serialize, P: Serialize> SaveFile<S, P> {
    fn true_checksum(&self) -> u32 {
        let Self { start, edits, present, branches, .. } = self;
        match branches.is_empty() {
            true => checksum(&(start, edits, present)),
            false => checksum(&(start, edits, present, branches)),
        }
    }
}

/// From totals by the names of the columns of `--events`. One that is left out is 0.
fn totals(named: &BTreeMap<String, u64>, settings: &Settings) -> EventTotals {
    let mut events = EventTotals::none(settings.species.len());
    for column in EventColumn::all(settings) {
        *events.get_mut(column) = named.get(&column.name(settings)).copied().unwrap_or(0);
    }
    events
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
    source.head().starts_with(PAGE)
}

/// Whether it is a saved run, a manifest, or a report that holds one.
pub(super) fn is_ours(text: &str) -> bool {
    let may_be = text.trim_start().starts_with('{') || text.starts_with(PAGE);
    may_be && (text.contains("\"pasture-run\"") || text.contains("\"pasture-sweep\""))
}

pub(crate) fn read(source: &Source) -> Result<SavedRun> {
    if is_page(source) {
        let saved = from_page(FORMAT, source).ok_or_else(|| {
            let error = source.error("this page holds no saved run");
            error.help("a report ends with the command that repeats it")
        })?;
        return read(&saved);
    }
    let unread = |cause: serde_json::Error| match cause.is_data() {
        true => foreign(source),
        false => damaged(source, cause),
    };
    let label: Label = serde_json::from_str(&source.text).map_err(unread)?;
    match (label.format.as_str(), label.version) {
        (FORMAT, 1) => read_version(source, v1::unpack),
        (FORMAT, version @ 2..=VERSION) => {
            read_version(source, |start, edits, present| v3::unpack(start, edits, present, version))
        }
        (FORMAT, newer @ 1..) => {
            let versions = format!("format version {newer}, where this one reads up to {VERSION}");
            let error = source.error(format!("saved by a newer pasture: {versions}"));
            Err(error.help("update pasture"))
        }
        _ => Err(foreign(source)),
    }
}

fn read_version<S: Serialize + DeserializeOwned, P: Serialize + DeserializeOwned>(
    source: &Source,
    unpack: impl FnOnce(S, Vec<edits::StoredEdit>, P) -> Result<SavedRun>,
) -> Result<SavedRun> {
    let file: SaveFile<S, P> =
        serde_json::from_str(&source.text).map_err(|cause| damaged(source, cause))?;
    let is_intact = file.checksum == file.true_checksum();
    let mut record = unpack(file.start, file.edits, file.present)
        .and_then(|saved| branches::unpack(file.branches, saved))
        .map_err(|error| match error.cause() {
            Cause::Memory => error.about(&source.name),
            _ => damaged(source, error.headline()),
        })?;
    if let (Some(notes), SavedRun::Whole(record)) = (file.notes, &mut record) {
        notes.add_to(record).map_err(|error| damaged(source, error.headline()))?;
    }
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
        .help(phrase!["open a file that ", Hint::Save, " wrote"])
        .more_help(phrase!["a sweep's manifest.json goes to ", Hint::Sweep])
        .more_help("a matrix goes in a file by itself, with one row a line")
}

pub(crate) fn write(out: &mut dyn Write, record: &Record) -> io::Result<()> {
    let (start, edits, present) = v3::pack(record);
    let notes = v3::Notes::of(record);
    let (format, branches) = (FORMAT.to_owned(), branches::pack(record));
    let mut file =
        SaveFile { format, version: VERSION, checksum: 0, start, edits, present, branches, notes };
    file.checksum = file.true_checksum();
    serde_json::to_writer(&mut *out, &file)?;
    writeln!(out)
}

/// As an element of an HTML page, with JSON's escapes for what HTML would obey.
pub(crate) fn in_page(format: &str, json: &str) -> String {
    let json = json.replace('<', "\\u003c").replace('&', "\\u0026");
    format!("<pre id=\"{format}\" hidden>{json}</pre>\n")
}

/// A browser that saves the page again writes `hidden=""` and `&gt;`.
pub(crate) fn from_page(format: &str, page: &Source) -> Option<Source> {
    let (_, element) = page.text.split_once(&format!("<pre id=\"{format}\""))?;
    let json = element.split_once('>')?.1.split('<').next()?;
    Some(Source::new(&page.name, json.replace("&gt;", ">")))
}
