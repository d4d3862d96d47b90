//! `manifest.json`: all that is needed to repeat a study.

mod v1;
mod v2;

use std::{
    io::{self, Write},
    path::Path,
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{Protocol, Study};
use crate::{
    error::{Error, Result},
    formats::{
        Source,
        save::{self, Label},
    },
    host::output::Output,
};

const FORMAT: &str = "pasture-sweep";
const VERSION: u64 = 2;

#[derive(Serialize, Deserialize)]
struct Manifest<Stored> {
    format: String,
    version: u64,
    written_by: String,
    runs: usize,
    /// What makes two studies the same.
    study: Stored,
}

/// What a manifest says.
pub(crate) struct Contents {
    pub protocol: Protocol,
    pub replicates: usize,
    /// Tells its results from those of any other study.
    pub(super) fingerprint: u32,
}

impl<Stored: Serialize + DeserializeOwned> Manifest<Stored> {
    fn parse(path: &Path, text: &str) -> Result<Self> {
        serde_json::from_str(text).map_err(|cause| unusable(path, cause))
    }

    fn contents(self, unpack: fn(Stored) -> Result<Protocol>, path: &Path) -> Result<Contents> {
        let fingerprint = save::checksum(&self.study);
        let protocol = unpack(self.study).map_err(|error| unusable(path, error.headline()))?;
        Ok(Contents { protocol, replicates: self.runs.max(1), fingerprint })
    }

    fn draft(&self, path: &Path) -> Result<Output> {
        let mut out = Output::create(path)?;
        let written = serde_json::to_writer_pretty(&mut out, self).map_err(io::Error::from);
        written.and_then(|()| writeln!(out)).map_err(|cause| Error::writing(path, &cause))?;
        Ok(out)
    }

    fn set_runs(self, runs: usize, path: &Path) -> Result<()> {
        if runs == self.runs { Ok(()) } else { Self { runs, ..self }.draft(path)?.finish() }
    }
}

/// The text, and whether it is of version 1.
fn open(path: &Path) -> Result<(String, bool)> {
    let text = Source::open(&crate::host::FileSystem, path)?.text;
    let label: Label = serde_json::from_str(&text).map_err(|cause| unusable(path, cause))?;
    if label.format != FORMAT || !(1..=VERSION).contains(&label.version) {
        return Err(unusable(path, "its format is another or a newer one"));
    }
    Ok((text, label.version == 1))
}

fn unusable(path: &Path, why: impl std::fmt::Display) -> Error {
    Error::new(format!(
        "{} is not a sweep's manifest that this pasture can read: {why}",
        path.display()
    ))
    .help("use another folder, or update pasture")
}

/// Of several processes that try at once, the first wins.
pub(super) fn create(path: &Path, study: &Study) -> Result<()> {
    let manifest = Manifest {
        format: FORMAT.to_owned(),
        version: VERSION,
        written_by: concat!("pasture ", env!("CARGO_PKG_VERSION")).to_owned(),
        runs: study.replicates,
        study: v2::Study::of(&study.protocol),
    };
    manifest.draft(path)?.finish_unless_taken()
}

/// Keeps the study in the version in which it was written, and so keeps its fingerprint.
pub(super) fn set_runs(path: &Path, runs: usize) -> Result<()> {
    match open(path)? {
        (text, true) => Manifest::<v1::Study>::parse(path, &text)?.set_runs(runs, path),
        (text, false) => Manifest::<v2::Study>::parse(path, &text)?.set_runs(runs, path),
    }
}

pub(crate) fn read(path: &Path) -> Result<Contents> {
    match open(path)? {
        (text, true) => Manifest::parse(path, &text)?.contents(v1::Study::unpack, path),
        (text, false) => Manifest::parse(path, &text)?.contents(v2::Study::unpack, path),
    }
}

/// A factor as a manifest holds it must have a whole number of levels, and at least one.
fn checked(factor: super::Factor) -> Result<super::Factor> {
    let (keys, values) = (factor.keys.len(), factor.values.len());
    if values == 0 || !values.is_multiple_of(keys) {
        return Err(Error::new("a varied key has no values"));
    }
    Ok(factor)
}
