//! The run on screen, with all that is known about its past.

use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use super::{findings::Findings, trail::Trail};
use crate::{
    error::Result,
    formats::Recipe,
    model::{Counts, Edit},
    study::Run,
};

/// The memory for key frames.
const HISTORY_BYTES: usize = 256 << 20;
/// A journey through time that takes longer than this goes on between frames.
const PATIENCE: Duration = Duration::from_millis(40);

pub(crate) struct Session {
    run: Run,
    recipe: Recipe,
    trail: Trail,
    findings: Findings,
    furthest: u64,
    /// The tick that is being recomputed towards.
    destination: Option<u64>,
    is_unsaved: bool,
    /// The saved run that this one was opened from or saved to.
    file: Option<PathBuf>,
}

impl Session {
    pub fn new(mut run: Run, recipe: Recipe) -> Self {
        run.keep_key_frames(HISTORY_BYTES);
        let furthest = run.edits_due().last().map_or(run.tick(), |edit| edit.tick);
        let (trail, findings) = (Trail::default(), Findings::default());
        let mut session = Self {
            run,
            recipe,
            trail,
            findings,
            furthest,
            destination: None,
            is_unsaved: false,
            file: None,
        };
        session.observe();
        session
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn title(&self) -> String {
        self.recipe.title()
    }

    /// The recipe of the start, with the settings that have been changed since.
    pub(in crate::tui) fn recipe_now(&self) -> Recipe {
        let mut recipe = self.recipe.clone();
        recipe.options.settings.extend(self.run.edits_made().iter().filter_map(|made| {
            match &made.edit {
                Edit::Set(key, value) => Some((key.clone(), value.clone())),
                _ => None,
            }
        }));
        recipe
    }

    pub fn step(&mut self) -> Result<()> {
        let stepped = self.run.step();
        self.observe();
        stepped
    }

    fn observe(&mut self) {
        let (tick, now) = (self.run.tick(), self.run.counts());
        let before = tick.checked_sub(1).and_then(|tick| self.trail.at(tick));
        self.trail.record(tick, now);
        self.findings.observe(&self.run, before.unwrap_or(now), now);
        self.furthest = self.furthest.max(tick);
    }

    pub fn furthest(&self) -> u64 {
        self.furthest
    }

    pub fn counts_at(&self, tick: u64) -> Option<Counts> {
        self.trail.at(tick)
    }

    pub fn finding(&self) -> Option<String> {
        self.findings.describe(&self.run, self.run.counts())
    }

    pub fn destination(&self) -> u64 {
        self.destination.unwrap_or(self.run.tick())
    }

    pub fn is_travelling(&self) -> bool {
        self.destination.is_some()
    }

    pub fn travel_to(&mut self, tick: u64) -> Result<()> {
        let from = self.run.tick();
        self.run.jump_towards(tick)?;
        if self.run.tick() != from {
            self.observe();
        }
        self.destination = Some(tick);
        self.catch_up(Instant::now() + PATIENCE).map(drop)
    }

    /// Gives up a journey where it has got to.
    pub fn stop_travelling(&mut self) {
        self.destination = None;
    }

    /// Goes on with a journey until `deadline`, and collects findings. True if anything changed.
    pub fn catch_up(&mut self, deadline: Instant) -> Result<bool> {
        let was_travelling = self.is_travelling();
        while let Some(tick) = self.destination.take().filter(|&tick| self.run.tick() < tick) {
            self.step()?;
            self.destination = (self.run.tick() < tick).then_some(tick);
            if Instant::now() >= deadline {
                break;
            }
        }
        Ok(self.findings.collect() | was_travelling)
    }

    /// When [`Self::catch_up`] is next worth calling.
    pub fn next_work(&self) -> Option<Instant> {
        let wait = if self.is_travelling() { Duration::ZERO } else { PATIENCE };
        (self.is_travelling() || self.findings.is_confirming()).then(|| Instant::now() + wait)
    }

    /// Makes edits at the tick on screen. They are undone as one, and with the edit before them if
    /// they `continue` it.
    pub fn edit(&mut self, edits: Vec<Edit>, continues: bool) -> Result<()> {
        if edits.is_empty() {
            return Ok(());
        }
        let mut edits = edits.into_iter().enumerate();
        edits.try_for_each(|(place, edit)| self.run.edit_joined(edit, continues || place > 0))?;
        self.destination = None;
        self.start_new_future();
        Ok(())
    }

    /// Takes the last edit back, and returns to the same tick without it. False if there is none.
    pub fn undo(&mut self) -> Result<bool> {
        let tick = self.destination();
        if !self.run.take_back_edit()? {
            return Ok(false);
        }
        self.start_new_future();
        self.is_unsaved = self.file.is_some()
            || !self.run.edits_made().is_empty()
            || !self.run.edits_due().is_empty();
        self.travel_to(tick).map(|()| true)
    }

    fn start_new_future(&mut self) {
        let tick = self.run.tick();
        self.trail.forget_after(tick);
        self.trail.record(tick, self.run.counts());
        self.findings.void_from(tick);
        (self.furthest, self.is_unsaved) = (tick, true);
    }

    pub fn has_unsaved_edits(&self) -> bool {
        self.is_unsaved
    }

    pub fn mark_saved(&mut self) {
        self.is_unsaved = false;
    }

    /// Notes the run's own file. If that has since been `overwritten`, the run is unsaved again.
    pub fn came_from(&mut self, path: &Path, overwritten: Option<&Path>) {
        self.file = path.canonicalize().ok();
        self.is_unsaved |= overwritten.is_some_and(|path| self.is_own_file(path));
    }

    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    pub fn is_own_file(&self, path: &Path) -> bool {
        self.file.is_some() && path.canonicalize().ok() == self.file
    }
}
