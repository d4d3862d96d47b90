//! The run on screen, with all that is known about its past.

use std::{
    cell::RefCell,
    path::{Path, PathBuf},
    rc::Rc,
    sync::Arc,
    time::{Duration, Instant},
};

use super::{findings::Findings, task::Task};
use crate::{
    error::Result,
    explain::{Explanation, Provenance},
    formats::{Overrides, Recipe},
    model::{Edit, Population, Settings},
    run::{Replay, Run},
    session::{ChartHistory, Follower, Status},
    tui::last_run,
};

/// The memory for key frames.
const HISTORY_BYTES: usize = 256 << 20;
/// How long to work or wait before looking up.
const PATIENCE: Duration = Duration::from_millis(40);
/// A run of fewer ticks is not worth comparing with.
const LEAST_TO_COMPARE: u64 = 20;

pub(crate) struct Session {
    run: Run,
    recipe: Recipe,
    pub(in crate::tui) provenance: Provenance,
    pub(in crate::tui) scenario_file: Option<ScenarioFile>,
    pub(in crate::tui) follower: Option<Follower>,
    /// Whether it began with anything but grass.
    pub(in crate::tui) has_agents: bool,
    explanation: RefCell<Option<(Arc<Settings>, Rc<Explanation>)>>,
    chart_history: ChartHistory,
    /// Of the run before, or of the future that an edit cut off.
    previous: Option<ChartHistory>,
    /// Works out the past of a reopened run, which holds up to this tick.
    past: Option<(Task<ChartHistory>, u64)>,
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

/// A scenario or world file that can be read again, with the options that were laid over it.
#[derive(Clone)]
pub(in crate::tui) struct ScenarioFile {
    pub path: PathBuf,
    pub options: Overrides,
}

impl Session {
    pub fn new(mut run: Run, recipe: Recipe) -> Self {
        run.keep_key_frames(HISTORY_BYTES);
        let (start, state) = (run.scenario(), run.view());
        let mut agents = start.settings.names.populations().filter(|&it| it != Population::Grass);
        let mut session = Self {
            provenance: Provenance::of(&recipe, start),
            scenario_file: None,
            follower: None,
            has_agents: agents.any(|it| state.count(it) > 0)
                || start.settings.species.iter().any(|it| it.count.0 > 0)
                || start.settings.zombies.rise_chance.is_possible(),
            chart_history: ChartHistory::new(state),
            explanation: RefCell::default(),
            previous: None,
            past: None,
            findings: Findings::default(),
            furthest: last_edit_due(&run),
            destination: None,
            is_late: false,
            is_unsaved: false,
            file: None,
            run,
            recipe,
        };
        if session.run.tick() > 0 && !session.is_large() {
            session.past = Some((recall(&session.run), session.run.tick()));
        }
        session.observe();
        session
    }

