//! Loading worlds, rules, agents and starts. Each load says what it has changed.

use std::collections::HashSet;

use super::{Pace, Wanted, prelude::*};
use crate::{
    error::Category,
    explain::changes,
    formats::{StartFile, link},
    model::Scenario,
};

const PREVIEW_TICKS: u64 = 60;
/// More differences than this are counted and not named.
pub(super) const MOST_NAMED: usize = 4;
/// In characters. Long formulas would fill the screen.
const LONGEST_CLAUSE: usize = 160;

/// A bundled scenario or world at tick 0.
pub(crate) fn bundled_run(name: &str, seed: Option<u64>) -> Result<(Run, Recipe)> {
    let start = Opener::default().start(Path::new(name), None)?;
    let recipe = start.recipe(Overrides { seed, ..Overrides::default() })?;
    Ok((Run::new(recipe.build_titled(&mut Vec::new())?)?, recipe))
}

/// A bundled world as it is, or a scenario once its picture is no longer that of its random start.
pub(crate) fn preview(name: &str) -> Result<Run> {
    let (mut run, _) = bundled_run(name, None)?;
    let is_scenario = Category::Scenario.get(name).is_some();
    run.seek(if is_scenario { PREVIEW_TICKS } else { 0 }).map(|()| run)
}

impl Session {
    pub(super) fn load(&mut self, wanted: Wanted, name: &Path, is_bundled: bool) -> Result<()> {
        let folder = Opener::here().filter(|_| !is_bundled);
        let title = link::fragment(name).map_or_else(|| shown(name), |_| "the link".to_owned());
        let (before, recipe) = (self.run().present_scenario(), self.live.recipe_now());
        let mut made_for = is_bundled.then_some(LifeRule::LIFE);
        match wanted {
            Wanted::Stamp => {
                let pattern = self.opener.world(name, folder)?;
                return self.take_stamp(&pattern, is_bundled);
            }
            Wanted::World => {
                let world = self.opener.world(name, folder)?;
                made_for = world.rule.or(made_for);
                self.begin(recipe.changed(|options| options.world = Some(world))?, Vec::new())?;
            }
            Wanted::Agents => self.load_agents(&recipe, name, folder)?,
            Wanted::Rules => self.load_rules(&recipe, name, folder)?,
            Wanted::Start | Wanted::Exhibit => self.open(name, folder, Overrides::default())?,
        }
        let asides = std::mem::take(&mut self.outcomes);
        self.say(format!("Loaded {title}."));
        let left_stand_in = recipe.is_stand_in && !self.live.recipe_now().is_stand_in;
        self.say_what_was_loaded(wanted, &before, left_stand_in);
        if wanted == Wanted::World {
            self.warn_of_rule(&title, made_for);
        }
        self.warn_of_input();
        self.outcomes.extend(asides);
        // In a saved run, undo would take back its last edit instead.
        if wanted != Wanted::Start || self.run().edits_made().is_empty() {
            self.outcomes.push(Outcome::Tip(Tip::Undo));
        }
        Ok(())
    }

    fn say_what_was_loaded(&mut self, wanted: Wanted, before: &Scenario, left_stand_in: bool) {
        match wanted {
            Wanted::Start | Wanted::Exhibit => return,
            _ if left_stand_in => self.say("The meadow has ended, and the classic rules hold."),
            Wanted::World => self.say("It is the grass of a new start."),
            Wanted::Agents => self.say("They are part of a new start."),
            _ => {}
        }
        self.say_differences(before, if left_stand_in { 2 } else { MOST_NAMED });
        let chance = self.live.settings().zombies.rise_chance.clone();
        if wanted == Wanted::Rules && chance.is_possible() {
            let share = chance.as_percentage();
            self.say(format!("Of the grass that the rule kills, {share} rises as zombies."));
        } else if wanted == Wanted::Rules {
            self.say("No zombies rise.");
        }
    }

    /// False if there are none.
    pub(super) fn say_differences(&mut self, before: &Scenario, most_named: usize) -> bool {
        let mut clauses = changes::between(before, &self.run().present_scenario());
        for clause in &mut clauses {
            if let Some((end, _)) = clause.char_indices().nth(LONGEST_CLAUSE) {
                clause.replace_range(end.., "...");
            }
        }
        if clauses.len() > most_named + 1 {
            let (named, others) = (clauses[..most_named].join("; "), clauses.len() - most_named);
            self.advise(format!("Now {named}; {others} more settings differ."), Tip::Explain);
        } else if !clauses.is_empty() {
            self.say(format!("Now {}.", clauses.join("; ")));
        }
        !clauses.is_empty()
    }

    /// A pattern that names no rule is most likely meant for Life.
    pub(super) fn warn_of_rule(&mut self, name: &str, made_for: Option<LifeRule>) {
        let (rule, meant) = (self.live.settings().grass.rule, made_for.unwrap_or(LifeRule::LIFE));
        self.tools.offered_rule = Some(meant);
        if rule != meant {
            let verb = if made_for.is_some() { "is" } else { "may be" };
            let clash = format!("made for the rule {meant}, but the rule here is {rule}");
            self.advise(format!("Warning: {name} {verb} {clash}."), Tip::AdoptRule);
        }
    }

    /// It is an edit, so all that is on the field stays.
    pub(super) fn adopt_rule(&mut self) -> Result<()> {
        match self.tools.offered_rule.filter(|&it| it != self.live.settings().grass.rule) {
            Some(rule) => {
                self.edit(vec![Edit::set(Setting::RULE, rule)], false)?;
                self.advise(format!("The rule is now {rule}."), Tip::Undo);
            }
            None => self.say("No pattern has asked for another rule."),
        }
        Ok(())
    }

