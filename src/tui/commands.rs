//! Carrying out what dialogs ask for: loading, saving and changing settings.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    App,
    app::notes_line,
    dialogs::{Command, Confirm, Field},
    last_run,
};
use crate::{
    error::{Result, printable},
    model::{Edit, Settings, decimal::parse_number},
    study::Export,
};

impl App {
    pub(super) fn execute(&mut self, command: Command) -> Result<()> {
        self.brush.end_stroke();
        self.session.arrive()?;
        match command {
            Command::Load { wanted, name, is_bundled } => self.load(wanted, &name, is_bundled),
            Command::Configure(field, value) => self.configure(field, &value),
            Command::Save { export, path, may_replace } => self.save(export, path, may_replace),
            Command::GoTo(tick) => parse_number(&tick).map(|tick| self.pause_at(tick)),
        }
    }

    fn configure(&mut self, field: Field, value: &str) -> Result<()> {
        match field {
            Field::Speed => self.pace.set_speed(value.parse()?),
            Field::Limit if value.eq_ignore_ascii_case("none") => self.pace.set_limit(None),
            Field::Limit => self.pace.set_limit(Some(parse_number(value)?)),
            Field::Seed => {
                let seed = parse_number(value)?;
                self.begin(
                    self.session.recipe_now().changed(|options| options.seed = Some(seed))?,
                )?;
            }
            Field::Setting(setting) if self.is_fixed(&setting.key, value) => {
                let mut recipe = self.session.recipe_now();
                if setting.shapes_grass() {
                    recipe.forget_grass(self.session.run().scenario());
                }
                recipe.options.settings.push((setting.key, value.to_owned()));
                self.begin(recipe)?;
            }
            Field::Setting(setting) => {
                let before = Arc::clone(self.session.run().simulation().settings());
                self.edit(vec![Edit::set(&setting.key, value)], false)?;
                let remarks = self.session.run().simulation().settings().remarks(&before);
                self.message = self.message.take().or(notes_line(&remarks));
            }
        }
        Ok(())
    }

    /// Whether only a new run can take a value.
    fn is_fixed(&self, key: &str, value: &str) -> bool {
        Settings::clone(self.session.run().simulation().settings()).change(key, value).is_err()
    }

    fn save(&mut self, export: Export, path: PathBuf, may_replace: bool) -> Result<()> {
        if path.exists()
            && !may_replace
            && !(export == Export::WholeRun && self.session.is_own_file(&path))
        {
            let question = format!("{} exists already. Replace it?", path.display());
            self.dialogs.push(Confirm::asking(
                &question,
                Command::Save { export, path, may_replace: true },
            ));
            return Ok(());
        }
        export.write(self.session.run(), &path)?;
        if export == Export::WholeRun {
            self.session.mark_saved();
            self.session.came_from(&path);
        }
        let caveat = export.caveat(self.session.run()).map(|note| format!(" {}.", note.headline()));
        let name = printable(&path.to_string_lossy());
        self.message = Some(format!("Saved {name}.{}", caveat.unwrap_or_default()));
        Ok(())
    }

    /// Puts the run by if it has unsaved edits. Gives the file of the last run that was put by.
    pub fn keep_unsaved(&mut self) -> Result<Option<&Path>> {
        if self.session.has_unsaved_edits() {
            self.kept = Some(last_run::keep(self.session.run())?);
        }
        Ok(self.kept.as_deref())
    }
}
