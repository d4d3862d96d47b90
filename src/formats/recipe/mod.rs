//! How files and options add up to a scenario, and which wins where they differ.

mod assemble;
mod bundled;

use std::{path::Path, sync::Arc};

use super::{
    Agents, Opener, Overrides, StartFile,
    agents::{self, Listed},
    fields::bare,
    prelude::*,
    raster::Footprint,
    world::{Pattern, rule_string::rule_setting},
};
use crate::{
    error::Category,
    model::{Setting, TimedEdit, remarks},
};

/// A scenario file with the user's options laid over it. A world's own rule, size and edges lie
/// under both.
#[derive(Debug, Clone)]
pub(crate) struct Recipe {
    name: String,
    pub(super) base: Overrides,
    pub options: Overrides,
    /// Those that were added to the scenario's own, each a name and a formula.
    pub measures: Vec<(String, String)>,
    /// The edits that a link has the run make.
    pub planned: Vec<TimedEdit>,
    /// Whether the scenario is there only because nothing was named.
    pub is_stand_in: bool,
    /// What a saved run knows of the options that it began with.
    replaced: Option<Vec<(String, String)>>,
}

impl Recipe {
    pub fn named(name: String, base: Overrides, options: Overrides) -> Self {
        Self {
            name,
            base,
            options,
            measures: Vec::new(),
            planned: Vec::new(),
            is_stand_in: false,
            replaced: Some(Vec::new()),
        }
    }

    /// With no scenario named: `meadow`, or `soup` if any file was.
    pub fn unnamed(options: Overrides) -> Result<Self> {
        let Overrides { world, rules, agents, .. } = &options;
        let is_stand_in = world.is_none() && rules.is_none() && agents.is_none();
        let name = if is_stand_in { "meadow" } else { "soup" };
        let base = Opener::default().scenario(name)?;
        Ok(Self { is_stand_in, ..Self::named(name.to_owned(), base, options) })
    }

    /// A recipe that builds `start` again, for a saved run, whose files may be long gone.
    pub fn of(start: &Scenario) -> Self {
        let (world, Settings { layers, zones, .. }) = (Pattern::of(start), &*start.settings);
        let has_maps = layers.iter().any(|layer| layer.map.0.is_some())
            || start.place.is_some() && zones.iter().any(|zone| zone.map.0.is_some());
        let listed = Listed { agents: Arc::clone(&start.agents), given: start.given.clone() };
        let own_grid = Some(start.grid).filter(|&grid| world.is_none() && grid != Grid::default());
        let rule = Some(start.settings.grass.rule).filter(|&rule| rule != LifeRule::LIFE);
        let base = Overrides {
            lesson: Arc::clone(&start.lesson),
            world: world.map(Arc::new),
            agents: Some(Agents::Listed(listed)),
            footprint: has_maps.then(|| Footprint::of(start)),
            size: own_grid.map(|grid| grid.size),
            edges: own_grid.map(|grid| grid.edges),
            seed: Some(start.seed),
            declarations: Some(Arc::clone(&start.settings)),
            settings: rule.into_iter().map(rule_setting).collect(),
            ..Overrides::default()
        };
        Self {
            replaced: start.replaced.clone(),
            ..Self::named(start.name.clone(), base, Overrides::default())
        }
    }

    /// The scenario's name, with that of the world if one was given besides.
    pub fn title(&self) -> String {
        match self.options.world.as_ref().and_then(|world| Path::new(&world.name).file_stem()) {
            Some(world) => format!("{} ({})", Self::parts_of_title(&self.name).0, world.display()),
            None => self.name.clone(),
        }
    }

    /// They count as part of the scenario as written, since they change nothing in a run.
    pub fn add_measures(&mut self, measures: &[(String, String)]) -> Result<()> {
        for (name, formula) in measures {
            Arc::make_mut(self.base.declarations.get_or_insert_default())
                .declare_measure(name, formula)?;
        }
        self.measures.extend_from_slice(measures);
        Ok(())
    }

    /// The scenario's name and the world's.
    pub fn parts_of_title(title: &str) -> (&str, Option<&str>) {
        let parts = title.strip_suffix(')').and_then(|it| it.split_once(" ("));
        parts.map_or((title, None), |(name, world)| (name, Some(world)))
    }

    /// As [`Self::build`], so that a saved run keeps the name of its world, and what was changed.
    pub fn build_titled(&self, warnings: &mut Vec<Warning>) -> Result<Scenario> {
        let start = self.build(warnings)?;
        Ok(Scenario { name: self.title(), replaced: self.replaced(&start.settings), ..start })
    }

    /// For [`Scenario::replaced`].
    fn replaced(&self, settings: &Settings) -> Option<Vec<(String, String)>> {
        let Overrides { world, agents, size, edges, maps, .. } = &self.options;
        let mut written = Settings::clone(&self.declarations());
        let rule = world.as_ref().or(self.base.world.as_ref()).and_then(|world| world.rule);
        written.grass.rule = rule.unwrap_or(written.grass.rule);
        self.base.apply_to(&mut written, &mut Vec::new()).ok()?;
        let values =
            written.differences(settings).filter(|it| !it.0.is_map()).map(|it| (it.0.key, it.1));
        let parts =
            [("size", size.is_some()), ("edges", edges.is_some()), ("agents", agents.is_some())];
        let parts =
            parts.into_iter().filter(|it| it.1).map(|it| it.0).chain(maps.iter().map(|it| &*it.0));
        let mut all = self.replaced.clone()?;
        for (key, value) in values.chain(parts.map(|key| (key.to_owned(), String::new()))) {
            all.extend(all.iter().all(|earlier| earlier.0 != key).then_some((key, value)));
        }
        Some(all)
    }

