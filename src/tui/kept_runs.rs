//! The runs whose edits were not saved, as files in the user's state folder.
//!
//! They are numbered from the latest. An index saves opening each to describe it.

use std::{
    collections::BTreeMap,
    fs::{self, File},
    hash::{DefaultHasher, Hash, Hasher},
    path::{Path, PathBuf},
};

use crate::{
    error::{Error, Result},
    host::output,
    run::Run,
    session::KeptRun,
};

const INDEX: &str = "index.json";

/// By the revisions of their files, which renaming leaves as they are.
type Index = BTreeMap<u64, Option<KeptRun>>;

pub(super) struct Shelf(PathBuf);

impl Shelf {
    /// `None` if the user has no state folder.
    pub fn find() -> Option<Self> {
        dirs::state_dir().or_else(dirs::data_local_dir).map(|it| Self(it.join("pasture")))
    }

    /// Whether this name is one that kept runs take in turn.
    pub fn holds(&self, file: &Path) -> bool {
        let folder = Path::new(".").join(file).with_file_name(".").canonicalize().ok();
        number_of(file).is_some() && folder.is_some() && folder == self.0.canonicalize().ok()
    }

    /// Each file with a line about it, the latest first.
    pub fn list(&self) -> Vec<(PathBuf, String)> {
        let files = self.files();
        let described = self.summaries(&files).into_iter().zip(files).map(|(summary, file)| {
            let age = file.metadata().and_then(|it| it.modified()).map(|it| it.elapsed());
            let about =
                summary.map(|it| it.describe(age.ok().and_then(|it| it.ok()).unwrap_or_default()));
            (file, about.unwrap_or("a kept run that cannot be read".into()))
        });
        described.collect()
    }

    /// Others go or move down only once this run is on disk, and none is ever written over.
    pub fn keep(&self, run: &Run, unique_name: &str) -> Result<PathBuf> {
        let failed = |cause| Error::writing(&self.0, &cause);
        fs::create_dir_all(&self.0).map_err(failed)?;
        // Another pasture may be keeping a run too. Some network drives have no locks.
        let lock = File::create(self.0.join("lock")).map_err(failed)?;
        drop(lock.lock());
        let (new, files) = (self.0.join(unique_name), self.files());
        run.save(&new)?;
        let open = |place: usize| Run::open(files[place].as_path()).ok();
        for place in KeptRun::surplus(run, &self.summaries(&files), open) {
            drop(fs::remove_file(&files[place]));
        }
        let free = (1..).find(|&number| !self.path(number).exists()).unwrap_or(1);
        let mut moved = (1..free).rev().map(|it| fs::rename(self.path(it), self.path(it + 1)));
        if !moved.all(|it| it.is_ok()) || fs::rename(&new, self.path(1)).is_err() {
            return Ok(new);
        }
        let mut index = self.index();
        index.extend(revision(&self.path(1)).map(|it| (it, Some(KeptRun::of(run)))));
        self.store(&index);
        Ok(self.path(1))
    }

    fn path(&self, number: usize) -> PathBuf {
        self.0.join(if number == 1 {
            "last-run.json".into()
        } else {
            format!("last-run-{number}.json")
        })
    }

    fn files(&self) -> Vec<PathBuf> {
        let found = self.0.read_dir().into_iter().flatten().flatten().map(|it| it.path());
        let numbered = found.filter(|it| it.is_file()).filter_map(|it| Some((number_of(&it)?, it)));
        BTreeMap::from_iter(numbered).into_values().collect()
    }

    /// Brings the index up to date on the way.
    fn summaries(&self, files: &[PathBuf]) -> Vec<Option<KeptRun>> {
        let (old, mut new) = (self.index(), Index::new());
        let summary = |file: &PathBuf| {
            let revision = revision(file)?;
            let read = || Run::open(file.as_path()).ok().map(|run| KeptRun::of(&run));
            new.entry(revision).or_insert(old.get(&revision).cloned().unwrap_or_else(read)).clone()
        };
        let summaries = files.iter().map(summary).collect();
        if new != old {
            self.store(&new);
        }
        summaries
    }

    fn index(&self) -> Index {
        let bytes = fs::read(self.0.join(INDEX)).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    /// A failure costs only time.
    fn store(&self, index: &Index) {
        drop(output::write(&self.0.join(INDEX), |out| Ok(serde_json::to_writer(out, index)?)));
    }
}

/// 1 for `last-run.json`, 2 for `last-run-2.json`, and so on.
fn number_of(file: &Path) -> Option<usize> {
    match file.file_name()?.to_str()?.strip_prefix("last-run")?.strip_suffix(".json")? {
        "" => Some(1),
        rest => rest.strip_prefix('-')?.parse().ok().filter(|&number| number > 1),
    }
}

/// Changes whenever the file is written.
pub(super) fn revision(file: &Path) -> Option<u64> {
    let (found, mut hasher) = (file.metadata().ok()?, DefaultHasher::new());
    (found.len(), found.modified().ok()).hash(&mut hasher);
    #[cfg(unix)]
    std::os::unix::fs::MetadataExt::ino(&found).hash(&mut hasher);
    Some(hasher.finish())
}
