//! Saved runs: versioned JSON that holds the start, the edits and the present state.

mod v1;

use serde::{Deserialize, Serialize};

use super::{
    Source,
    source::{MAX_FILE_BYTES, too_large},
};
use crate::{
    error::{Error, Result},
    model::Record,
};

pub(crate) use v1::Start;

const FORMAT: &str = "pasture-run";
const VERSION: u64 = 1;

/// What every version begins with.
#[derive(Deserialize)]
struct Label {
    format: String,
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct SaveFile {
    format: String,
    version: u64,
    /// Lets a changed digit be noticed without running everything again.
    checksum: u32,
    start: v1::Start,
    edits: Vec<v1::Stamped>,
    present: v1::Present,
}

impl SaveFile {
    fn actual_checksum(&self) -> u32 {
        checksum(&(&self.start, &self.edits, &self.present))
    }
}

/// CRC-32 of a value as compact JSON, so that reformatting a file does no harm.
pub(crate) fn checksum(value: &impl Serialize) -> u32 {
    let mut sum = flate2::CrcWriter::new(std::io::sink());
    serde_json::to_writer(std::io::BufWriter::new(&mut sum), value)
        .expect("a sink takes any write");
    sum.crc().sum()
}

pub(super) fn resembles(source: &Source) -> bool {
    let inside = source.head().trim_start().strip_prefix('{').map(str::trim_start);
    inside.is_some_and(|inside| !inside.starts_with(['{', '0', '1']))
}

pub(crate) fn read(source: &Source) -> Result<Record> {
    let damaged = |cause: String| {
        source
            .error(format!("this saved run is damaged: {cause}"))
            .help("open another copy of it; a saved run cannot be edited by hand")
    };
    let label: Label =
        serde_json::from_str(&source.text).map_err(|cause| match cause.is_data() {
            true => foreign(source),
            false => damaged(cause.to_string()),
        })?;
    if label.format != FORMAT || label.version == 0 {
        return Err(foreign(source));
    }
    if label.version > VERSION {
        let versions = format!("format version {}, where this one reads {VERSION}", label.version);
        return Err(source
            .error(format!("saved by a newer pasture: {versions}"))
            .help("update pasture"));
    }
    let file: SaveFile =
        serde_json::from_str(&source.text).map_err(|cause| damaged(cause.to_string()))?;
    let is_intact = file.checksum == file.actual_checksum();
    let record = v1::unpack(file.start, file.edits, file.present)
        .map_err(|cause| damaged(cause.headline()))?;
    if is_intact { Ok(record) } else { Err(damaged("it does not match its checksum".to_owned())) }
}

fn foreign(source: &Source) -> Error {
    source
        .error("this JSON is not a saved run: its `format` or `version` is missing or wrong")
        .help("open a file that `--save FILE.json` or the Save button wrote; a sweep's manifest.json goes to `pasture sweep`")
}

/// Fails rather than write what could not be opened again.
pub(crate) fn to_json(record: &Record) -> Result<Vec<u8>> {
    let mut file = SaveFile {
        format: FORMAT.to_owned(),
        version: VERSION,
        checksum: 0,
        start: (&record.start).into(),
        edits: record.edits.iter().map(Into::into).collect(),
        present: (&record.present).into(),
    };
    file.checksum = file.actual_checksum();
    let mut json = serde_json::to_vec(&file).expect("every key is a string");
    json.push(b'\n');
    if json.len() > MAX_FILE_BYTES {
        return Err(too_large().help("save the grass as .rle and the agents with --save-agents"));
    }
    Ok(json)
}
