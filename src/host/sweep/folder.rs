//! The files of a sweep's folder, and which study they belong to.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::journal::{GATHERED, PARTS};
use crate::{
    error::{Error, Result},
    formats::Source,
    host::{
        FileSystem,
        output::{self, Output},
    },
    render::Figure,
    study::{
        Protocol, Study, Table,
        manifest::{self, Planned},
    },
};

/// All that a sweep may write in it, the manifest first.
pub(crate) fn files() -> Vec<String> {
    let named = [manifest::NAME, GATHERED].into_iter().chain(Table::ALL.map(Table::file_name));
    let figures = Figure::ALL.iter().flat_map(|it| ["svg", "png"].map(|end| it.file_name(end)));
    named.map(str::to_owned).chain(figures).collect()
}

/// That of the format in which its sweep was begun, or will be. A fault is left for [`claim`] to find.
pub(crate) fn version(folder: &Path) -> u64 {
    read_manifest(folder).and_then(|it| manifest::version(&it)).unwrap_or(manifest::VERSION)
}

/// Refuses what [`claim`] would, but changes nothing.
pub(crate) fn check(folder: &Path, study: &Study) -> Result<()> {
    if has_manifest(folder)? {
        return manifest_of(folder, study).map(drop);
    }
    // Collecting the parts drops a slash at the end.
    let manifest: PathBuf = folder.join(manifest::NAME).components().collect();
    let is_missing = |path: &&Path| !path.as_os_str().is_empty() && !path.exists();
    output::check(manifest.ancestors().take_while(is_missing).last().unwrap_or(&manifest), 0)
}

/// Takes a folder that is empty or holds this study, and gives what its manifest says. Of several
/// processes that try at once, the first wins.
pub(super) fn claim(folder: &Path, study: &Study) -> Result<Planned> {
    if !has_manifest(folder)? {
        draft_manifest(folder, &manifest::write(study))?.finish_unless_taken()?;
    }
    manifest_of(folder, study)
}

/// Brings the manifest's number of runs and its aim up to date, and removes the drafts that a kill has
/// left.
pub(super) fn tidy(folder: &Path, study: &Study) -> Result<()> {
    // Another process may have finished with more runs meanwhile.
    let (stored, files) = (manifest_of(folder, study)?, files());
    if stored.replicates != study.replicates || stored.aim != study.aim {
        let text = manifest::updated(&read_manifest(folder)?, study)?;
        draft_manifest(folder, &text)?.finish()?;
    }
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        if name
            .to_str()
            .and_then(output::draft_of)
            .is_some_and(|file| files.iter().any(|it| it == file))
        {
            drop(fs::remove_file(entry.path()));
        }
    }
    Ok(())
}

fn read_manifest(folder: &Path) -> Result<Source> {
    Source::open(&FileSystem, &folder.join(manifest::NAME))
}

fn draft_manifest(folder: &Path, text: &str) -> Result<Output> {
    Output::filled(&folder.join(manifest::NAME), |out| out.write_all(text.as_bytes()))
}

/// Fails if there are results without one.
fn has_manifest(folder: &Path) -> Result<bool> {
    // Looked for before the manifest, which a shard beside this one writes first.
    let stranger =
        files().into_iter().skip(1).chain([PARTS.into()]).find(|name| folder.join(name).exists());
    match (folder.join(manifest::NAME).exists(), stranger) {
        (false, Some(name)) => Err(taken(folder, &format!("`{name}` of a different study"))),
        (exists, _) => Ok(exists),
    }
}

/// Fails unless it is of this study.
fn manifest_of(folder: &Path, study: &Study) -> Result<Planned> {
    let stored = manifest::read(&read_manifest(folder)?)?;
    if let Some(part) = difference(&stored.protocol, &study.protocol) {
        let (error, manifest) = (
            taken(folder, &format!("a different study, with another {part}")),
            folder.join(manifest::NAME),
        );
        return Err(
            error.more_help(format!("{} as the start continues it too", manifest.display()))
        );
    }
    if stored.replicates > study.replicates && folder.join(GATHERED).exists() {
        return Err(taken(folder, &format!("this study with more runs, {}", stored.replicates))
            .help(format!("give --runs {} or more, or another --out", stored.replicates)));
    }
    Ok(stored)
}

fn taken(path: &Path, by: &str) -> Error {
    Error::new(format!("{} holds {by}", path.display()))
        .help("give another --out, or the command that began this one")
}

fn difference(stored: &Protocol, wanted: &Protocol) -> Option<&'static str> {
    let differences = [
        (stored.seed != wanted.seed, "--seed"),
        (stored.factors != wanted.factors, "--vary or --design"),
        (stored.origin != wanted.origin, "start, settings or --measure"),
        (stored.measure_from != wanted.measure_from, "--measure-from"),
        (stored.counts_events != wanted.counts_events, "--events"),
        (stored.has_independent_seeds != wanted.has_independent_seeds, "--independent-seeds"),
        (
            stored.plan != wanted.plan || stored.keeps_series != wanted.keeps_series,
            "--ticks, --every or --until",
        ),
    ];
    differences.into_iter().find_map(|(differs, part)| differs.then_some(part))
}
