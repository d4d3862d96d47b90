//! Keeping runs to compare, and what a person writes about them.

use super::{Comparing, prelude::*, timer};
use crate::{
    error::{Hint, phrase},
    explain::{trials, words::counted},
    model::{Blank, Notebook, TimedEdit, Trial, check_text},
    study::Comparison,
};

/// A shorter control would leave nothing to see.
const LEAST_TICKS: u64 = 10;

impl Session {
    /// The runs that are kept. Their numbers are worked out by [`advance`](Self::advance).
    pub fn comparison(&self) -> &Comparison {
        &self.comparison
    }

    /// What the person has written there.
    pub fn filled(&self, blank: &Blank) -> &str {
        self.run().notebook.text(blank)
    }

    pub(super) fn fill(&mut self, blank: Blank, text: String) -> Result<()> {
        check_text(&text)?;
        Arc::make_mut(&mut self.live.run.notebook).fill(blank, text);
        Ok(())
    }

    pub(super) fn compare(&mut self, what: Comparing) -> Result<()> {
        match what {
            Comparing::Keep => self.keep_to_compare()?,
            Comparing::RepeatOrStop => self.repeat_or_stop(),
            Comparing::Drop(place) => self.drop_compared(place)?,
            Comparing::ReturnTo(place) => self.return_to_compared(place)?,
        }
        Ok(())
    }

    fn keep_to_compare(&mut self) -> Result<()> {
        let (run, kept) = (self.run(), &self.run().notebook.trials);
        let edits = run.edits_made().iter().cloned().collect();
        let trial = Trial { start: run.scenario().clone(), edits, ticks: run.tick() };
        let twin = kept.iter().position(|it| trials::differences(&trial, it).is_empty());
        if run.view().is_large() {
            return Err(Error::new("this run is too large to repeat in the background")
                .help(phrase!["compare such runs with ", Hint::Sweep]));
        } else if self.has_idle_change(&trial) {
            let text = "The last change has had no time to act. Restart, or let the run go on.";
            self.advise(text, Tip::Restart);
        } else if let Some(place) = twin {
            self.keep_again(place, trial);
        } else if kept.len() == Notebook::MAX_TRIALS {
            self.advise("Six runs stand beside the control, which is the most.", Tip::DropKept);
        } else if kept.is_empty() && trial.ticks < LEAST_TICKS {
            self.say("Let the run go on first, for as long as you want to compare.");
        } else {
            self.change_trials(|notebook| notebook.trials.push(Arc::new(trial)));
            self.say_what_was_kept();
        }
        Ok(())
    }

    /// Whether a setting was changed at the very end of the comparison, and would seem to do nothing.
    fn has_idle_change(&self, trial: &Trial) -> bool {
        let end = trial.ticks.max(self.comparison.ticks());
        let is_idle = |it: &TimedEdit| it.tick == end && matches!(it.edit, Edit::Set(..));
        !self.comparison.runs().is_empty() && trial.edits.iter().any(is_idle)
    }

    fn keep_again(&mut self, place: usize, trial: Trial) {
        let (letter, ticks) = (self.comparison.runs()[place].letter(), trial.ticks);
        if ticks <= self.comparison.ticks() {
            return self
                .advise(format!("This run is kept already, as {letter}."), Tip::KeepAnother);
        }
        self.change_trials(|notebook| notebook.trials[place] = Arc::new(trial));
        self.say(format!("This run is kept as {letter}. The comparison now goes to t={ticks}."));
        self.outcomes.push(Outcome::Compared);
    }

    fn say_what_was_kept(&mut self) {
        let ticks = self.comparison.ticks();
        match self.comparison.runs() {
            [_, .., last] => {
                let text = format!("Kept as {}: {}.", last.letter(), last.label());
                let is_repeated = self.comparison.is_repeated();
                self.advise(text, if is_repeated { Tip::SeeComparison } else { Tip::Repeat });
            }
            _ => self.advise(format!("Kept as the control, to t={ticks}."), Tip::KeepAnother),
        }
        self.outcomes.push(Outcome::Compared);
    }

