//! The run that is shown, with all that is known about its past.

use std::{cell::RefCell, mem::replace, rc::Rc};

use super::{Follower, Status, chart_history::*, findings::Findings, outside::Seen, prelude::*};
use crate::{
    explain::{Explanation, Provenance},
    run::Branch,
};

const KEY_FRAME_BYTES: usize = 256 << 20;
/// A run of fewer ticks is not worth comparing with.
const LEAST_TO_COMPARE: u64 = 20;

/// A run that is being watched and edited.
pub struct LiveRun {
    pub(super) run: Run,
    recipe: Recipe,
    pub(crate) provenance: Provenance,
    /// Whether it began with anything but grass.
    pub(crate) has_agents: bool,
    pub(crate) follower: Option<Follower>,
    /// A scenario or world file that can be read again, with the options that were laid over it.
    pub(crate) scenario_file: Option<(PathBuf, Overrides)>,
    /// The scenario as the person wrote it, unless it is bundled or came in a saved run.
    pub(crate) own_text: Option<Arc<str>>,
    /// The saved run that this one was opened from or saved to.
    pub(super) file: Option<Seen>,
    /// The scenario's file and those that it names.
    pub(super) sources: Vec<Seen>,
    pub(super) is_unsaved: bool,
    /// Whether the person has changed a setting of its start, which is no edit, and not saved since.
    pub(super) has_unsaved_start: bool,
    /// The course before each undo, the latest last.
    pub(super) undone: Vec<Branch>,
    pub(super) history: ChartHistory,
    /// Of the run before, or of the future that an edit cut off.
    pub(super) previous: Option<ChartHistory>,
    /// The measures that somebody is looking at.
    pub(super) watched: Vec<String>,
    recall: Option<Recall>,
    /// The tick that cannot be left, and why.
    fault: Option<(u64, Error)>,
    findings: Findings,
    furthest: u64,
    /// The tick that is being recomputed towards.
    destination: Option<u64>,
    /// Whether that has already taken more than one slice of time.
    pub(crate) is_late: bool,
    explanation: RefCell<Option<(Arc<Settings>, Rc<Explanation>)>>,
    warnings: Vec<Warning>,
}

impl LiveRun {
    pub(crate) fn new(mut run: Run, recipe: Recipe) -> Self {
        run.keep_key_frames(KEY_FRAME_BYTES);
        let (start, view) = (run.scenario(), run.view());
        let mut live = Self {
            provenance: Provenance::of(&recipe, start),
            has_agents: view.has_animals()
                || view.count(Population::Zombies) > 0
                || start.settings.species.iter().any(|it| it.count.is_possible())
                || start.settings.zombies.rise_chance.is_possible(),
            follower: None,
            scenario_file: None,
            own_text: None,
            file: None,
            sources: Vec::new(),
            is_unsaved: false,
            has_unsaved_start: false,
            undone: Vec::new(),
            history: ChartHistory::new(view.settings()),
            previous: None,
            watched: Vec::new(),
            recall: (run.tick() > 0 && !is_large(&run)).then(|| Recall::of(&run, &[])),
            fault: None,
            findings: Findings::default(),
            furthest: last_edit_due(&run),
            destination: None,
            is_late: false,
            explanation: RefCell::default(),
            warnings: Vec::new(),
            run,
            recipe,
        };
        live.observe();
        live
    }

    pub(crate) fn settings(&self) -> &Arc<Settings> {
        self.run.view().settings()
    }

    /// The last tick that has been reached, or at which an edit waits.
    pub fn furthest(&self) -> u64 {
        self.furthest
    }

    /// Whether it is on a journey: on its way to another tick than the present one.
    pub fn is_travelling(&self) -> bool {
        self.destination.is_some()
    }

    /// The tick where its journey ends, or else the present one.
    pub fn destination(&self) -> u64 {
        self.destination.unwrap_or(self.run.tick())
    }

    /// The animal that is followed, as it was last seen.
    pub fn followed(&self) -> Option<&Animal> {
        self.follower.as_ref().map(|follower| &follower.animal)
    }

    /// The key that keeps the next tick from running, once that has been tried: a formula that gives
    /// no number, or data that have ended. The run goes on when a change has mended it.
    pub fn fault(&self) -> Option<&str> {
        self.failure()?.key()
    }

    pub(super) fn failure(&self) -> Option<&Error> {
        self.fault.as_ref().filter(|it| it.0 == self.run.tick()).map(|it| &it.1)
    }

    /// What has stopped the run, that it has settled, or else which population died out last. Ticks
    /// are written `t=12`, since `tick 12` always means the present one.
    pub fn finding(&self) -> Option<String> {
        if let Some(key) = self.fault() {
            return Some(format!("stopped by {key}"));
        }
        let settled = self.findings.settled_in(&self.run);
        if let Some(settled) = settled.filter(|it| it.since <= self.run.tick()) {
            let has_never_lived = settled.is_empty && settled.since == 0;
            return Some(if has_never_lived { "empty".to_owned() } else { settled.describe("t=") });
        }
        let (population, tick) = self.history.last_extinction(self.run.view())?;
        Some(format!("{} extinct at t={tick}", self.settings().names.of(population)))
    }

