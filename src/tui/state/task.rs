//! Going through a run again on another thread, so that the keys are still heard.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    thread::{self, JoinHandle},
};

use crate::{
    error::{Error, Result},
    run::Replay,
};

#[derive(Default)]
struct Progress {
    tick: AtomicU64,
    is_cancelled: AtomicBool,
}

/// Dropping it ends the work at its next tick.
pub(in crate::tui) struct Task<T> {
    thread: Option<JoinHandle<Result<T>>>,
    progress: Arc<Progress>,
    last_tick: u64,
}

/// Takes the tick that has been reached, and fails if the work is no longer wanted.
type GoOn<'a> = &'a dyn Fn(u64) -> Result<()>;

impl<T: Send + 'static> Task<T> {
    pub fn start(
        replay: Replay,
        work: impl FnOnce(Replay, GoOn) -> Result<T> + Send + 'static,
    ) -> Self {
        let (progress, last_tick) = (Arc::<Progress>::default(), replay.last_tick());
        let shared = Arc::clone(&progress);
        let go_on = move |tick| {
            shared.tick.store(tick, Relaxed);
            if shared.is_cancelled.load(Relaxed) { Err(Error::new("cancelled")) } else { Ok(()) }
        };
        Self { thread: Some(thread::spawn(move || work(replay, &go_on))), progress, last_tick }
    }

    pub fn percent_done(&self) -> u64 {
        self.progress.tick.load(Relaxed).saturating_mul(100) / self.last_tick.max(1)
    }

    /// The result, once there is one.
    pub fn collect(&mut self) -> Option<Result<T>> {
        let thread = self.thread.take_if(|thread| thread.is_finished())?;
        Some(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.progress.is_cancelled.store(true, Relaxed);
        // A file that is being written must be finished or withdrawn before the program ends.
        drop(self.thread.take().map(JoinHandle::join));
    }
}
