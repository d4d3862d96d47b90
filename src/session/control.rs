//! What can be changed about a run and its pace. A change is an edit where that can be done, and
//! otherwise begins a new run.

use super::prelude::*;
use crate::{
    explain::words,
    formats::bundled::Category,
    grid::{Edges, Size},
    model::{decimal::parse_number, remarks},
};

const LIMIT_STEP: u64 = 100;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Control {
    Speed,
    Limit,
    Seed,
    Size,
    Edges,
    Setting(Setting),
}

impl Control {
    pub const OF_RUN: [Self; 5] = [Self::Speed, Self::Limit, Self::Seed, Self::Size, Self::Edges];

    pub fn find(key: &str, settings: &Settings) -> Result<Self> {
        let of_run = Self::OF_RUN.into_iter().find(|control| control.key() == key);
        of_run.map_or_else(|| settings.find(key).map(Self::Setting), Ok)
    }

    /// As in a scenario file.
    pub fn key(&self) -> &str {
        match self {
            Self::Speed => "speed",
            Self::Limit => "ticks",
            Self::Seed => "seed",
            Self::Size => "size",
            Self::Edges => "edges",
            Self::Setting(setting) => &setting.key,
        }
    }

    /// Where several share a group of the panel, it begins with its owner's name.
    pub fn label(&self, settings: &Settings) -> String {
        match self {
            Self::Speed => "Ticks a second".into(),
            Self::Limit => "Pause at".into(),
            Self::Seed => "Seed of the run".into(),
            Self::Size => "Size".into(),
            Self::Edges => "Edges".into(),
            Self::Setting(setting) => match setting.owner {
                Owner::Global(_) | Owner::Layer(_) | Owner::Attribute(..) | Owner::Parameter(_)
                    if setting.key.contains('.') =>
                {
                    let owner = settings.name_of(setting.owner);
                    let name = owner.rsplit('.').next().unwrap_or_default();
                    format!("{name} {}", setting.field.label.to_lowercase())
                }
                _ => words::label(setting),
            },
        }
    }

    pub fn meaning(&self, settings: &Settings) -> String {
        match self {
            Self::Speed => "How fast the run is shown: a number, or max.".into(),
            Self::Limit => "The run pauses at this tick; none for no limit.".into(),
            Self::Seed => "Decides every random choice. Restarts the run.".into(),
            Self::Size => "Columns and rows, as in 120x60. Restarts the run.".into(),
            Self::Edges => "wrap joins opposite sides, and wall does not. Restarts the run.".into(),
            Self::Setting(setting) => {
                let restarts =
                    if settings.shapes_start(setting) { " Restarts the run." } else { "" };
                let meaning = match settings.parameter(setting).map(|it| it.about.0.trim()) {
                    None => format!("{} ({})", setting.field.meaning, setting.key),
                    Some("") => setting.field.meaning.to_owned(),
                    Some(about) => about.trim_end_matches('.').to_owned(),
                };
                format!("{meaning}.{restarts}")
            }
        }
    }

    /// For one who writes its value: what it means and takes, and the scenario's names.
    pub fn guidance(&self, settings: &Settings) -> Vec<String> {
        let Some(setting) = self.setting() else { return vec![self.meaning(settings)] };
        let (expected, names) = (settings.expected(setting), &settings.names);
        let own = setting.owner.species().map_or(&[][..], |id| settings.attributes(id));
        let known =
            [own, &names.parameters, &names.globals, &names.layers, &names.species].concat();
        let known = (self.takes_formula(settings) && !known.is_empty())
            .then(|| format!("Names here: {}.", known.join(", ")));
        let takes = setting.entry.is_none().then(|| format!("It takes {expected}."));
        [self.meaning(settings)].into_iter().chain(takes).chain(known).collect()
    }

    pub fn takes_formula(&self, settings: &Settings) -> bool {
        let mut trial = settings.clone();
        self.setting()
            .is_some_and(|it| trial.set(&it.key, "pi").is_ok() && trial.formula(it).is_some())
    }

    pub fn setting(&self) -> Option<&Setting> {
        if let Self::Setting(setting) = self { Some(setting) } else { None }
    }

    /// As it would be typed.
    pub fn value(&self, session: &Session) -> String {
        let start = session.run().scenario();
        match self {
            Self::Speed => session.pace.speed.to_string(),
            Self::Limit => session.pace.limit.map_or("none".into(), |limit| limit.to_string()),
            Self::Seed => session.run().view().seed().to_string(),
            Self::Size => start.size().to_string(),
            Self::Edges => start.edges().to_string(),
            Self::Setting(setting) => session.live.settings().text(setting),
        }
    }

    pub fn in_words(&self, value: &str) -> String {
        if let Self::Setting(setting) = self { words::value(setting, value) } else { value.into() }
    }

