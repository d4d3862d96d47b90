//! The Load buttons, Open and the gallery, each of which says what it has changed.

use std::{collections::HashSet, path::Path};

use super::App;
use crate::{
    error::{Error, Result, printable},
    explain::changes,
    formats::{Opener, Overrides, StartFile},
    grid::{Cell, LifeRule},
    model::{Edit, Scenario, Setting},
    run::Run,
    tui::{
        action::Wanted,
        state::{Pace, ScenarioFile, Session},
    },
};

/// More differences than this are counted and not named.
const MOST_NAMED: usize = 4;

impl App {
    /// Nothing changes until the new run is known to work.
    pub(super) fn load(&mut self, wanted: Wanted, name: &Path, is_bundled: bool) -> Result<()> {
        if !is_bundled
            && (name == Path::new("-") || name.metadata().is_ok_and(|found| !found.is_file()))
        {
            return Err(Error::new(format!("{} is not an ordinary file", name.display()))
                .help("copy what it holds into a file, and choose that"));
        }
        let (folder, shown) =
            (Opener::here().filter(|_| !is_bundled), printable(&name.to_string_lossy()));
        let (before, left_stand_in) = (
            self.state.session.run().present_scenario(),
            self.state.session.recipe_now().is_stand_in,
        );
        let mut made_for = is_bundled.then_some(LifeRule::LIFE);
        self.opener.warnings.clear();
        match wanted {
            Wanted::Stamp => {
                let pattern = self.opener.world(name, folder)?;
                return self.take_stamp(&pattern, &shown, made_for);
            }
            Wanted::World => made_for = self.load_world(name, folder)?.or(made_for),
            Wanted::Agents => self.load_agents(name, folder)?,
            Wanted::Rules => self.load_rules(name, folder)?,
            Wanted::Start | Wanted::Exhibit => self.open(name, folder, Overrides::default())?,
        }
        let aside = self.state.message.take();
        self.state.say(format!("Loaded {shown}."));
        self.say_what_was_loaded(wanted, &before, left_stand_in);
        if wanted == Wanted::World {
            self.warn_of_rule(&shown, made_for);
        }
        self.say_warnings();
        aside.into_iter().for_each(|it| self.state.say(it));
        if wanted != Wanted::Start || self.state.session.run().edits_made().is_empty() {
            self.state.say("u undoes this.");
        }
        Ok(())
    }

    fn say_what_was_loaded(&mut self, wanted: Wanted, before: &Scenario, left_stand_in: bool) {
        match wanted {
            Wanted::Start | Wanted::Exhibit => return,
            _ if left_stand_in => {
                self.state.say("The meadow has ended, and the classic rules hold.")
            }
            Wanted::World => self.state.say("It is the grass of a new start."),
            Wanted::Agents => self.state.say("They are part of a new start."),
            _ => {}
        }
        self.say_differences(before, left_stand_in);
        if wanted == Wanted::Rules {
            let chance = self.state.settings().zombies.rise_chance;
            self.state.say(match chance.is_possible() {
                true => format!(
                    "Of the grass that the rule kills, {} rises as zombies.",
                    chance.as_percentage()
                ),
                false => "No zombies rise.".to_owned(),
            });
        }
    }

    /// False if there are none.
    fn say_differences(&mut self, before: &Scenario, is_brief: bool) -> bool {
        let mut clauses = changes::between(before, &self.state.session.run().present_scenario());
        let named = if is_brief { 2 } else { MOST_NAMED };
        if clauses.len() > named + 1 {
            let others = clauses.split_off(named).len();
            clauses.push(format!("{others} more settings differ (x explains the rules)"));
        }
        if !clauses.is_empty() {
            self.state.say(format!("Now {}.", clauses.join("; ")));
        }
        !clauses.is_empty()
    }

    /// A pattern that names no rule is most likely meant for Life.
    pub(super) fn warn_of_rule(&mut self, name: &str, made_for: Option<LifeRule>) {
        let (rule, meant) = (self.state.settings().grass.rule, made_for.unwrap_or(LifeRule::LIFE));
        if rule != meant {
            let verb = if made_for.is_some() { "is" } else { "may be" };
            self.state.say(format!(
                "Warning: {name} {verb} made for the rule {meant}, but the rule here is {rule}. Load Rules (l) changes that."
            ));
        }
    }

