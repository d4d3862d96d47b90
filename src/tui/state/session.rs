//! The run on screen, with all that is known about its past.

use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use super::{findings::Findings, recap::earlier_counts, trail::Trail};
use crate::{
    error::Result,
    formats::Recipe,
    model::{Census, Edit},
    study::Run,
    tui::last_run,
};

/// The memory for key frames.
const HISTORY_BYTES: usize = 256 << 20;
/// How long to work or wait before looking up.
const PATIENCE: Duration = Duration::from_millis(40);

pub(crate) struct Session {
    run: Run,
    recipe: Recipe,
    trail: Trail,
    findings: Findings,
    furthest: u64,
    /// The tick that is being recomputed towards.
    destination: Option<u64>,
    /// Whether that has already taken more than a frame.
    is_late: bool,
    is_unsaved: bool,
    /// The saved run that this one was opened from or saved to.
    file: Option<PathBuf>,
}

impl Session {
    pub fn new(mut run: Run, recipe: Recipe) -> Self {
        run.keep_key_frames(HISTORY_BYTES);
        let furthest = last_edit_due(&run);
        let (trail, findings) = (Trail::default(), Findings::default());
        let mut session = Self {
            run,
            recipe,
            trail,
            findings,
            furthest,
            destination: None,
            is_late: false,
            is_unsaved: false,
            file: None,
        };
        for (tick, counts) in (0..).zip(earlier_counts(&session.run).unwrap_or_default()) {
            session.record(tick, counts);
        }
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
        self.record(self.run.tick(), self.run.simulation().census());
        self.findings.watch_for_settling(&self.run);
    }

    fn record(&mut self, tick: u64, now: Census) {
        let before = tick.checked_sub(1).and_then(|tick| self.trail.at(tick));
        let names = &self.run.scenario().settings.names;
        self.findings.note_extinctions(tick, names, before.unwrap_or(&now), &now);
        self.trail.record(tick, now);
        self.furthest = self.furthest.max(tick);
    }

    pub fn furthest(&self) -> u64 {
        self.furthest
    }

    pub fn census_at(&self, tick: u64) -> Option<&Census> {
        self.trail.at(tick)
    }

    pub fn finding(&self) -> Option<String> {
        self.findings.describe(&self.run)
    }

    pub fn destination(&self) -> u64 {
        self.destination.unwrap_or(self.run.tick())
    }

    pub fn is_travelling(&self) -> bool {
        self.destination.is_some()
    }

    /// Only notes where to go, so that a burst of keys or a drag costs one journey.
    pub fn travel_to(&mut self, tick: u64) {
        (self.destination, self.is_late) = (Some(tick), false);
    }

    /// Gives up a journey that is taking long, where it has got to. False if there is none.
    pub fn stop_travelling(&mut self) -> bool {
        self.destination.take_if(|_| self.is_late).is_some()
    }

    /// Goes on with a journey until `deadline`, and collects findings. True if anything changed.
    pub fn catch_up(&mut self, deadline: Instant) -> Result<bool> {
        let Some(tick) = self.destination.take() else { return Ok(self.findings.collect()) };
        let from = self.run.tick();
        self.run.jump_towards(tick);
        if self.run.tick() != from {
            self.observe();
        }
        while self.run.tick() < tick {
            self.step()?;
            if self.run.tick() < tick && Instant::now() >= deadline {
                (self.destination, self.is_late) = (Some(tick), true);
                break;
            }
        }
        Ok(true)
    }

    /// Ends a journey, before something is done that depends on the tick. A long one into ticks
    /// that have never been run ends at the last that has.
    pub fn arrive(&mut self) -> Result<()> {
        self.catch_up(Instant::now() + PATIENCE)?;
        self.destination = self.destination.map(|tick| tick.min(self.furthest));
        while self.is_travelling() {
            self.catch_up(Instant::now() + PATIENCE)?;
        }
        Ok(())
    }

    /// When [`Self::catch_up`] is next worth calling.
    pub fn next_work(&self) -> Option<Instant> {
        let wait = if self.is_travelling() { Duration::ZERO } else { PATIENCE };
        (self.is_travelling() || self.findings.is_confirming()).then(|| Instant::now() + wait)
    }

    /// Makes edits at the tick on screen. They are undone as one, and with the edit before them if
    /// they `continue` it. True if that cut off later edits.
    pub fn edit(&mut self, edits: Vec<Edit>, continues: bool) -> Result<bool> {
        if edits.is_empty() {
            return Ok(false);
        }
        self.arrive()?;
        let had_future = !self.run.edits_due().is_empty();
        let mut edits = edits.into_iter().enumerate();
        edits.try_for_each(|(place, edit)| self.run.edit_joined(edit, continues || place > 0))?;
        self.start_new_future();
        Ok(had_future)
    }

    /// Takes the last edit back, and returns to the same tick without it. False if there is none.
    pub fn undo(&mut self) -> Result<bool> {
        self.arrive()?;
        let tick = self.run.tick();
        if !self.run.take_back_edit() {
            return Ok(false);
        }
        self.start_new_future();
        self.is_unsaved = self.file.is_some()
            || !self.run.edits_made().is_empty()
            || !self.run.edits_due().is_empty();
        self.furthest = tick.max(last_edit_due(&self.run));
        self.travel_to(tick);
        Ok(true)
    }

    fn start_new_future(&mut self) {
        let tick = self.run.tick();
        self.trail.forget_after(tick);
        self.trail.record(tick, self.run.simulation().census());
        self.findings.void_from(tick);
        (self.furthest, self.is_unsaved) = (tick, true);
    }

    pub fn has_unsaved_edits(&self) -> bool {
        self.is_unsaved
    }

    pub fn mark_saved(&mut self) {
        self.is_unsaved = false;
    }

    /// Notes the run's own file. The place for unsaved edits is no home, since it will be reused.
    pub fn came_from(&mut self, path: &Path) {
        self.file = path.canonicalize().ok();
        if last_run::paths().iter().any(|kept| self.is_own_file(kept)) {
            (self.file, self.is_unsaved) = (None, true);
        }
    }

    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    pub fn is_own_file(&self, path: &Path) -> bool {
        self.file.is_some() && path.canonicalize().ok() == self.file
    }
}

/// Its tick, or the present one if there is none.
fn last_edit_due(run: &Run) -> u64 {
    run.edits_due().last().map_or(run.tick(), |edit| edit.tick)
}