    /// A note for those who take only the start of a link that has edits.
    pub fn edits_left_out(&self) -> Option<Warning> {
        (!self.planned.is_empty())
            .then(|| Warning::new("this is the start of the link, without its edits"))
    }

    /// Whether a pattern made for an endless field is on a grid whose size nobody asked for.
    pub fn guesses_size(&self) -> bool {
        let world = self.pick(|it| it.world.as_ref());
        world.is_some_and(|it| it.is_unbounded()) && self.pick(|it| it.size).is_none()
    }

    /// This recipe with a change to its options.
    pub fn changed(&self, change: impl FnOnce(&mut Overrides)) -> Result<Self> {
        let mut recipe = self.clone();
        change(&mut recipe.options);
        if recipe.is_stand_in {
            recipe = Self::unnamed(recipe.options)?;
            recipe.add_measures(&self.measures)?;
        }
        Ok(recipe)
    }

    /// Goes back to an even spread of random grass. The grid and the rule stay those of `start`,
    /// which this recipe built.
    pub fn forget_grass(&mut self, start: &Scenario) {
        if self.options.world.take().or(self.base.world.take()).is_some() {
            (self.options.size, self.options.edges) = (Some(start.size()), Some(start.edges()));
            self.base.settings.push(rule_setting(start.settings.grass.rule));
        }
        self.options.settings.push((Setting::PATCHES.to_owned(), "none".to_owned()));
    }

    /// That which the scenario itself asks for.
    #[cfg(feature = "browser")]
    pub fn own_speed(&self) -> Option<crate::model::Speed> {
        self.base.speed
    }

    /// That of the scenario's file, if it came from one.
    pub fn text(&self) -> Option<&str> {
        self.base.file.as_ref().map(|file| file.text())
    }

    /// The keys that a scenario file gives, if it gives a world too.
    pub fn keys_beside_world(&self) -> impl Iterator<Item = &str> {
        self.base.settings.iter().filter(|_| self.base.world.is_some()).map(|it| it.0.as_str())
    }

    /// The value from the options, or else from the scenario file.
    pub fn pick<'a, T>(&'a self, field: impl Fn(&'a Overrides) -> Option<T>) -> Option<T> {
        field(&self.options).or_else(|| field(&self.base))
    }

    /// A scenario that can start, with notes on the settings that do nothing.
    pub fn build(&self, warnings: &mut Vec<Warning>) -> Result<Scenario> {
        let scenario = self.assemble(warnings)?;
        scenario.check().map_err(|error| self.locate_in(&scenario, error))?;
        warnings.extend(self.remarks(&scenario.settings));
        Ok(scenario)
    }

    pub fn remarks(&self, settings: &Settings) -> impl Iterator<Item = Warning> {
        remarks(settings, &self.declarations(), 0).into_iter().map(|warning| self.locate(warning))
    }

    /// The settings' names, with the values that they have before any is given.
    pub fn declarations(&self) -> Arc<Settings> {
        self.base.declarations.clone().unwrap_or_default()
    }

    /// Adds the line of the scenario file, if the value at fault came from there.
    pub fn locate(&self, error: Error) -> Error {
        let is_overridden = error.key().is_some_and(|key| self.options.sets(key));
        match &self.base.file {
            Some(file) if !is_overridden => file.locate(error),
            _ => error,
        }
    }

    /// As [`Self::locate`], or with the line of an agents file if the fault is there.
    fn locate_in(&self, start: &Scenario, error: Error) -> Error {
        if let Some(Agents::File(source)) = self.pick(|it| it.agents.as_ref())
            && error.key() == Some(Scenario::AGENTS)
            && let Some((place, error)) = start.shut_out()
        {
            return source.locate(agents::lines(source).nth(place).map_or("", bare), error);
        }
        self.locate(error)
    }
}

impl StartFile {
    /// The recipe of its tick 0. A saved run takes no options.
    pub fn recipe(&self, options: Overrides) -> Result<Recipe> {
        match self {
            Self::Scenario(name, base) => {
                Ok(Recipe::named(name.clone(), Overrides::clone(base), options))
            }
            Self::World(_) if options.world.is_some() => {
                let [start, world] = [Category::Scenario, Category::World].map(Hint::Loader);
                Err(Error::new(phrase![start, " and ", world, " both name a world"])
                    .help("give only one of them"))
            }
            Self::World(world) => {
                Recipe::unnamed(Overrides { world: Some(Arc::clone(world)), ..options })
            }
            Self::Saved(saved) => Ok(Recipe::of(saved.start())),
            Self::Link(recipe) => recipe.changed(|own| *own = options.over(own.clone())),
        }
    }
}
