//! Replacing the run by a new one, and undoing that.

use super::{Pace, live_run::is_large, prelude::*};
use crate::{error::printable, model::Memory};

/// How many replaced runs undo can go back through, unless they are large.
const MOST_REPLACED: usize = 16;

pub(super) struct Replaced {
    live: LiveRun,
    limit: Option<u64>,
    /// How many edits the later of the two runs began with. They are no step of undo of their own.
    inherited: usize,
}

impl Session {
    pub(super) fn restart(&mut self) -> Result<()> {
        self.begin(self.live.recipe_now(), self.live.drawn_at_start())?;
        self.say("Restarted with these settings.");
        if self.live.previous.is_some() {
            self.say("The faint lines are the run before.");
        }
        self.remind_of_sources();
        Ok(())
    }

    pub(super) fn restart_with_new_seed(&mut self) -> Result<()> {
        let mut recipe = self.live.recipe_now();
        recipe.options.seed = Some(self.front_end.new_seed());
        self.begin(recipe, Vec::new()).map(|()| self.remind_of_sources())
    }

    /// Begins a run of the same scenario. Nothing changes until it is known to work.
    pub(super) fn begin(&mut self, mut recipe: Recipe, drawing: Vec<Edit>) -> Result<()> {
        let start = recipe.build_titled(&mut self.opener.warnings)?;
        Memory::to_start(&start, &start.settings).check_within(self.front_end.memory())?;
        let mut live = LiveRun::new(Run::following(start, &mut recipe)?, recipe);
        live.own_text = self.live.own_text.clone();
        live.scenario_file = self.live.scenario_file.clone();
        live.sources = self.live.sources.clone();
        live.has_unsaved_start = self.live.has_unsaved_start;
        live.inherit(drawing);
        let inherited = live.run.edits_made().len();
        self.replace(live, inherited)?;
        self.pace.restart();
        Ok(())
    }

    /// Fails if that would lose edits.
    pub(super) fn replace(&mut self, mut live: LiveRun, inherited: usize) -> Result<()> {
        let edits = self.run().edits_made().iter().chain(self.run().edits_due());
        let drawn = edits.filter(|it| !matches!(it.edit, Edit::Set(..))).count();
        // A restart takes the changed start along, so a dragged slider leaves no files behind.
        self.live.is_unsaved |= self.live.has_unsaved_start && !live.has_unsaved_start;
        self.autosave_before_leaving(drawn > inherited)?;
        self.autosave_notebook_before(self.passes_notebook_to(&live.run))?;
        live.compare_with(&self.live);
        let mut old = self.swap(live);
        old.undone.clear();
        self.undone_runs.clear();
        let room = if is_large(&old.run) { 0 } else { MOST_REPLACED - 1 };
        self.replaced.drain(..self.replaced.len().saturating_sub(room));
        self.replaced.push(Replaced { live: old, limit: self.pace.limit, inherited });
        Ok(())
    }

    /// Returns the one that was shown.
    fn swap(&mut self, mut live: LiveRun) -> LiveRun {
        self.pass_notebook(&mut live.run);
        let mut old = std::mem::replace(&mut self.live, live);
        old.run.forget_key_frames();
        self.live.watch(&old.watched);
        self.tools.selection = None;
        if old.run.scenario().size() != self.run().scenario().size() {
            self.outcomes.push(Outcome::NewSize);
        }
        self.views.shown.forget_ranges();
        if old.settings().layers() != self.live.settings().layers() {
            self.views = Default::default();
        }
        let (names, tool) = (&self.live.settings().names, self.tools.tool);
        if *names != old.settings().names {
            self.outcomes.push(Outcome::NewNames);
        }
        let had_no_pens = old.settings().names.populations().next().is_none();
        let usual = self.live.usual_tool();
        let is_outdated = tool == old.usual_tool() && tool != usual;
        if tool == Tool::Follow || had_no_pens || is_outdated || !tool.exists_among(names) {
            self.choose(usual);
        }
        old
    }

    /// The run's own edits go first, and then the load or restart that began it.
    pub(super) fn undo(&mut self) -> Result<()> {
        let edits = self.run().edits_made().len();
        if self.replaced.last().is_none_or(|it| edits > it.inherited) {
            if !self.live.undo() {
                self.say("There is no edit to undo.");
            }
            return Ok(());
        }
        if !self.run().edits_due().is_empty() || !self.run().branches().is_empty() {
            self.autosave_before_leaving(true)?;
        }
        let is_passed_on =
            self.replaced.last().is_none_or(|it| self.passes_notebook_to(&it.live.run));
        self.autosave_notebook_before(is_passed_on)?;
        if let Some(earlier) = self.replaced.pop() {
            let left = self.return_to(earlier);
            self.undone_runs.push(left);
            self.outcomes.push(Outcome::Tip(Tip::Redo));
        }
        Ok(())
    }

    /// In the opposite order to undo.
    pub(super) fn redo(&mut self) -> Result<()> {
        if self.live.redo() {
            return Ok(());
        } else if self.undone_runs.is_empty() {
            self.say("There is nothing to redo.");
            let has_branches = !self.run().branches().is_empty();
            self.outcomes.extend(has_branches.then_some(Outcome::Tip(Tip::Branches)));
            return Ok(());
        }
        self.autosave_before_leaving(false)?;
        let is_passed_on =
            self.undone_runs.last().is_none_or(|it| self.passes_notebook_to(&it.live.run));
        self.autosave_notebook_before(is_passed_on)?;
        if let Some(later) = self.undone_runs.pop() {
            let left = self.return_to(later);
            self.replaced.push(left);
        }
        Ok(())
    }

    /// Gives the run that is left.
    fn return_to(&mut self, Replaced { live, limit, inherited }: Replaced) -> Replaced {
        let (title, tick) = (printable(&live.provenance.title), live.run.tick());
        let left = Replaced { live: self.swap(live), limit: self.pace.limit, inherited };
        self.pace = Pace::new(self.pace.speed, limit, true);
        self.say(format!("Back in {title} at t={tick}, and paused."));
        left
    }

    fn autosave_before_leaving(&mut self, loses_drawing: bool) -> Result<()> {
        if !self.is_unsaved() {
            return Ok(());
        }
        self.autosave().map_err(|error| error.about("the present run cannot be kept"))?;
        match self.last_autosave.as_ref().filter(|file| !self.front_end.is_autosave(file)) {
            Some(file) => self.say(format!("The run before is kept in {}.", shown(file))),
            None if loses_drawing => {
                self.advise("The run before, with its edits, is kept.", Tip::OpenAutosave);
            }
            None => {}
        }
        Ok(())
    }

    /// Whether it has edits, a changed start or a notebook that no file holds.
    pub fn has_unsaved_work(&self) -> bool {
        self.is_unsaved() || self.live.has_unsaved_start || self.has_unsaved_notebook()
    }

    /// Autosaves the run if it has unsaved edits, as a front end must before it ends. Gives the
    /// file of this session's latest autosave.
    pub fn autosave(&mut self) -> Result<Option<&Path>> {
        if self.has_unsaved_work() {
            self.last_autosave = Some(self.front_end.autosave(self.run())?);
        }
        Ok(self.last_autosave.as_deref())
    }
}
