//! Threads for long work, which the caller's own thread watches.

use std::{
    num::NonZero,
    sync::mpsc::{self, RecvTimeoutError},
    time::Duration,
};

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use crate::error::{Error, Result};

pub(crate) const MAX_THREADS: usize = 1024;
const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// A pool of its own, by default with a thread for each core.
pub(crate) fn pool(threads: Option<NonZero<usize>>) -> Result<ThreadPool> {
    builder(threads)?.build().map_err(refused)
}

/// Makes this thread one of the global pool's, so that sharing out work does not put it to sleep.
pub(crate) fn join_global_pool(threads: Option<NonZero<usize>>) -> Result<()> {
    builder(threads)?.use_current_thread().build_global().map_err(refused)
}

fn builder(threads: Option<NonZero<usize>>) -> Result<ThreadPoolBuilder> {
    match threads.map_or(0, Into::into) {
        threads @ ..=MAX_THREADS => Ok(ThreadPoolBuilder::new().num_threads(threads)),
        threads => {
            Err(Error::new(format!("{threads} threads are over the limit of {MAX_THREADS}"))
                .help("leave the number out to use every core"))
        }
    }
}

fn refused(cause: ThreadPoolBuildError) -> Error {
    Error::new(format!("cannot start the threads: {cause}")).help("ask for fewer with --threads")
}

/// Does `work` in the pool. This thread calls `look` before it, many times a second, and after it.
pub(super) fn watch(
    pool: &ThreadPool,
    work: impl FnOnce() -> Result<()> + Send,
    mut look: impl FnMut(),
) -> Result<()> {
    let (sender, ending) = mpsc::channel();
    look();
    pool.in_place_scope(|scope| {
        scope.spawn(move |_| _ = sender.send(work()));
        loop {
            match ending.recv_timeout(BETWEEN_LOOKS) {
                Err(RecvTimeoutError::Timeout) => look(),
                // With no answer the work has panicked, which the scope passes on.
                ended => return ended.unwrap_or(Ok(())).map(|()| look()),
            }
        }
    })
}
