//! Carrying out what dialogs ask for: loading, saving and changing settings.

use std::path::{Path, PathBuf};

use super::{
    App, Pace, Session,
    app::notes_line,
    dialogs::{Command, Confirm, Field, Wanted},
    last_run,
    state::{Brush, Camera},
};
use crate::{
    error::{Error, Result, printable},
    formats::{Layer, Opener, Recipe, Start},
    model::{Edit, Role, Setting, parse_number},
    study::{Export, Run},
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

    /// Nothing changes until the new run is known to work.
    fn load(&mut self, wanted: Wanted, name: &Path, is_bundled: bool) -> Result<()> {
        if !is_bundled
            && (name == Path::new("-") || name.metadata().is_ok_and(|found| !found.is_file()))
        {
            return Err(Error::new(format!("{} is not an ordinary file", name.display()))
                .help("pipes and devices can be read from the command line only"));
        }
        let folder = if is_bundled { None } else { Opener::here() };
        let leaves_meadow = wanted != Wanted::Start && self.session.recipe_now().is_stand_in();
        self.opener.notes.clear();
        match wanted {
            Wanted::World => {
                let world = self.opener.world(name, folder)?;
                self.begin(
                    self.session.recipe_now().changed(|options| options.world = Some(world))?,
                )?;
            }
            Wanted::Agents => {
                let agents = self.opener.agents(name, folder)?;
                self.begin(
                    self.session.recipe_now().changed(|options| options.agents = Some(agents))?,
                )?;
            }
            Wanted::Rules => self.load_rules(name, folder)?,
            Wanted::Start => self.open(name, folder)?,
        }
        let loaded = format!("Loaded {}.", printable(&name.to_string_lossy()));
        let left = leaves_meadow
            .then(|| "The plain rules now apply; Load Agents brings animals.".to_owned());
        let parts = [
            Some(loaded),
            left.filter(|_| wanted != Wanted::Agents),
            notes_line(&self.opener.notes),
            self.message.take(),
        ];
        self.message = Some(parts.into_iter().flatten().collect::<Vec<_>>().join(" "));
        Ok(())
    }

    fn load_rules(&mut self, name: &Path, folder: Option<&Path>) -> Result<()> {
        let (rules, recipe) = (self.opener.rules(name, folder)?, self.session.recipe_now());
        if !recipe.is_stand_in() {
            return self.session.edit(rules.edits().into(), false);
        }
        self.begin(recipe.changed(|options| {
            options.rules = Some(rules);
            options.settings.retain(|(key, _)| key != Setting::RULE && key != Setting::RISE_CHANCE);
        })?)
    }

    fn open(&mut self, name: &Path, folder: Option<&Path>) -> Result<()> {
        let seed = self.session.run().scenario().seed;
        let start = self.opener.start(name, folder)?;
        let mut recipe = start.recipe(Layer::default())?;
        if let Start::Saved(record) = start {
            self.replace_session(Session::new(Run::resume(*record), recipe))?;
            self.session.came_from(name);
            self.pace = Pace::new(self.pace.speed(), None, true);
            return Ok(());
        }
        recipe.options.seed = Some(recipe.pick(|layer| layer.seed).unwrap_or(seed));
        let (speed, limit) = (recipe.pick(|layer| layer.speed), recipe.pick(|layer| layer.ticks));
        self.begin(recipe)?;
        self.pace = Pace::new(
            speed.unwrap_or(self.pace.speed()),
            limit,
            self.pace.is_paused() || limit == Some(0),
        );
        Ok(())
    }

    fn begin(&mut self, recipe: Recipe) -> Result<()> {
        let run = Run::new(recipe.build(&mut self.opener.notes)?)?;
        self.replace_session(Session::new(run, recipe))?;
        self.pace.restart();
        Ok(())
    }

    /// Fails if that would lose edits.
    fn replace_session(&mut self, session: Session) -> Result<()> {
        if self.session.has_unsaved_edits() {
            let kept = self
                .keep_unsaved()
                .map_err(|error| error.about("the present run cannot be kept"))?;
            self.message =
                Some(match kept.filter(|&path| Some(path) != last_run::path().as_deref()) {
                    Some(path) => {
                        format!("The run before is kept in {}.", printable(&path.to_string_lossy()))
                    }
                    None => "The run before, with its edits, is kept: Open lists it.".to_owned(),
                });
        }
        let size = session.run().scenario().size();
        if size != self.session.run().scenario().size() {
            (self.camera, self.brush) =
                (Camera::default(), Brush::new(size).with_tool(self.brush.tool));
        }
        self.session = session;
        Ok(())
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
            Field::Setting(setting) if setting.role == Role::Start => {
                let mut recipe = self.session.recipe_now();
                if setting.shapes_grass() {
                    recipe.forget_grass(self.session.run().scenario());
                }
                recipe.options.settings.push((setting.key.to_owned(), value.to_owned()));
                self.begin(recipe)?;
            }
            Field::Setting(setting) => {
                self.session.edit(vec![Edit::set(setting.key, value)], false)?
            }
        }
        Ok(())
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
        self.message = Some(format!("Saved {}.", printable(&path.to_string_lossy())));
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