    fn repeat_or_stop(&mut self) {
        let runs = self.comparison.runs().len();
        if runs == 0 {
            return self.advise("No run is kept to compare yet.", Tip::Keep);
        }
        self.change_trials(|notebook| notebook.is_repeated = !notebook.is_repeated);
        if self.comparison.is_repeated() {
            let text =
                format!("Repeating {} with {} seeds.", counted(runs, "run"), Comparison::SEEDS);
            self.advise(text, Tip::SeeComparison);
        } else {
            self.say("Each line is one run again.");
        }
        self.outcomes.push(Outcome::Compared);
    }

    fn trial(&self, place: usize) -> Result<Arc<Trial>> {
        let trial = self.run().notebook.trials.get(place).cloned();
        trial.ok_or_else(|| Error::new("no such run is kept to compare"))
    }

    fn drop_compared(&mut self, place: usize) -> Result<()> {
        self.trial(place)?;
        self.change_trials(|notebook| {
            notebook.trials.remove(place);
            notebook.is_repeated &= !notebook.trials.is_empty();
        });
        Ok(())
    }

    fn return_to_compared(&mut self, place: usize) -> Result<()> {
        let Trial { mut start, edits, ticks } = Trial::clone(&*self.trial(place)?);
        let is_same_scenario = start.name == self.run().scenario().name;
        if is_same_scenario {
            start.lesson = Arc::clone(&self.run().scenario().lesson);
        }
        let (recipe, inherited) = (Recipe::of(&start), edits.len());
        let mut live = LiveRun::new(Run::planned(start, edits)?, recipe);
        live.scenario_file = self.live.scenario_file.clone().filter(|_| is_same_scenario);
        live.sources = if is_same_scenario { self.live.sources.clone() } else { Vec::new() };
        self.replace(live, inherited)?;
        self.pause_at(ticks);
        self.advise(format!("Back in run {}.", self.comparison.runs()[place].letter()), Tip::Undo);
        Ok(())
    }

    fn change_trials(&mut self, change: impl FnOnce(&mut Notebook)) {
        change(Arc::make_mut(&mut self.live.run.notebook));
        self.follow_notebook();
    }

    pub(super) fn follow_notebook(&mut self) {
        let Notebook { trials, is_repeated, .. } = &*self.live.run.notebook;
        self.comparison.follow(trials, trials::labels(trials), *is_repeated);
    }

    /// Whether the notebook goes on to this run. A saved run may bring its own.
    pub(super) fn passes_notebook_to(&self, next: &Run) -> bool {
        next.notebook.is_empty() || next.notebook.is_version_of(&self.run().notebook)
    }

    /// Before `next` takes the present run's place.
    pub(super) fn pass_notebook(&mut self, next: &mut Run) {
        if self.passes_notebook_to(next) {
            next.notebook = Arc::clone(&self.run().notebook);
        } else {
            self.saved_notebook = Arc::clone(&next.notebook);
            let Notebook { trials, is_repeated, .. } = &*next.notebook;
            self.comparison.follow(trials, trials::labels(trials), *is_repeated);
        }
    }

    pub(super) fn has_unsaved_notebook(&self) -> bool {
        let notebook = &self.run().notebook;
        !notebook.is_empty() && !Arc::ptr_eq(notebook, &self.saved_notebook)
    }

    /// Keeps a notebook that is about to be left behind.
    pub(super) fn autosave_notebook_before(&mut self, is_passed_on: bool) -> Result<()> {
        if !is_passed_on && self.has_unsaved_notebook() {
            self.autosave().map_err(|error| error.about("the comparison cannot be kept"))?;
            self.advise("The comparison and the answers before are kept.", Tip::OpenAutosave);
        }
        Ok(())
    }

    /// True if there is something new to show.
    pub(super) fn work_on_comparison(&mut self) -> bool {
        let (has_time, mut has_news) = (timer(&*self.front_end, super::SLICE), false);
        while self.comparison.percent_done().is_some() {
            has_news = self.comparison.step();
            if has_news || !has_time() {
                break;
            }
        }
        has_news
    }
}