    /// The present rules in words. They are worked out again only when the settings change.
    pub(crate) fn explanation(&self) -> Rc<Explanation> {
        let (settings, mut known) = (self.settings(), self.explanation.borrow_mut());
        known.take_if(|it| !Arc::ptr_eq(&it.0, settings));
        let explain = || Rc::new(Explanation::of(&self.run.present_scenario(), &self.provenance));
        Rc::clone(&known.get_or_insert_with(|| (Arc::clone(settings), explain())).1)
    }

    /// The recipe of the start, with the seed and the settings that hold now.
    pub(crate) fn recipe_now(&self) -> Recipe {
        let mut recipe = self.recipe.clone();
        recipe.options.seed = Some(self.run.view().seed());
        for made in self.run.edits_made() {
            if let Edit::Set(key, value) = &made.edit {
                recipe.options.settings.push((key.clone(), value.clone()));
            }
        }
        recipe
    }

    /// What was drawn at tick 0, which counts as part of the start.
    pub(super) fn drawn_at_start(&self) -> Vec<Edit> {
        let edits = self.run.edits_made().iter().take_while(|it| it.tick == 0).map(|it| &it.edit);
        edits.filter(|it| !matches!(it, Edit::Set(..) | Edit::Reseed(_))).cloned().collect()
    }

    /// Notes the scenario or world file that it began from, so that it can be read again.
    pub(crate) fn set_scenario_file(&mut self, path: &Path) {
        let mut options = Overrides { seed: None, ..self.recipe.options.clone() };
        options.world.take_if(|world| Path::new(&world.name) == path);
        self.scenario_file = Some((path.to_owned(), options));
    }

    /// Keeps another run's counts to compare with, if it was of the same scenario.
    pub(super) fn compare_with(&mut self, other: &Self) {
        let is_brief = other.furthest < LEAST_TO_COMPARE;
        let previous = if is_brief { other.previous.as_ref() } else { Some(&other.history) };
        self.previous =
            previous.filter(|_| self.provenance.title == other.provenance.title).cloned();
    }

    pub(super) fn take_warnings(&mut self) -> Vec<Warning> {
        self.warnings.drain(..).chain(self.run.take_warnings()).collect()
    }

    /// The past of a measure that is new among these is worked out in the background.
    pub(super) fn watch(&mut self, measures: &[String]) {
        if self.watched == measures {
            return;
        }
        self.watched = measures.to_vec();
        if self.history.watch(measures) {
            self.history.record(self.run.view());
            self.recall_skipped();
        }
    }

    fn recall_skipped(&mut self) {
        let is_lacking = self.recall.is_some() || self.history.has_skipped(self.run.tick());
        if is_lacking && !is_large(&self.run) {
            self.recall = Some(Recall::of(&self.run, &self.watched));
        }
    }

    pub(crate) fn is_recalling(&self) -> bool {
        self.recall.is_some()
    }

    pub(super) fn step(&mut self) -> Result<()> {
        let tick = self.run.tick();
        let stepped = match &mut self.follower {
            Some(follower) => follower.step(&mut self.run),
            None => self.run.step(),
        };
        if self.run.tick() > tick {
            self.observe();
        } else if let Err(error) = &stepped {
            (self.fault, self.furthest) = (Some((tick, error.clone())), last_edit_due(&self.run));
        }
        stepped
    }

    fn observe(&mut self) {
        self.record();
        self.furthest = self.furthest.max(self.run.tick());
        self.findings.observe(&self.run);
    }

    fn record(&mut self) {
        self.history.record(self.run.view());
        if let Some(follower) = &mut self.follower {
            follower.observe(self.run.view());
        }
    }

    /// Only notes where to go, so that a burst of keys or a drag costs one journey.
    pub(super) fn travel_to(&mut self, tick: u64) {
        (self.destination, self.is_late) = (Some(tick), false);
    }

    /// Gives up a journey that is taking long, where it has got to. False if there is none.
    pub(super) fn stop_late_journey(&mut self) -> bool {
        self.destination.take_if(|_| self.is_late).is_some()
    }

    /// Goes on with the journey, by one tick at least.
    pub(super) fn travel(&mut self, has_time: impl Fn() -> bool) -> Result<()> {
        let Some(tick) = self.destination.take() else { return Ok(()) };
        let from = self.run.tick();
        // A jump forward could pass over the death of the animal that is followed.
        let is_dead = |follower: &Follower| matches!(follower.status, Status::Dead(..));
        if tick < from || self.follower.as_ref().is_none_or(is_dead) {
            self.run.jump_towards(tick);
        }
        if self.run.tick() != from {
            self.observe();
        }
        while self.run.tick() < tick {
            self.step()?;
            if self.run.tick() < tick && !has_time() {
                (self.destination, self.is_late) = (Some(tick), true);
                return Ok(());
            }
        }
        if self.recall.is_none() {
            self.recall_skipped();
        }
        Ok(())
    }

