//! `manifest.json`: all that is needed to repeat a study.

mod v1;
mod v3;

use std::path::Path;

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{Aim, Factor, Protocol, Study};
use crate::{
    error::{Error, Result},
    formats::{
        Opener, Source,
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
    #[serde(default, skip_serializing_if = "String::is_empty")]
    question: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    about: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    control: Vec<(String, String)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    outcomes: Vec<String>,
    /// What makes two studies the same.
    study: Stored,
}

/// What a manifest says.
pub(crate) struct Planned {
    pub protocol: Protocol,
    pub replicates: usize,
    pub aim: Aim,
    /// Tells its results from those of any other study.
    pub fingerprint: u32,
}

impl<Stored: Serialize> Manifest<Stored> {
    fn planned(self, unpack: impl FnOnce(Stored) -> Result<Protocol>) -> Result<Planned> {
        let Self { runs, question, about, control, outcomes, study, .. } = self;
        let (fingerprint, aim) =
            (save::checksum(&study), Aim { question, about, control, outcomes });
        let protocol = unpack(study)?.without_folders();
        Ok(Planned { protocol, replicates: runs.max(1), aim, fingerprint })
    }

    /// With the runs and the aim of `study`.
    fn text(self, study: &Study) -> String {
        let Aim { question, about, control, outcomes } = study.aim.clone();
        let manifest = Self { runs: study.replicates, question, about, control, outcomes, ..self };
        serde_json::to_string_pretty(&manifest).expect("every key is a string") + "\n"
    }
}

pub(crate) fn write(study: &Study) -> String {
    let (format, written_by) =
        (FORMAT.into(), concat!("pasture ", env!("CARGO_PKG_VERSION")).into());
    let (runs, question, about, control, outcomes) = Default::default();
    let (version, stored) = (VERSION, v3::StoredStudy::of(&study.protocol));
    Manifest {
        format,
        version,
        written_by,
        runs,
        question,
        about,
        control,
        outcomes,
        study: stored,
    }
    .text(study)
}

/// As an element of a report.
pub(crate) fn in_page(study: &Study) -> String {
    save::in_page(FORMAT, &write(study))
}

/// The manifest that a start is or holds, if it is one or the report of a sweep.
pub(crate) fn find(opener: &mut Opener, start: &Path) -> Result<Option<Source>> {
    let ending = start.extension().unwrap_or_default().to_ascii_lowercase();
    if start.ends_with(NAME) {
        Source::open(&*opener.reader, start).map(Some)
    } else if ending == "html" || ending == "htm" {
        Ok(save::from_page(FORMAT, &opener.read(start)?.into_text()?))
    } else {
        Ok(None)
    }
}

pub(crate) fn read(source: &Source) -> Result<Planned> {
    let planned = match version(source)? {
        1 => parse::<Manifest<_>>(source)?.planned(v1::StoredStudy::unpack),
        later => parse::<Manifest<v3::StoredStudy>>(source)?.planned(|it| it.unpack(later)),
    };
    planned.map_err(|error| unusable(source, error.headline()))
}

/// With the runs and the aim of `study`. It stays in the version in which it was written, and so
/// keeps its fingerprint.
pub(crate) fn updated(source: &Source, study: &Study) -> Result<String> {
    Ok(match version(source)? {
        1 => parse::<Manifest<v1::StoredStudy>>(source)?.text(study),
        _ => parse::<Manifest<v3::StoredStudy>>(source)?.text(study),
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