    /// What to put after a typed value. A bare number where a percentage is shown is one too.
    pub fn unit(&self, typed: &str, session: &Session) -> &'static str {
        let is_percentage = self.in_words(&self.value(session)).ends_with('%');
        if is_percentage && typed.trim().parse::<f64>().is_ok() { "%" } else { "" }
    }

    /// Whether it differs from the scenario as written.
    pub fn is_changed(&self, session: &Session) -> bool {
        let (start, unchanged) = (session.run().scenario(), &session.live.provenance.unchanged);
        match self {
            Self::Size => start.size() != unchanged.size(),
            Self::Edges => start.edges() != unchanged.edges(),
            Self::Setting(Setting { owner: Owner::Measure(place), .. })
                if *place >= unchanged.settings.measures.len() =>
            {
                true
            }
            Self::Setting(setting) => self.value(session) != unchanged.settings.text(setting),
            _ => false,
        }
    }

    pub fn nudged(&self, up: bool, session: &Session) -> String {
        let (run, by) = (session.run(), if up { 1 } else { -1 });
        match self {
            Self::Speed => session.pace.speed.nudged(up).to_string(),
            Self::Limit => {
                let steps = session.pace.limit.unwrap_or(run.tick()) / LIMIT_STEP;
                let limit = steps.saturating_add_signed(by).saturating_mul(LIMIT_STEP);
                if limit > run.tick() { limit.to_string() } else { "none".into() }
            }
            Self::Seed => run.view().seed().saturating_add_signed(by).to_string(),
            Self::Size => scaled(run.scenario().size(), if up { 1.25 } else { 0.8 }).to_string(),
            Self::Edges if run.scenario().grid.wraps() => Edges::Wall.to_string(),
            Self::Edges => Edges::Wrap.to_string(),
            Self::Setting(setting) if setting.key == Setting::RULE => {
                next_named_rule(&self.value(session), up)
            }
            Self::Setting(setting) => session.live.settings().nudged(setting, up),
        }
    }
}

fn scaled(size: Size, factor: f64) -> Size {
    let side = |side: usize| (side as f64 * factor).round() as u64;
    Size::new(side(size.width()), side(size.height())).unwrap_or(size)
}

/// The catalogue gives each bundled rule's string as its class.
fn next_named_rule(rule: &str, up: bool) -> String {
    let mut rules: Vec<&str> = Category::Rules.items().map(|item| item.class).collect();
    crate::sort::by_key(&mut rules, Clone::clone);
    rules.dedup();
    let step = if up { 1 } else { rules.len() - 1 };
    let next =
        rules.iter().position(|&named| named == rule).map_or(0, |at| (at + step) % rules.len());
    rules[next].to_owned()
}

impl Session {
    /// The present value of a key that [`Command::Set`](super::Command::Set) takes.
    pub fn value(&self, key: &str) -> Result<String> {
        Ok(Control::find(key, self.live.settings())?.value(self))
    }

    pub(super) fn configure(&mut self, key: &str, value: &str) -> Result<()> {
        let (mut recipe, mut drawing) = (self.live.recipe_now(), self.live.drawn_at_start());
        let can_change_now = Settings::clone(self.live.settings()).change(key, value).is_ok();
        let control = Control::find(key, self.live.settings())?;
        let is_own_work = !matches!(control, Control::Seed);
        match control {
            Control::Speed => return value.parse().map(|speed| self.pace.set_speed(speed)),
            Control::Limit => {
                let limit = (!value.eq_ignore_ascii_case("none")).then(|| parse_number(value));
                return limit.transpose().map(|limit| self.pace.limit = limit);
            }
            Control::Seed => {
                recipe.options.seed = Some(parse_number(value)?);
                drawing.clear();
            }
            Control::Size => recipe.options.size = Some(value.parse()?),
            Control::Edges => recipe.options.edges = Some(value.parse()?),
            Control::Setting(setting) if self.changes_file(&setting) => {
                self.change_file(&mut recipe.options, &setting, value)?
            }
            Control::Setting(setting) if can_change_now => return self.change(&setting.key, value),
            Control::Setting(setting) => {
                if setting.shapes_grass() {
                    recipe.forget_grass(self.run().scenario());
                }
                recipe.options.settings.push((setting.key, value.to_owned()));
                drawing.clear();
            }
        }
        self.begin(recipe, drawing)?;
        self.live.has_unsaved_start |= is_own_work;
        self.advise("The run has begun again.", Tip::Undo);
        self.warn_of_input();
        Ok(())
    }

    fn change(&mut self, key: &str, value: &str) -> Result<()> {
        let (before, tick) = (Arc::clone(self.live.settings()), self.run().tick());
        self.edit(vec![Edit::set(key, value)], false)?;
        self.pace.retry();
        self.warn(remarks(self.live.settings(), &before, tick + 1));
        if self.outcomes.is_empty() && tick > 0 {
            self.advise(format!("Changed from t={tick} on."), Tip::Restart);
        }
        Ok(())
    }

    /// Whether it names a file, or gives a zone an area in place of its map.
    fn changes_file(&self, setting: &Setting) -> bool {
        let has_map = |zone: usize| self.live.settings().zones[zone].map.0.is_some();
        let is_mapped = matches!(setting.owner, Owner::Zone(zone) if has_map(zone));
        setting.is_map() || setting.field.name == "area" && is_mapped
    }

    fn change_file(
        &mut self,
        options: &mut Overrides,
        setting: &Setting,
        value: &str,
    ) -> Result<()> {
        let settings = self.live.settings();
        if !setting.is_map() {
            let map = format!("{}.map", settings.name_of(setting.owner));
            self.opener.assign(options, settings, (&map, "none"))?;
        }
        self.opener.assign(options, settings, (&setting.key, value))
    }
}