    /// Ends the journey. Once time is up, it goes no further than the furthest tick reached.
    pub(super) fn arrive(&mut self, has_time: impl Fn() -> bool) -> Result<()> {
        self.travel(has_time)?;
        self.destination = self.destination.map(|tick| tick.min(self.furthest));
        self.travel(|| true)
    }

    pub(super) fn has_background_work(&self) -> bool {
        self.findings.confirming.is_some() || self.recall.is_some()
    }

    /// Confirms a cycle, and then recalls the past. True if either has ended.
    pub(super) fn work_in_background(&mut self, has_time: impl Fn() -> bool) -> bool {
        while self.has_background_work() {
            let (ended, subject) = match self.findings.confirming.is_some() {
                true => (self.findings.confirm(), "cannot tell whether the run repeats"),
                false => (self.recall_tick(), "cannot chart the past of this run"),
            };
            match ended {
                Ok(false) if has_time() => continue,
                Ok(has_ended) => return has_ended,
                Err(error) => self.warnings.push(error.about(subject)),
            }
            return true;
        }
        false
    }

    /// True once the whole past is in the chart.
    fn recall_tick(&mut self) -> Result<bool> {
        let Some(mut recall) = self.recall.take() else { return Ok(false) };
        match recall.step()? {
            true => self.recall = Some(recall),
            false => self.history.fill_from(recall, self.run.tick()),
        }
        Ok(self.recall.is_none())
    }

    /// Makes edits at the present tick. They are undone as one, and with the edit before them if
    /// they are `joined` to it. A future that they leave is kept as a branch.
    pub(super) fn edit(&mut self, edits: Vec<Edit>, mut joined: bool) -> Result<()> {
        let left = (self.furthest > self.run.tick()).then(|| self.run.course(self.furthest));
        let before = self.run.edits_made().len();
        let mut edits = edits.into_iter();
        let made = edits.try_for_each(|it| self.run.edit_joined(it, replace(&mut joined, true)));
        if self.run.edits_made().len() > before {
            left.into_iter().for_each(|branch| self.run.keep_branch(branch));
            self.undone.clear();
            self.start_new_future();
        }
        made
    }

    /// Makes those of another run's edits that can be made here, as one step of undo.
    pub(super) fn inherit(&mut self, edits: Vec<Edit>) {
        for edit in edits {
            if let Err(error) = self.run.edit_joined(edit, !self.run.edits_made().is_empty()) {
                self.warnings.push(error.about("left out part of what you drew"));
            }
        }
        if !self.run.edits_made().is_empty() {
            self.start_new_future();
        }
    }

    /// Takes the last edit back, and sets out for the same tick without it. False if there is none.
    pub(super) fn undo(&mut self) -> bool {
        let (tick, before) = (self.run.tick(), self.run.course(self.furthest));
        if !self.run.take_back_edit() {
            return false;
        }
        self.run.keep_edits_of(before.clone());
        self.undone.push(before);
        self.follow_course_to(tick);
        true
    }

    /// Takes back the last undo, and sets out for a tick at which that shows. False if there is none.
    pub(super) fn redo(&mut self) -> bool {
        let Some(course) = self.undone.pop() else { return false };
        let tick = self.run.tick().max(course.fork(&self.run));
        self.run.switch_to(&course);
        self.follow_course_to(tick);
        true
    }

    /// Sets out for the end of a branch, and keeps the present course as one.
    pub(super) fn switch_to(&mut self, branch: &Branch) {
        let left = self.run.course(self.furthest);
        self.run.switch_to(branch);
        self.follow_course_to(branch.last_tick);
        self.run.keep_branch(left);
        self.undone.clear();
    }

    /// To be called once the run has other edits than it had.
    fn follow_course_to(&mut self, tick: u64) {
        // Its id may now belong to another animal.
        self.follower = None;
        self.start_new_future();
        self.furthest = self.furthest.max(tick).max(last_edit_due(&self.run));
        self.travel_to(tick);
    }

    fn start_new_future(&mut self) {
        let tick = self.run.tick();
        if self.furthest >= tick + LEAST_TO_COMPARE {
            self.previous = Some(self.history.clone());
        }
        self.history.forget_from(tick);
        self.fault = None;
        if let Some(recall) = &mut self.recall {
            recall.last_tick = recall.last_tick.min(tick);
        }
        self.follower.take_if(|it| !it.outlasts_change_at(tick));
        self.record();
        self.furthest = self.run.absorb_branch().unwrap_or(0).max(tick);
        (self.findings, self.is_unsaved) = (Findings::default(), true);
    }
}

/// Whether a second copy of a run would be a burden.
pub(super) fn is_large(run: &Run) -> bool {
    run.view().is_large()
}

/// The tick of the last edit that lies ahead, or the present one if there is none.
fn last_edit_due(run: &Run) -> u64 {
    run.edits_due().last().map_or(run.tick(), |edit| edit.tick)
}
