//! `manifest.json`: all that is needed to repeat a study.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Axis, Study};
use crate::{
    error::{Error, Result},
    formats::{Source, output, save},
    study::Plan,
};

const FORMAT: &str = "pasture-sweep";
const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
struct Manifest {
    format: String,
    version: u64,
    written_by: String,
    runs: usize,
    study: Design,
}

/// What makes two studies the same.
#[derive(Serialize, Deserialize)]
struct Design {
    vary: Vec<(String, Vec<String>)>,
    ticks: u64,
    every: Option<u64>,
    until: Option<String>,
    start: save::Start,
}

impl Design {
    fn of(study: &Study) -> Self {
        Self {
            vary: study
                .axes
                .iter()
                .map(|axis| (axis.key.to_owned(), axis.values.clone()))
                .collect(),
            ticks: study.plan.ticks,
            every: study.keeps_series.then_some(study.plan.every),
            until: study.plan.until.map(|until| until.to_string()),
            start: (&study.start).into(),
        }
    }

    fn unpack(self, runs: usize) -> Result<Study> {
        let until = self.until.map(|until| until.parse()).transpose()?;
        let study = Study {
            start: self.start.unpack()?,
            axes: self
                .vary
                .iter()
                .map(|(key, values)| Axis::new(key, values))
                .collect::<Result<_>>()?,
            plan: Plan { ticks: self.ticks, every: self.every.unwrap_or(1), until },
            keeps_series: self.every.is_some(),
            replicates: runs.max(1),
        };
        study.check().map(|()| study)
    }
}

impl Manifest {
    fn read(path: &Path) -> Result<Self> {
        let text = Source::open(path)?.text;
        let manifest: Self = serde_json::from_str(&text).map_err(|cause| unusable(path, cause))?;
        if (manifest.format.as_str(), manifest.version) != (FORMAT, VERSION) {
            return Err(unusable(path, "its format is another or a newer one"));
        }
        Ok(manifest)
    }

    fn write(&self, path: &Path) -> Result<()> {
        output::write(path, |out| {
            serde_json::to_writer_pretty(&mut *out, self)?;
            writeln!(out)
        })
    }
}

fn unusable(path: &Path, why: impl std::fmt::Display) -> Error {
    Error::new(format!(
        "{} is not a sweep's manifest that this pasture can read: {why}",
        path.display()
    ))
    .help("use another folder, or update pasture")
}

pub(super) fn write(path: &Path, study: &Study) -> Result<()> {
    let manifest = Manifest {
        format: FORMAT.to_owned(),
        version: VERSION,
        written_by: concat!("pasture ", env!("CARGO_PKG_VERSION")).to_owned(),
        runs: study.replicates,
        study: Design::of(study),
    };
    manifest.write(path)
}

/// Keeps the design as it was written, and so its fingerprint.
pub(super) fn set_runs(path: &Path, runs: usize) -> Result<()> {
    Manifest { runs, ..Manifest::read(path)? }.write(path)
}

/// The study, and a number that tells its results from those of any other.
pub(crate) fn read(path: &Path) -> Result<(Study, u32)> {
    let manifest = Manifest::read(path)?;
    let fingerprint = save::checksum(&manifest.study);
    let study =
        manifest.study.unpack(manifest.runs).map_err(|error| unusable(path, error.headline()))?;
    Ok((study, fingerprint))
}
