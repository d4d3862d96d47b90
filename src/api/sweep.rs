//! Sweeps for programs.

use std::{
    num::NonZero,
    path::Path,
    sync::{
        atomic::{AtomicBool, AtomicUsize, Ordering},
        mpsc::{self, RecvTimeoutError},
    },
    time::Duration,
};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{
    error::{Error, Result, Warning},
    host::FileSystem,
    render::summary_plot,
    run::{Input, Setup, Until},
    study::{Folder, Shard, Study},
};

const BETWEEN_REPORTS: Duration = Duration::from_millis(50);
const MAX_THREADS: usize = 1024;

/// Many runs of every combination of some settings. The fields are the options of `pasture sweep`,
/// and either can go on with a folder that the other began.
///
/// ```
/// use pasture::{Input, Sweep};
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let out = folder.path();
/// let mut sweep = Sweep::default();
/// sweep.setup.start = Some(Input::Named("wolf-sheep".into()));
/// sweep.vary.push(("wolves.cost".into(), "1,2".into()));
/// sweep.ticks = Some(20);
/// sweep.run(out, |note| eprintln!("note: {note}"), |_done, _all| true)?;
/// assert!(out.join("runs.csv").exists());
/// # Ok::<(), pasture::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Sweep {
    /// What every run begins from. Its start may also be the `manifest.json` of an earlier sweep.
    /// The runs' seeds follow from its seed, which is 0 if nothing names one.
    pub setup: Setup,
    /// Keys, each with its values as `A,B,C` or `FROM:TO:STEP`.
    pub vary: Vec<(String, String)>,
    /// A table with keys for its header, and a combination in each row.
    pub design: Option<Input>,
    /// Runs of each combination. The default is 10.
    pub runs: Option<NonZero<usize>>,
    /// Ticks to run. The default is the scenario's, or else 1,000, or a million with `until`.
    pub ticks: Option<u64>,
    /// A reason to stop a run early.
    pub until: Option<Until>,
    /// Also writes `series.csv`, with the counts at ticks this far apart.
    pub every: Option<NonZero<u64>>,
    /// Leaves earlier ticks out of the means, and adds the deviations, least and greatest values.
    pub measure_from: Option<u64>,
    /// Adds each run's births and deaths, by cause.
    pub events: bool,
    /// Threads to use, up to 1,024. The default is one for each core.
    pub threads: Option<NonZero<usize>>,
}

impl Sweep {
    /// Does the runs that the folder `out` still lacks, and writes the tables there.
    ///
    /// `on_note` gets each remark on input that was accepted with a caveat. `go_on` is told, on this
    /// thread and many times a second, how many runs are done and how many there are. If it answers
    /// false, the sweep fails as [interrupted](crate::ErrorKind::Interrupted), and the folder keeps
    /// the runs that were done.
    pub fn run(
        &self,
        out: impl AsRef<Path>,
        mut on_note: impl FnMut(&str),
        go_on: impl FnMut(usize, usize) -> bool,
    ) -> Result<()> {
        let (pool, mut opener) = (self.pool()?, self.setup.opener(std::sync::Arc::new(FileSystem)));
        let study = pool.install(|| self.study(&mut opener, None))?;
        opener.warnings.iter().for_each(|warning| on_note(&warning.to_string()));
        let (folder, warning) =
            claim(out.as_ref(), &study, Shard::WHOLE, pool.current_num_threads())?;
        warning.iter().for_each(|warning| on_note(&warning.to_string()));
        work(&pool, &folder, study.runs(), go_on)?;
        folder.finish(|| (), |path, tables| summary_plot(&study, tables)?.save(path)).map(drop)
    }

    /// One of its own, since it keeps every thread busy for long.
    fn pool(&self) -> Result<ThreadPool> {
        let threads = self.threads.map_or(0, Into::into);
        if threads > MAX_THREADS {
            return Err(Error::new(format!("{threads} threads are over the limit of 1024"))
                .help("leave the number out to use every core"));
        }
        ThreadPoolBuilder::new().num_threads(threads).build().map_err(|cause| {
            Error::new(format!("cannot start the threads: {cause}")).help("ask for fewer")
        })
    }
}

fn work(
    pool: &ThreadPool,
    folder: &Folder,
    runs: usize,
    mut go_on: impl FnMut(usize, usize) -> bool,
) -> Result<()> {
    let done = AtomicUsize::new(runs - folder.missing(Shard::WHOLE).count());
    let (stop, (sender, ending)) = (AtomicBool::new(false), mpsc::channel());
    let mut report = || {
        if !stop.load(Ordering::Relaxed) && !go_on(done.load(Ordering::Relaxed), runs) {
            stop.store(true, Ordering::Relaxed);
        }
    };
    report();
    pool.in_place_scope(|scope| {
        let (done, stop) = (&done, &stop);
        scope.spawn(move |_| {
            let on_done = || _ = done.fetch_add(1, Ordering::Relaxed);
            _ = sender.send(folder.work(Shard::WHOLE, stop, on_done));
        });
        loop {
            match ending.recv_timeout(BETWEEN_REPORTS) {
                Err(RecvTimeoutError::Timeout) => report(),
                // With no answer the work has panicked, which the scope passes on.
                ended => return ended.unwrap_or(Ok(())),
            }
        }
    })?;
    report();
    if stop.into_inner() { Err(Error::interrupted()) } else { Ok(()) }
}

/// Takes the folder, if there is memory for the shard's runs. The note says that it is tight.
pub(crate) fn claim<'a>(
    out: &'a Path,
    study: &'a Study,
    shard: Shard,
    threads: usize,
) -> Result<(Folder<'a>, Option<Warning>)> {
    // A new folder is not taken for a study that cannot start. An old one may have nothing to do.
    if !out.exists() {
        check_memory(study, threads.min(shard.share_of(study.runs())))?;
    }
    let folder = Folder::claim(out, study)?;
    let warning = check_memory(study, threads.min(folder.missing(shard).count()))?;
    Ok((folder, warning))
}

fn check_memory(study: &Study, at_once: usize) -> Result<Option<Warning>> {
    if at_once == 0 {
        return Ok(None);
    }
    study.memory(1).check()?;
    let need = study.memory(at_once);
    let checked = need.check().map(|()| need.warning());
    checked.map_err(|it| it.about(format_args!("{at_once} runs at once")).help("lower --threads"))
}
