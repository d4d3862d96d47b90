//! Carrying out a sweep in a folder that survives kills, shards and full disks.

pub(crate) mod folder;
mod journal;
mod lock;
mod results;

use std::{
    fs,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
};

use rayon::{ThreadPool, prelude::*};

use journal::{Journal, Part};
use lock::Lock;
use results::Extras;
pub use results::SweepResults;

use super::{FileSystem, output, threads};
use crate::{
    error::{Error, Result, Warning},
    study::{Outcome, Shard, Study, Sweep},
};

impl Sweep {
    /// Reads the inputs, checks that every run can start, and takes the folder `out`, which must be
    /// new or hold this sweep.
    ///
    /// ```
    /// # let out = tempfile::tempdir().unwrap();
    /// let mut sweep = pasture::Sweep::default();
    /// (sweep.setup, sweep.ticks) = ("wolf-sheep".into(), Some(20));
    /// sweep.vary.push(("wolves.cost".into(), "1,2".into()));
    /// let job = sweep.prepare(&out)?;
    /// assert!(job.warnings().is_empty());
    /// let summary = job.run(|_done, _all| true)?.summary()?;
    /// assert_eq!(summary[0].values, pasture::Values::Text(vec!["1".into(), "2".into()]));
    /// # Ok::<(), pasture::Error>(())
    /// ```
    pub fn prepare(&self, out: impl AsRef<Path>) -> Result<SweepJob> {
        let (pool, mut opener) =
            (threads::pool(self.threads)?, self.setup.opener(Arc::new(FileSystem)));
        let version = folder::version(out.as_ref());
        let study = pool.install(|| self.study(&mut opener, None, version))?;
        self.check_report(out.as_ref())?;
        let mut job = SweepJob::claim(self, out.as_ref(), study, Shard::WHOLE, pool)?;
        job.warnings.splice(..0, opener.warnings);
        Ok(job)
    }

    /// Fails if the report could not be written. It may go in the folder that is yet to be made.
    pub(crate) fn check_report(&self, out: &Path) -> Result<()> {
        let whole = |path: &Path| std::path::absolute(path).ok();
        match &self.report {
            Some(path) if out.exists() || path.parent().and_then(whole) != whole(out) => {
                output::check(path, 0)
            }
            _ => Ok(()),
        }
    }
}

/// A [`Sweep`] that has its folder, and is ready to run.
pub struct SweepJob {
    folder: PathBuf,
    study: Study,
    shard: Shard,
    pool: ThreadPool,
    journal: Journal,
    lock: Lock,
    extras: Extras,
    warnings: Vec<Warning>,
}

impl SweepJob {
    /// What was skipped or guessed in the inputs, and whether memory is tight.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Does the runs that the folder still lacks, and writes the tables there.
    ///
    /// `go_on` is told, on this thread and many times a second, how many runs are done and how many
    /// there are. If it answers false, this fails as [interrupted](crate::ErrorKind::Interrupted),
    /// and the folder keeps the runs that were done.
    pub fn run(self, go_on: impl FnMut(usize, usize) -> bool) -> Result<SweepResults> {
        self.work(go_on)?;
        self.finish(|| ())
    }

    pub(crate) fn claim(
        sweep: &Sweep,
        out: &Path,
        study: Study,
        shard: Shard,
        pool: ThreadPool,
    ) -> Result<Self> {
        let threads = pool.current_num_threads();
        // A new folder is not made for a study that cannot start. An old one may have nothing to do.
        if !out.exists() {
            study.check_memory(threads.min(shard.share_of(study.runs())))?;
        }
        fs::create_dir_all(out).map_err(|cause| Error::writing(out, &cause))?;
        let lock = Lock::shared(out);
        let stored = pool.install(|| folder::claim(out, &study))?;
        let journal = Journal::scan(out, stored.fingerprint, study.runs())?;
        let aim = study.aim.clone().or(stored.aim);
        let (study, extras) =
            (study.with_aim(aim)?, Extras { report: sweep.report.clone(), png: sweep.png });
        let (folder, warnings) = (out.into(), Vec::new());
        let mut job = Self { folder, study, shard, pool, journal, lock, extras, warnings };
        job.warnings.extend(job.study.check_memory(threads.min(job.missing().count()))?);
        Ok(job)
    }

    /// The shard's runs that are still to do.
    pub(crate) fn missing(&self) -> impl Iterator<Item = usize> {
        self.own_runs().filter(|&run| !self.journal.has(run))
    }

    fn own_runs(&self) -> impl Iterator<Item = usize> {
        (0..self.study.runs()).filter(|&run| self.shard.owns(self.study.row_of(run)))
    }

    /// Fails if any of the shard's runs, which must be done, ended as `error`.
    pub(crate) fn check_own_runs(&self) -> Result<()> {
        let mut journal = Journal::scan(&self.folder, self.journal.fingerprint, self.study.runs())?;
        journal.failure(self.own_runs(), &self.study)?.map_or(Ok(()), Err)
    }

    pub(crate) fn work(&self, mut go_on: impl FnMut(usize, usize) -> bool) -> Result<()> {
        let runs = self.study.runs();
        let (done, stop) =
            (AtomicUsize::new(runs - self.missing().count()), AtomicBool::new(false));
        let look = || {
            if !stop.load(Relaxed) && !go_on(done.load(Relaxed), runs) {
                stop.store(true, Relaxed);
            }
        };
        threads::watch(&self.pool, || self.run_missing(&done, &stop), look)?;
        if stop.into_inner() { Err(Error::interrupted()) } else { Ok(()) }
    }

    fn run_missing(&self, done: &AtomicUsize, stop: &AtomicBool) -> Result<()> {
        if self.missing().next().is_none() {
            return Ok(());
        }
        let part = Part::create(&self.folder, self.journal.fingerprint)?;
        let run_one = |last: &mut _, run| {
            let outcome = Outcome::of(&self.study, run, last, stop)?;
            part.append(run, &outcome).map(|()| _ = done.fetch_add(1, Relaxed))
        };
        self.missing().par_bridge().try_for_each_init(|| None, run_one)?;
        part.sync()
    }

    /// Writes the tables, once every run is done and no other process is at work here.
    pub(crate) fn finish(self, on_waiting: impl FnOnce()) -> Result<SweepResults> {
        let Self { folder, study, journal, lock, pool, extras, .. } = self;
        let fingerprint = journal.fingerprint;
        drop(journal);
        lock.make_exclusive(on_waiting);
        // The number of runs is not stored before now, so that too high a one can be put right.
        pool.install(|| folder::tidy(&folder, &study))?;
        Journal::scan(&folder, fingerprint, study.runs())?.gather()?;
        SweepResults::write(folder, study, fingerprint, &extras)
    }
}
