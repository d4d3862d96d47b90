//! Putting what the session writes into files. Long work has a thread of its own.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    thread::{self, JoinHandle},
};

use super::*;
use crate::{
    host::output::{self, Output},
    session::{Job, Overwrite, Product, shown},
    tui::machine::is_same_file,
};

pub(super) const POLL_INTERVAL: Duration = Duration::from_millis(30);

/// A job on its thread. Dropping it gives the job up, and leaves any old file as it was.
pub(super) struct Task {
    product: Product,
    path: PathBuf,
    /// To be said once it is saved.
    remark: Option<String>,
    progress: Arc<Progress>,
    thread: Option<JoinHandle<Result<()>>>,
}

#[derive(Default)]
struct Progress {
    percent: AtomicU64,
    is_cancelled: AtomicBool,
}

impl Task {
    fn start(job: Job, product: Product, path: PathBuf, remark: Option<String>) -> Self {
        let progress = Arc::<Progress>::default();
        let (shared, target) = (Arc::clone(&progress), path.clone());
        let go_on = move |percent| {
            shared.percent.store(percent, Relaxed);
            !shared.is_cancelled.load(Relaxed)
        };
        let thread = thread::spawn(move || {
            let mut output = Output::create(&target)?;
            if job.advance(&mut output, go_on)?.is_none() { output.finish() } else { Ok(()) }
        });
        Self { product, path, remark, progress, thread: Some(thread) }
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        self.progress.is_cancelled.store(true, Relaxed);
        // A file that is being written must be finished or withdrawn before the program ends.
        drop(self.thread.take().map(JoinHandle::join));
    }
}

impl App {
    pub(super) fn save(&mut self, product: Product, path: PathBuf) -> Result<()> {
        let own = self.state.session.own_file();
        let own = own.filter(|it| product == Product::Run && is_same_file(it.0, &path));
        let obstacle = match own.map(|it| it.1) {
            Some(Overwrite::ChangedOutside) => "has been changed since this run was last in it",
            None if path.exists() => "exists already",
            _ => return self.write(product, path),
        };
        let question = format!("{} {obstacle}. Replace it?", shown(&path));
        self.dialogs.push(Notice::question(question, Action::Overwrite(product, path)));
        Ok(())
    }

    pub(super) fn write(&mut self, product: Product, path: PathBuf) -> Result<()> {
        if let Some(job) = Job::new(&self.state.session, product, &path) {
            output::check(&path, 0)?;
            let remark = self.state.session.early_end(product);
            self.tasks.push(Task::start(job, product, path, remark));
            return Ok(());
        }
        let mut output = Output::create(&path)?;
        self.state.session.write(product, &path, &mut output)?;
        output.finish()?;
        self.send(Command::Saved(product, path))
    }

    /// Says how the first of the tasks is getting on. True if there is one.
    pub(super) fn poll_tasks(&mut self) -> Result<bool> {
        let Some(task) = self.tasks.first_mut() else { return Ok(false) };
        self.state.message = None;
        let Some(thread) = task.thread.take_if(|thread| thread.is_finished()) else {
            let (name, percent) = (shown(&task.path), task.progress.percent.load(Relaxed));
            let then = if self.is_quitting { " Then pasture quits; q gives it up." } else { "" };
            self.state.say(format!("Saving {name}: {percent}%.{then}"));
            return Ok(true);
        };
        let saved = Command::Saved(task.product, task.path.clone());
        let remark = self.tasks.remove(0).remark.take();
        if let Err(error) = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)) {
            self.is_quitting = false;
            return self.send(Command::Pause).and(Err(error));
        }
        self.has_quit |= self.is_quitting && self.tasks.is_empty();
        self.send(saved)?;
        remark.into_iter().for_each(|it| self.state.say(it));
        Ok(true)
    }

    /// The first time, it waits for the tasks.
    pub(super) fn quit(&mut self) -> Result<()> {
        self.has_quit = self.tasks.is_empty() || self.is_quitting;
        self.is_quitting = true;
        self.dialogs.clear();
        self.send(Command::Pause)
    }
}
