//! `manifest.json`: all that is needed to repeat a study.

mod v1;
mod v3;

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{Factor, Protocol, Study};
use crate::{
    error::{Error, Result},
    formats::{
        Source,
        save::{self, Label},
    },
    run::Until,
};

pub(crate) const NAME: &str = "manifest.json";
const FORMAT: &str = "pasture-sweep";
pub(crate) const VERSION: u64 = 3;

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
pub(crate) struct Planned {
    pub protocol: Protocol,
    pub replicates: usize,
    /// Tells its results from those of any other study.
    pub fingerprint: u32,
}

impl<Stored: Serialize> Manifest<Stored> {
    fn planned(self, unpack: impl FnOnce(Stored) -> Result<Protocol>) -> Result<Planned> {
        let fingerprint = save::checksum(&self.study);
        let protocol = unpack(self.study)?.without_folders();
        Ok(Planned { protocol, replicates: self.runs.max(1), fingerprint })
    }

    fn text(&self) -> String {
        serde_json::to_string_pretty(self).expect("every key is a string") + "\n"
    }
}

pub(crate) fn write(study: &Study) -> String {
    let manifest = Manifest {
        format: FORMAT.to_owned(),
        version: VERSION,
        written_by: concat!("pasture ", env!("CARGO_PKG_VERSION")).to_owned(),
        runs: study.replicates,
        study: v3::StoredStudy::of(&study.protocol),
    };
    manifest.text()
}

pub(crate) fn read(source: &Source) -> Result<Planned> {
    let planned = match version(source)? {
        1 => parse::<Manifest<_>>(source)?.planned(v1::StoredStudy::unpack),
        later => parse::<Manifest<v3::StoredStudy>>(source)?.planned(|it| it.unpack(later)),
    };
    planned.map_err(|error| unusable(source, error.headline()))
}

/// Keeps the study in the version in which it was written, and so keeps its fingerprint.
pub(crate) fn with_runs(source: &Source, runs: usize) -> Result<String> {
    Ok(match version(source)? {
        1 => Manifest::<v1::StoredStudy> { runs, ..parse(source)? }.text(),
        _ => Manifest::<v3::StoredStudy> { runs, ..parse(source)? }.text(),
    })
}

pub(crate) fn version(source: &Source) -> Result<u64> {
    match parse(source)? {
        Label { format, version: version @ 1..=VERSION } if format == FORMAT => Ok(version),
        _ => Err(unusable(source, "its format is another or a newer one")),
    }
}

/// What a reason to stop meant in a `version`. [`save::former_rules`] does the same for settings.
pub(super) fn meaning_of(until: Until, version: u64) -> Until {
    if until == Until::Extinct && version < 3 { Until::Absent } else { until }
}

fn parse<T: DeserializeOwned>(source: &Source) -> Result<T> {
    serde_json::from_str(&source.text).map_err(|cause| unusable(source, cause))
}

fn unusable(source: &Source, why: impl std::fmt::Display) -> Error {
    let problem = "is not a sweep's manifest that this pasture can read";
    Error::new(format!("{} {problem}: {why}", source.name))
        .help("use another folder, or update pasture")
}

/// A factor as a manifest holds it must have a whole number of levels, and at least one.
fn checked(factor: Factor) -> Result<Factor> {
    let (keys, values) = (factor.keys.len(), factor.values.len());
    if values == 0 || !values.is_multiple_of(keys) {
        return Err(Error::new("a varied key has no values"));
    }
    Ok(factor)
}