    /// Whether a second copy of it would be a burden.
    pub fn is_large(&self) -> bool {
        let state = self.run.view();
        let animals: u64 =
            state.settings().names.species_ids().map(|it| state.count(it.into())).sum();
        animals > 1 << 21 || state.grid().size.cells() > 1 << 27
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub(in crate::tui) fn chart_history(&self) -> &ChartHistory {
        &self.chart_history
    }

    pub(in crate::tui) fn previous(&self) -> Option<&ChartHistory> {
        self.previous.as_ref()
    }

    /// The present rules in words. They are worked out again only when the settings change.
    pub(in crate::tui) fn explanation(&self) -> Rc<Explanation> {
        let (settings, mut known) = (self.run.view().settings(), self.explanation.borrow_mut());
        known.take_if(|it| !Arc::ptr_eq(&it.0, settings));
        let explain = || Rc::new(Explanation::of(&self.run.present_scenario(), &self.provenance));
        Rc::clone(&known.get_or_insert_with(|| (Arc::clone(settings), explain())).1)
    }

    /// Keeps another run's counts to compare with, if it was of the same scenario.
    pub(in crate::tui) fn succeed(&mut self, other: &Self) {
        let is_brief = other.furthest < LEAST_TO_COMPARE;
        let previous = if is_brief { other.previous() } else { Some(&other.chart_history) };
        self.previous =
            previous.filter(|_| self.provenance.title == other.provenance.title).cloned();
    }

    /// Gives up the memory that only makes rewinding quick.
    pub(in crate::tui) fn shelve(&mut self) {
        self.run.forget_key_frames();
    }

    /// The recipe of the start, with the seed and the settings that hold now.
    pub(in crate::tui) fn recipe_now(&self) -> Recipe {
        let mut recipe = self.recipe.clone();
        recipe.options.seed = Some(self.run.view().seed());
        for made in self.run.edits_made() {
            if let Edit::Set(key, value) = &made.edit {
                recipe.options.settings.push((key.clone(), value.clone()));
            }
        }
        recipe
    }

    pub fn step(&mut self) -> Result<()> {
        let stepped = match &mut self.follower {
            Some(follower) => follower.step(&mut self.run),
            None => self.run.step(),
        };
        self.observe();
        stepped
    }

    fn observe(&mut self) {
        self.record();
        self.furthest = self.furthest.max(self.run.tick());
        self.findings.watch_for_settling(&self.run);
    }

    fn record(&mut self) {
        self.chart_history.record(self.run.view());
        self.follower.iter_mut().for_each(|it| it.observe(self.run.view()));
    }

    pub fn furthest(&self) -> u64 {
        self.furthest
    }

    pub fn finding(&self) -> Option<String> {
        self.findings.describe(&self.run, &self.chart_history)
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
        let Some(tick) = self.destination.take() else {
            return Ok(self.findings.collect() | self.collect_past());
        };
        let from = self.run.tick();
        // A jump forward could pass over the death of the animal that is followed.
        if tick < from
            || self.follower.as_ref().is_none_or(|it| matches!(it.status, Status::Dead(..)))
        {
            self.run.jump_towards(tick);
        }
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

    fn collect_past(&mut self) -> bool {
        let Some((task, last)) = &mut self.past else { return false };
        let Some(result) = task.collect() else { return false };
        if let Ok(past) = result {
            self.chart_history.fill_from(past, *last, self.run.tick());
        }
        self.past = None;
        true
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
        let is_busy = self.is_travelling() || self.findings.is_confirming() || self.past.is_some();
        is_busy.then(|| Instant::now() + wait)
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

    /// Makes those edits that can be made, as one step of undo. Returns their number.
    pub(in crate::tui) fn inherit(&mut self, edits: Vec<Edit>) -> usize {
        for edit in edits {
            drop(self.run.edit_joined(edit, !self.run.edits_made().is_empty()));
        }
        if !self.run.edits_made().is_empty() {
            self.start_new_future();
        }
        self.run.edits_made().len()
    }

    /// Takes the last edit back, and returns to the same tick without it. False if there is none.
    pub fn undo(&mut self) -> Result<bool> {
        self.arrive()?;
        let tick = self.run.tick();
        if !self.run.take_back_edit() {
            return Ok(false);
        }
        // Without the edit, its id may belong to another animal.
        self.follower = None;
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
        if self.furthest >= tick + LEAST_TO_COMPARE {
            self.previous = Some(self.chart_history.clone());
        }
        self.chart_history.forget_after(tick);
        self.past.iter_mut().for_each(|(_, last)| *last = tick.min(*last));
        self.follower.take_if(|it| !it.outlasts_change_at(tick));
        self.record();
        self.findings.void();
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

    /// Notes the file that the start was read from, so that it can be read again.
    pub fn was_read_from(&mut self, path: &Path) {
        let mut options = Overrides { seed: None, ..self.recipe.options.clone() };
        options.world.take_if(|world| Path::new(&world.name) == path);
        self.scenario_file =
            path.is_file().then(|| ScenarioFile { path: path.to_owned(), options });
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

/// The counts that led up to a reopened run, which its file does not hold.
fn recall(run: &Run) -> Task<ChartHistory> {
    let mut chart_history = ChartHistory::new(run.view());
    Task::start(Replay::of(run), |replay, go_on| {
        replay.play(|past| go_on(past.tick()).map(|()| chart_history.record(past.view())))?;
        Ok(chart_history)
    })
}
