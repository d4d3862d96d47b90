//! A sweep's folder, from claiming it to writing its tables.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::atomic::AtomicBool,
};

use rayon::prelude::*;

use super::{
    Protocol, Shard, Study, Tables,
    journal::{GATHERED, Journal, PARTS, Part},
    lock::Lock,
    manifest,
    outcome::Outcome,
    tables::{self, RUNS, SERIES, SUMMARY},
};
use crate::{
    error::{Error, Result},
    host::output,
};

const MANIFEST: &str = "manifest.json";
const PICTURE: &str = "summary.svg";
const FILES: [&str; 6] = [MANIFEST, GATHERED, RUNS, SERIES, SUMMARY, PICTURE];

pub(crate) struct Folder<'a> {
    path: &'a Path,
    study: &'a Study,
    fingerprint: u32,
    journal: Journal,
    lock: Lock,
}

impl<'a> Folder<'a> {
    /// The files that a sweep may write in `path`.
    pub fn files(path: &Path) -> [PathBuf; FILES.len()] {
        FILES.map(|name| path.join(name))
    }

    /// Refuses what [`Self::claim`] would, but changes nothing.
    pub fn check(path: &Path, study: &Study) -> Result<()> {
        if has_manifest(path)? {
            return fingerprint(path, study).map(drop);
        }
        // Collecting the parts drops a slash at the end.
        let manifest: PathBuf = path.join(MANIFEST).components().collect();
        let is_missing = |path: &&Path| !path.as_os_str().is_empty() && !path.exists();
        output::check(manifest.ancestors().take_while(is_missing).last().unwrap_or(&manifest), 0)
    }

    /// Takes a folder that is new or holds this study. Any other is refused untouched.
    pub fn claim(path: &'a Path, study: &'a Study) -> Result<Self> {
        fs::create_dir_all(path).map_err(|cause| Error::writing(path, &cause))?;
        let lock = Lock::shared(path);
        if !has_manifest(path)? {
            manifest::create(&path.join(MANIFEST), study)?;
        }
        let fingerprint = fingerprint(path, study)?;
        let journal = Journal::scan(path, fingerprint, study.runs())?;
        Ok(Self { path, study, fingerprint, journal, lock })
    }

    /// A shard's runs that are still to do.
    pub fn missing(&self, shard: Shard) -> impl Iterator<Item = usize> {
        (0..self.study.runs())
            .filter(move |&run| shard.owns(self.study.row_of(run)) && !self.journal.has(run))
    }

    /// Does them on all threads, and calls `on_done` as each is written. Setting `stop` breaks off
    /// the runs under way.
    pub fn work(&self, shard: Shard, stop: &AtomicBool, on_done: impl Fn() + Sync) -> Result<()> {
        if self.missing(shard).next().is_none() {
            return Ok(());
        }
        let part = Part::create(self.path, self.fingerprint)?;
        self.missing(shard).par_bridge().try_for_each_init(
            || None,
            |last, run| {
                part.append(run, &Outcome::of(self.study, run, last, stop)?).map(|()| on_done())
            },
        )?;
        part.sync()
    }

    /// Writes the tables, once every run is done and no other process is at work here.
    pub fn finish(
        self,
        on_waiting: impl FnOnce(),
        draw: impl FnOnce(&Path, &Tables) -> Result<()>,
    ) -> Result<Tables> {
        drop(self.journal);
        self.lock.make_exclusive(on_waiting);
        // Another process may have finished with more runs meanwhile.
        let fingerprint = fingerprint(self.path, self.study)?;
        remove_drafts(self.path);
        // Not before now, so that too high a number can be broken off and put right.
        manifest::set_runs(&self.path.join(MANIFEST), self.study.replicates)?;
        let scan = || Journal::scan(self.path, fingerprint, self.study.runs());
        scan()?.gather()?;
        let tables = tables::write(self.path, self.study, &mut scan()?)?;
        draw(&self.path.join(PICTURE), &tables).map(|()| tables)
    }
}

/// Fails if there are results without one.
fn has_manifest(folder: &Path) -> Result<bool> {
    // Looked for before the manifest, which a shard beside this one writes first.
    let stranger = FILES[1..].iter().chain([&PARTS]).find(|name| folder.join(name).exists());
    match (folder.join(MANIFEST).exists(), stranger) {
        (false, Some(name)) => Err(taken(folder, &format!("`{name}` of a different study"))),
        (exists, _) => Ok(exists),
    }
}

/// That of the folder's manifest, which must be of this study.
fn fingerprint(folder: &Path, study: &Study) -> Result<u32> {
    let stored = manifest::read(&folder.join(MANIFEST))?;
    if let Some(part) = difference(&stored.protocol, &study.protocol) {
        return Err(taken(folder, &format!("a different study, with another {part}")));
    }
    if stored.replicates > study.replicates && folder.join(GATHERED).exists() {
        return Err(taken(folder, &format!("this study with more runs, {}", stored.replicates))
            .help(format!("give --runs {} or more, or another --out", stored.replicates)));
    }
    Ok(stored.fingerprint)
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

/// A kill while a file is being written leaves its draft.
fn remove_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        if name.to_str().and_then(output::draft_of).is_some_and(|file| FILES.contains(&file)) {
            drop(fs::remove_file(entry.path()));
        }
    }
}
