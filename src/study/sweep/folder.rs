//! A sweep's folder, from claiming it to writing its tables.

use std::{
    fs,
    path::{Path, PathBuf},
};

use rayon::prelude::*;

use super::{
    Protocol, Shard, Study, Tables,
    journal::{GATHERED, Journal, PARTS, Part},
    manifest,
    outcome::Outcome,
    tables::{self, RUNS, SERIES, SUMMARY},
};
use crate::error::{Error, Result};

const MANIFEST: &str = "manifest.json";
const PICTURE: &str = "summary.svg";
const FILES: [&str; 6] = [MANIFEST, GATHERED, RUNS, SERIES, SUMMARY, PICTURE];

pub(crate) struct Folder<'a> {
    path: &'a Path,
    study: &'a Study,
    fingerprint: u32,
    journal: Journal,
}

impl<'a> Folder<'a> {
    /// Takes a folder that is new or holds this study. Any other is refused untouched.
    pub fn claim(path: &'a Path, study: &'a Study) -> Result<Self> {
        let manifest_path = path.join(MANIFEST);
        // Looked for before the manifest, which a shard beside this one writes first.
        let stranger = FILES[1..].iter().chain([&PARTS]).find(|name| path.join(name).exists());
        if !manifest_path.exists() {
            if let Some(name) = stranger {
                return Err(taken(path, &format!("`{name}` of a different study")));
            }
            fs::create_dir_all(path).map_err(|cause| Error::writing(path, &cause))?;
            manifest::write(&manifest_path, study)?;
        }
        let stored = manifest::read(&manifest_path)?;
        let fingerprint = stored.fingerprint;
        if let Some(part) = difference(&stored.protocol, &study.protocol) {
            return Err(taken(path, &format!("a different study, with another {part}")));
        }
        if stored.replicates > study.replicates && path.join(GATHERED).exists() {
            let error = taken(path, &format!("this study with more runs, {}", stored.replicates));
            return Err(
                error.help(format!("give --runs {} or more, or another --out", stored.replicates))
            );
        }
        Ok(Self {
            path,
            study,
            fingerprint,
            journal: Journal::scan(path, fingerprint, study.runs())?,
        })
    }

    /// A shard's runs that are still to do.
    pub fn missing(&self, shard: Shard) -> impl Iterator<Item = usize> {
        (0..self.study.runs())
            .filter(move |&run| shard.owns(self.study.row_of(run)) && !self.journal.has(run))
    }

    /// Does them on all threads, and calls `on_done` as each is written.
    pub fn work(&self, shard: Shard, on_done: impl Fn() + Sync) -> Result<()> {
        if self.missing(shard).next().is_none() {
            return Ok(());
        }
        let part = Part::create(self.path, self.fingerprint)?;
        self.missing(shard).par_bridge().try_for_each(|run| {
            part.append(run, &Outcome::of(self.study, run)?).map(|()| on_done())
        })?;
        part.sync()
    }

    /// Writes the tables, once every run is done.
    pub fn finish(self) -> Result<Tables> {
        drop(self.journal);
        remove_leftovers(self.path);
        // Not before now, so that too high a number can be broken off and put right.
        manifest::set_runs(&self.path.join(MANIFEST), self.study.replicates)?;
        let scan = || Journal::scan(self.path, self.fingerprint, self.study.runs());
        scan()?.gather()?;
        tables::write(self.path, self.study, &mut scan()?)
    }

    pub fn picture_path(&self) -> PathBuf {
        self.path.join(PICTURE)
    }
}

fn taken(path: &Path, by: &str) -> Error {
    Error::new(format!("{} holds {by}", path.display()))
        .help("give another --out, or the command that began this one")
}

fn difference(stored: &Protocol, wanted: &Protocol) -> Option<&'static str> {
    let differences = [
        (stored.seed != wanted.seed, "--seed"),
        (stored.factors != wanted.factors, "--vary or --design"),
        (stored.origin != wanted.origin, "start or settings"),
        (stored.measure_from != wanted.measure_from, "--measure-from"),
        (stored.counts_events != wanted.counts_events, "--events"),
        (
            stored.plan != wanted.plan || stored.keeps_series != wanted.keeps_series,
            "--ticks, --every or --until",
        ),
    ];
    differences.into_iter().find_map(|(differs, part)| differs.then_some(part))
}

/// A kill during an atomic write leaves its temporary file, named `.NAME.` and six characters.
fn remove_leftovers(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let parts = name.to_str().and_then(|name| name.strip_prefix('.')?.rsplit_once('.'));
        if parts.is_some_and(|(file, tail)| FILES.contains(&file) && tail.len() == 6) {
            drop(fs::remove_file(entry.path()));
        }
    }
}