    /// Grass that was drawn at tick 0 is part of the start, and stays.
    fn load_agents(&mut self, recipe: &Recipe, name: &Path, folder: Option<&Path>) -> Result<()> {
        let agents = self.opener.agents(name, folder)?;
        let recipe = recipe.changed(|options| options.agents = Some(agents))?;
        let mut drawing = self.live.drawn_at_start();
        if !drawing.is_empty() {
            let start = Run::new(recipe.build(&mut Vec::new())?)?;
            let taken: HashSet<_> = start.view().occupants().map(|agent| agent.0).collect();
            drawing = drawing.into_iter().flat_map(|edit| sparing_agents(edit, &taken)).collect();
        }
        self.begin(recipe, drawing)
    }

    fn load_rules(&mut self, recipe: &Recipe, name: &Path, folder: Option<&Path>) -> Result<()> {
        let rules = self.opener.rules(name, folder)?;
        let mut edits = self.run().edits_made().iter();
        let has_drawing = edits.any(|it| matches!(it.edit, Edit::Plant(_) | Edit::Stamp(_)));
        if !recipe.is_stand_in || has_drawing {
            let changes = rules.changes(self.run().view().grid())?;
            return self.edit(changes.map(|(key, value)| Edit::Set(key, value)).into(), false);
        }
        let recipe = recipe.changed(|options| {
            options.set_rules(rules);
            options.settings.retain(|(key, _)| key != Setting::RULE && key != Setting::RISE_CHANCE);
        })?;
        self.begin(recipe, Vec::new())
    }

    fn open(&mut self, name: &Path, folder: Option<&Path>, options: Overrides) -> Result<()> {
        self.opener.files.clear();
        let start = self.opener.start(name, folder)?;
        let mut recipe = start.recipe(options)?;
        self.live.is_unsaved |= std::mem::take(&mut self.live.has_unsaved_start);
        if let StartFile::Saved(saved) = start {
            self.replace(LiveRun::new(Run::reopen(*saved)?, recipe), 0)?;
            self.set_file(name);
            self.pace = Pace::new(self.pace.speed, None, true);
            return Ok(());
        }
        let (tick, text) = (recipe.options.ticks.take(), recipe.text().map(Arc::from));
        if let StartFile::Link(_) = start {
            // A link looks the same, whatever was being watched before.
            recipe.options.speed = recipe.pick(|it| it.speed).or(Some(Speed::default()));
        }
        self.begin_scenario(recipe)?;
        if self.opener.files.iter().any(|file| file == name) {
            self.live.own_text = text.filter(|_| matches!(start, StartFile::Scenario(..)));
            self.live.set_scenario_file(name);
            self.set_sources(&self.opener.files.clone());
        }
        match tick {
            Some(tick) => self.pause_at(tick),
            None if matches!(start, StartFile::Link(_)) && !self.live.is_blank() => {
                self.pace.resume()
            }
            None => {}
        }
        Ok(())
    }

    /// Begins another scenario, at its own pace. The seed stays, unless it names one.
    pub(super) fn begin_scenario(&mut self, mut recipe: Recipe) -> Result<()> {
        recipe.options.seed = recipe.pick(|it| it.seed).or(Some(self.run().view().seed()));
        let (speed, limit) = (recipe.pick(|it| it.speed), recipe.pick(|it| it.ticks));
        self.begin(recipe, Vec::new())?;
        (self.live.scenario_file, self.live.own_text, self.live.sources) = Default::default();
        let is_paused = self.pace.is_paused() || limit == Some(0) || self.live.is_blank();
        self.pace = Pace::new(speed.unwrap_or(self.pace.speed), limit, is_paused);
        Ok(())
    }

    /// What was changed in the session gives way to the file.
    pub(super) fn reload(&mut self) -> Result<()> {
        let Some((path, options)) = self.live.scenario_file.clone() else {
            self.advise("This scenario has no file.", Tip::SaveScenario);
            return Ok(());
        };
        let (before, limit) = (self.run().present_scenario(), self.pace.limit);
        self.open(&path, Opener::here(), options)?;
        self.pace.limit = self.pace.limit.or(limit);
        let asides = std::mem::take(&mut self.outcomes);
        self.say(format!("Reloaded {}.", shown(&path)));
        if !self.say_differences(&before, MOST_NAMED) {
            self.say("Its settings are as they were.");
        }
        self.warn_of_input();
        self.outcomes.extend(asides);
        Ok(())
    }
}

/// What an edit does to the grass, without touching the cells that agents have `taken`.
fn sparing_agents(edit: Edit, taken: &HashSet<Cell>) -> Vec<Edit> {
    let clear_row = |first: Cell, last: Cell, y| -> Vec<Edit> {
        let row: Vec<Cell> = (first.x..=last.x).map(|x| Cell::new(x, y)).collect();
        let free = row.split(|cell| taken.contains(cell));
        free.filter_map(|cells| Some(Edit::Clear(*cells.first()?, *cells.last()?))).collect()
    };
    match edit {
        Edit::Plant(_) | Edit::Stamp(_) | Edit::Mow(_) => vec![edit],
        Edit::Erase(cell) if !taken.contains(&cell) => vec![edit],
        Edit::Clear(a, b) => (a.y..=b.y).flat_map(|y| clear_row(a, b, y)).collect(),
        _ => Vec::new(),
    }
}
