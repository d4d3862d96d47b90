//! Replacing the run by a new one, and undoing that.

use std::path::Path;

use super::App;
use crate::{
    error::{Result, printable},
    formats::Recipe,
    host::fresh_seed,
    model::Edit,
    run::Run,
    tui::{
        action::Begin,
        dialogs::shows_settings,
        last_run,
        state::{Camera, Pace, Session, Tool},
    },
};

/// How many replaced runs undo can go back through, unless they are large.
const MOST_REPLACED: usize = 16;

pub(super) struct Replaced {
    session: Session,
    limit: Option<u64>,
    /// The edits that its successor began with, which are no step of undo of their own.
    handed_down: usize,
}

impl App {
    pub(super) fn apply_begin(&mut self, action: Begin) -> Result<()> {
        self.state.brush.end_stroke();
        self.state.session.arrive()?;
        let mut recipe = self.state.session.recipe_now();
        match action {
            Begin::FromFile => self.reload(),
            Begin::NewSeed => {
                recipe.options.seed = Some(fresh_seed());
                self.begin(recipe, Vec::new())
            }
            Begin::SameSeed => {
                self.begin(recipe, self.drawn_at_start())?;
                let compared =
                    self.state.session.previous().map(|_| " The faint lines are the run before.");
                self.state
                    .say(format!("Restarted with these settings.{}", compared.unwrap_or_default()));
                Ok(())
            }
        }
    }

    /// What was drawn at tick 0 is part of the start.
    pub(super) fn drawn_at_start(&self) -> Vec<Edit> {
        let at_start = self.state.session.run().edits_made().iter().take_while(|it| it.tick == 0);
        let drawn =
            at_start.map(|it| &it.edit).filter(|it| !matches!(it, Edit::Set(..) | Edit::Reseed(_)));
        drawn.cloned().collect()
    }

    /// A run of the same scenario. Nothing changes until it is known to work.
    pub(super) fn begin(&mut self, recipe: Recipe, drawing: Vec<Edit>) -> Result<()> {
        let mut session =
            Session::new(Run::new(recipe.build_titled(&mut self.opener.warnings)?)?, recipe);
        session.scenario_file = self.state.session.scenario_file.clone();
        let handed_down = session.inherit(drawing);
        self.replace_session(session, handed_down)?;
        self.state.pace.restart();
        Ok(())
    }

    /// Fails if that would lose edits.
    pub(super) fn replace_session(
        &mut self,
        mut session: Session,
        handed_down: usize,
    ) -> Result<()> {
        let old = self.state.session.run();
        let is_lost = |edit: &Edit| !matches!(edit, Edit::Set(..));
        let loses_drawing =
            old.edits_made().iter().chain(old.edits_due()).filter(|it| is_lost(&it.edit)).count()
                > handed_down;
        self.put_by(loses_drawing)?;
        session.succeed(&self.state.session);
        let (mut session, limit) = (self.swap_session(session), self.state.pace.limit());
        session.shelve();
        let room = if session.is_large() { 0 } else { MOST_REPLACED - 1 };
        self.earlier.drain(..self.earlier.len().saturating_sub(room));
        self.earlier.push(Replaced { session, limit, handed_down });
        Ok(())
    }

    fn put_by(&mut self, says_so: bool) -> Result<()> {
        if !self.state.session.has_unsaved_edits() {
            return Ok(());
        }
        let kept =
            self.keep_unsaved().map_err(|error| error.about("the present run cannot be kept"))?;
        let elsewhere = kept.filter(|&path| !last_run::paths().iter().any(|usual| usual == path));
        match elsewhere.map(|path| printable(&path.to_string_lossy())) {
            Some(path) => self.state.say(format!("The run before is kept in {path}.")),
            None if says_so => {
                self.state.say("The run before, with its edits, is kept: Open lists it.")
            }
            None => {}
        }
        Ok(())
    }

    /// Returns the one that was on screen.
    fn swap_session(&mut self, session: Session) -> Session {
        let (state, start) = (&mut self.state, session.run().scenario());
        if start.size() != state.session.run().scenario().size() {
            state.camera = Camera::default();
            state.brush.move_to_grid(start.size());
        }
        let (names, tool) = (&start.settings.names, state.brush.tool);
        if tool == Tool::Follow || tool.is_pen() && !Tool::pens(names).any(|pen| pen == tool) {
            state.brush.choose(Tool::usual(names));
        }
        // The settings panel has rows for the species that it was opened with.
        if *names != state.settings().names && shows_settings(&self.dialogs) {
            self.dialogs.clear();
        }
        std::mem::replace(&mut state.session, session)
    }

    /// The run's own edits go first, and then the load or restart that began it.
    pub(super) fn undo(&mut self) -> Result<()> {
        self.state.brush.end_stroke();
        self.state.session.arrive()?;
        let edits = self.state.session.run().edits_made().len();
        if self.earlier.last().is_none_or(|it| edits > it.handed_down) {
            if !self.state.session.undo()? {
                self.state.say("There is no edit to undo.");
            }
            return Ok(());
        }
        if !self.state.session.run().edits_due().is_empty() {
            self.put_by(true)?;
        }
        if let Some(Replaced { session, limit, .. }) = self.earlier.pop() {
            self.swap_session(session);
            self.state.pace = Pace::new(self.state.pace.speed(), limit, true);
            let (title, tick) =
                (printable(&self.state.session.provenance.title), self.state.view().tick());
            self.state.say(format!("Back in {title} at t={tick}, and paused."));
        }
        Ok(())
    }

    /// Puts the run by if it has unsaved edits. Gives the file of the last run that was put by.
    pub fn keep_unsaved(&mut self) -> Result<Option<&Path>> {
        if self.state.session.has_unsaved_edits() {
            self.kept = Some(last_run::keep(self.state.session.run())?);
        }
        Ok(self.kept.as_deref())
    }
}