    /// Gives the rule that the world names.
    fn load_world(&mut self, name: &Path, folder: Option<&Path>) -> Result<Option<LifeRule>> {
        let world = self.opener.world(name, folder)?;
        let (rule, recipe) = (world.rule, self.state.session.recipe_now());
        self.begin(recipe.changed(|options| options.world = Some(world))?, Vec::new())
            .map(|()| rule)
    }

    /// Grass that was drawn at tick 0 is part of the start, and stays.
    fn load_agents(&mut self, name: &Path, folder: Option<&Path>) -> Result<()> {
        let agents = self.opener.agents(name, folder)?;
        let recipe =
            self.state.session.recipe_now().changed(|options| options.agents = Some(agents))?;
        let mut drawing = self.drawn_at_start();
        if !drawing.is_empty() {
            let start = Run::new(recipe.build(&mut Vec::new())?)?;
            let taken: HashSet<_> = start.view().occupants().map(|agent| agent.0).collect();
            drawing = drawing.into_iter().flat_map(|edit| sparing_agents(edit, &taken)).collect();
        }
        self.begin(recipe, drawing)
    }

    fn load_rules(&mut self, name: &Path, folder: Option<&Path>) -> Result<()> {
        let (rules, recipe) = (self.opener.rules(name, folder)?, self.state.session.recipe_now());
        if !recipe.is_stand_in {
            let changes = rules.changes(self.state.view().grid())?;
            return self.edit(changes.map(|(key, value)| Edit::Set(key, value)).into(), false);
        }
        let recipe = recipe.changed(|options| {
            options.set_rules(rules);
            options.settings.retain(|(key, _)| key != Setting::RULE && key != Setting::RISE_CHANCE);
        })?;
        self.begin(recipe, Vec::new())
    }

    /// The seed stays, unless the file names one.
    fn open(&mut self, name: &Path, folder: Option<&Path>, options: Overrides) -> Result<()> {
        let (start, speed) = (self.opener.start(name, folder)?, self.state.pace.speed());
        let mut recipe = start.recipe(options)?;
        if let StartFile::Saved(record) = start {
            self.replace_session(Session::new(Run::reopen(*record)?, recipe), 0)?;
            self.state.session.came_from(name);
            self.state.pace = Pace::new(speed, None, true);
            return Ok(());
        }
        recipe.options.seed =
            Some(recipe.pick(|overrides| overrides.seed).unwrap_or(self.state.view().seed()));
        let (own_speed, limit) =
            (recipe.pick(|overrides| overrides.speed), recipe.pick(|overrides| overrides.ticks));
        self.begin(recipe, Vec::new())?;
        self.state.session.scenario_file = None;
        if folder.is_some() {
            self.state.session.was_read_from(name);
        }
        let is_paused = self.state.pace.is_paused() || limit == Some(0);
        self.state.pace = Pace::new(own_speed.unwrap_or(speed), limit, is_paused);
        Ok(())
    }

    /// What was changed in the app gives way to the file.
    pub(super) fn reload(&mut self) -> Result<()> {
        let Some(ScenarioFile { path, options }) = self.state.session.scenario_file.clone() else {
            self.state.say(
                "This scenario has no file. Save (s) writes one as .toml, to edit and reload.",
            );
            return Ok(());
        };
        let (before, limit) =
            (self.state.session.run().present_scenario(), self.state.pace.limit());
        self.opener.warnings.clear();
        self.open(&path, Opener::here(), options)?;
        self.state.pace.set_limit(self.state.pace.limit().or(limit));
        let aside = self.state.message.take();
        self.state.say(format!("Reloaded {}.", printable(&path.to_string_lossy())));
        if !self.say_differences(&before, false) {
            self.state.say("Its settings are as they were.");
        }
        self.say_warnings();
        aside.into_iter().for_each(|it| self.state.say(it));
        Ok(())
    }
}

/// What an edit does to the grass, without touching the cells that agents have `taken`.
fn sparing_agents(edit: Edit, taken: &HashSet<Cell>) -> Vec<Edit> {
    match edit {
        Edit::Plant(_) | Edit::Stamp(_) => vec![edit],
        Edit::Erase(cell) if !taken.contains(&cell) => vec![edit],
        Edit::Clear(first, last) => (first.y..=last.y)
            .flat_map(|y| {
                let row: Vec<Cell> = (first.x..=last.x).map(|x| Cell::new(x, y)).collect();
                let free = row.split(|cell| taken.contains(cell));
                free.filter_map(|it| Some(Edit::Clear(*it.first()?, *it.last()?)))
                    .collect::<Vec<_>>()
            })
            .collect(),
        _ => Vec::new(),
    }
}
