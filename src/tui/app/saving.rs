//! Saving. What needs the whole run again is written on another thread.

use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use super::App;
use crate::{
    error::{Result, printable},
    formats::{Overrides, check_length, scenario},
    host::output,
    render::{LARGE_PICTURE, write_picture},
    run::{Export, Replay},
    tui::{
        dialogs::{Command, Confirm, Product},
        state::{ScenarioFile, Task},
    },
};

const LOOK_EVERY: Duration = Duration::from_millis(30);

#[derive(Default)]
pub(super) struct Saving {
    tasks: Vec<(PathBuf, Task<()>)>,
    /// Whether the app quits as soon as they are done.
    is_last: bool,
}

impl Saving {
    pub fn next_look(&self) -> Option<Instant> {
        (!self.tasks.is_empty()).then(|| Instant::now() + LOOK_EVERY)
    }
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

impl App {
    pub(super) fn save(
        &mut self,
        product: Product,
        path: PathBuf,
        may_replace: bool,
    ) -> Result<()> {
        let session = &mut self.state.session;
        let is_whole_run = product == Product::Export(Export::WholeRun);
        if path.exists() && !may_replace && !(is_whole_run && session.is_own_file(&path)) {
            let question = format!("{} exists already. Replace it?", path.display());
            self.dialogs.push(Confirm::asking(
                &question,
                Command::Save { product, path, may_replace: true },
            ));
            return Ok(());
        }
        match product {
            Product::Export(export) => {
                export.save(session.run(), &path)?;
                self.opener.warnings = export.caveat(session.run()).into_iter().collect();
            }
            Product::Picture => {
                output::write(&path, |out| write_picture(out, session.run().view(), LARGE_PICTURE))?
            }
            Product::Scenario => return self.save_scenario(path),
            Product::Results(results) => {
                output::check(&path, 0)?;
                let (target, provenance) = (path.clone(), session.provenance.clone());
                let task = Task::start(Replay::of(session.run()), move |replay, go_on| {
                    results.write(&target, replay, provenance, go_on)
                });
                self.saving.tasks.push((path, task));
                return Ok(());
            }
        }
        if is_whole_run {
            session.mark_saved();
            session.came_from(&path);
        }
        self.state.say(format!("Saved {}.", shown(&path)));
        self.say_warnings();
        Ok(())
    }

    fn save_scenario(&mut self, path: PathBuf) -> Result<()> {
        let recipe = self.state.session.recipe_now();
        let start = recipe.build(&mut Vec::new())?;
        let description = self.state.session.provenance.description.clone();
        let text = scenario::write(
            &start,
            &Overrides { description, seed: Some(start.seed), ..Overrides::default() },
        );
        check_length(text.len())?;
        output::write(&path, |out| out.write_all(text.as_bytes()))?;
        self.state.say(format!("Saved {}. Once you have edited it, O loads it.", shown(&path)));
        if !self.drawn_at_start().is_empty() {
            self.state.say("What you drew is not in it.");
        }
        self.state.session.scenario_file =
            Some(ScenarioFile { path, options: Overrides::default() });
        Ok(())
    }

    /// Says how the first of the files is getting on. True if there is one.
    pub(super) fn watch_saving(&mut self) -> Result<bool> {
        let Some((path, task)) = self.saving.tasks.first_mut() else { return Ok(false) };
        let (name, percent, outcome) = (shown(path), task.percent_done(), task.collect());
        self.state.message = None;
        let Some(outcome) = outcome else {
            let leaving =
                if self.saving.is_last { " Then pasture quits; q gives it up." } else { "" };
            self.state.say(format!("Saving {name}: {percent}%.{leaving}"));
            return Ok(true);
        };
        self.saving.tasks.remove(0);
        self.saving.is_last &= outcome.is_ok();
        outcome?;
        self.state.say(format!("Saved {name}."));
        self.has_quit |= self.saving.is_last && self.saving.tasks.is_empty();
        Ok(true)
    }

    pub(super) fn quit(&mut self) {
        self.has_quit = self.saving.tasks.is_empty() || self.saving.is_last;
        self.saving.is_last = true;
        self.dialogs.clear();
        self.state.pace.pause();
    }
}
