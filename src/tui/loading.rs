//! The Load buttons and Open: replacing the run, or a part of its start.

use std::{collections::HashSet, path::Path};

use super::{
    App, Pace, Session,
    app::notes_line,
    dialogs::Wanted,
    last_run,
    state::{Brush, Camera, Tool},
};
use crate::{
    error::{Error, Result, printable},
    formats::{Layer, Opener, Recipe, Start},
    model::{Edit, Setting, Settings},
    study::Run,
};

impl App {
    /// Nothing changes until the new run is known to work.
    pub(super) fn load(&mut self, wanted: Wanted, name: &Path, is_bundled: bool) -> Result<()> {
        if !is_bundled
            && (name == Path::new("-") || name.metadata().is_ok_and(|found| !found.is_file()))
        {
            return Err(Error::new(format!("{} is not an ordinary file", name.display()))
                .help("pipes and devices can be read from the command line only"));
        }
        let folder = if is_bundled { None } else { Opener::here() };
        let leaves_meadow = matches!(wanted, Wanted::World | Wanted::Rules)
            && self.session.recipe_now().is_stand_in();
        self.opener.notes.clear();
        match wanted {
            Wanted::World => self.load_world(name, folder)?,
            Wanted::Agents => self.load_agents(name, folder)?,
            Wanted::Rules => self.load_rules(name, folder)?,
            Wanted::Start => self.open(name, folder)?,
        }
        let parts = [
            Some(format!("Loaded {}.", printable(&name.to_string_lossy()))),
            (wanted == Wanted::Rules).then(|| rising(self.session.run().simulation().settings())),
            leaves_meadow.then(|| "The meadow has ended; Load Agents brings animals.".to_owned()),
            notes_line(&self.opener.notes),
            self.message.take(),
        ];
        self.message = Some(parts.into_iter().flatten().collect::<Vec<_>>().join(" "));
        Ok(())
    }

    fn load_world(&mut self, name: &Path, folder: Option<&Path>) -> Result<()> {
        let world = self.opener.world(name, folder)?;
        self.begin(self.session.recipe_now().changed(|options| options.world = Some(world))?)
    }

    /// Grass that was drawn at tick 0 is part of the start, and stays.
    fn load_agents(&mut self, name: &Path, folder: Option<&Path>) -> Result<()> {
        let agents = self.opener.agents(name, folder)?;
        let mut drawing = grass_drawn_at_start(self.session.run());
        self.begin(self.session.recipe_now().changed(|options| options.agents = Some(agents))?)?;
        if !drawing.is_empty() {
            let agents = self.session.run().simulation().agents();
            let taken: HashSet<_> = agents.map(|agent| agent.0).collect();
            drawing.retain(|edit| !matches!(edit, Edit::Erase(cell) if taken.contains(cell)));
        }
        self.edit(drawing, false)
    }

    fn load_rules(&mut self, name: &Path, folder: Option<&Path>) -> Result<()> {
        let (rules, recipe) = (self.opener.rules(name, folder)?, self.session.recipe_now());
        if !recipe.is_stand_in() {
            let changes = rules.changes(self.session.run().simulation().grid())?;
            return self.edit(changes.map(|(key, value)| Edit::Set(key, value)).into(), false);
        }
        self.begin(recipe.changed(|options| {
            options.set_rules(rules);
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

    pub(super) fn begin(&mut self, recipe: Recipe) -> Result<()> {
        let run = Run::new(recipe.build_titled(&mut self.opener.notes)?)?;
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
            self.message = Some(
                match kept.filter(|&path| !last_run::paths().iter().any(|usual| usual == path)) {
                    Some(path) => {
                        format!("The run before is kept in {}.", printable(&path.to_string_lossy()))
                    }
                    None => "The run before, with its edits, is kept: Open lists it.".to_owned(),
                },
            );
        }
        let size = session.run().scenario().size();
        if size != self.session.run().scenario().size() {
            (self.camera, self.brush) =
                (Camera::default(), Brush::new(size).with_tool(self.brush.tool));
        }
        if !Tool::all(&session.run().scenario().settings.names).any(|it| it == self.brush.tool) {
            self.brush.tool = Tool::species(0);
        }
        self.session = session;
        Ok(())
    }
}

fn grass_drawn_at_start(run: &Run) -> Vec<Edit> {
    let at_start = run.edits_made().iter().take_while(|made| made.tick == 0);
    let edits = at_start.map(|made| &made.edit);
    edits.filter(|edit| matches!(edit, Edit::Plant(_) | Edit::Erase(_))).cloned().collect()
}

/// What a rules file's third line has set, which the title does not show.
fn rising(settings: &Settings) -> String {
    match settings.zombies.rise_chance {
        chance if chance.is_possible() => {
            format!(
                "Of the grass that the rule kills, {} rises as zombies.",
                chance.as_percentage()
            )
        }
        _ => "No zombies rise.".to_owned(),
    }
}
