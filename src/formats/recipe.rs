//! How files and options add up to a scenario, and which wins where they differ.

use std::{path::Path, sync::Arc};

use super::{Opener, RuleSet, Source, agents, world::Pattern};
use crate::{
    error::{Note, Result},
    grid::{Edges, Grid, Size},
    model::{Scenario, Setting, Settings, Speed},
};

/// What one scenario file, or one command line, asks for.
#[derive(Debug, Clone, Default)]
pub(crate) struct Layer {
    pub world: Option<Arc<Pattern>>,
    pub rules: Option<RuleSet>,
    pub agents: Option<Arc<Source>>,
    pub size: Option<Size>,
    pub edges: Option<Edges>,
    pub seed: Option<u64>,
    pub ticks: Option<u64>,
    pub speed: Option<Speed>,
    /// Keys and values. They win over `rules`, and the later over the earlier.
    pub settings: Vec<(String, String)>,
}

impl Layer {
    fn names_a_file(&self) -> bool {
        self.world.is_some() || self.rules.is_some() || self.agents.is_some()
    }

    fn apply_to(&self, settings: &mut Settings) -> Result<()> {
        if let Some(RuleSet { rule, rise_chance }) = self.rules {
            (settings.rule, settings.rise_chance) = (rule, rise_chance);
        }
        self.settings.iter().try_for_each(|(key, value)| settings.set(key, value))
    }
}

/// A scenario file with the user's options laid over it. A world's own rule, size and edges lie
/// under both.
#[derive(Debug, Clone)]
pub(crate) struct Recipe {
    name: String,
    base: Layer,
    pub options: Layer,
    /// Whether the scenario is there only because nothing was named.
    is_stand_in: bool,
}

impl Recipe {
    pub fn named(name: String, base: Layer, options: Layer) -> Self {
        Self { name, base, options, is_stand_in: false }
    }

    /// With no scenario named: `meadow`, or `soup` if any file was.
    pub fn unnamed(options: Layer) -> Result<Self> {
        let is_stand_in = !options.names_a_file();
        let name = if is_stand_in { "meadow" } else { "soup" };
        Ok(Self {
            name: name.to_owned(),
            base: Opener::default().scenario(name)?,
            options,
            is_stand_in,
        })
    }

    /// A recipe that builds `start` again, for a saved run, whose files may be long gone.
    pub fn of(start: &Scenario) -> Self {
        let mut listing = Vec::new();
        agents::write(&mut listing, start.agents.iter().copied()).expect("memory takes any write");
        let world =
            start.grass.as_ref().map(|grass| Pattern::filling(&start.name, grass, start.grid));
        let own_grid = Some(start.grid).filter(|&grid| world.is_none() && grid != Grid::default());
        let changed = start.settings.changed();
        let base = Layer {
            world: world.map(Arc::new),
            agents: Some(Arc::new(Source::new(
                "the saved agents",
                String::from_utf8_lossy(&listing),
            ))),
            size: own_grid.map(|grid| grid.size),
            edges: own_grid.map(|grid| grid.edges),
            seed: Some(start.seed),
            settings: changed.map(|(setting, value)| (setting.key.to_owned(), value)).collect(),
            ..Layer::default()
        };
        Self::named(start.name.clone(), base, Layer::default())
    }

    /// The scenario's name, with that of the world if one was given besides.
    pub fn title(&self) -> String {
        let world =
            self.options.world.as_ref().and_then(|world| Path::new(&world.name).file_stem());
        world.map_or_else(
            || self.name.clone(),
            |world| format!("{} ({})", self.name, world.display()),
        )
    }

    pub fn is_stand_in(&self) -> bool {
        self.is_stand_in
    }

    /// This recipe with a change to its options.
    pub fn changed(&self, change: impl FnOnce(&mut Layer)) -> Result<Self> {
        let mut recipe = self.clone();
        change(&mut recipe.options);
        if recipe.is_stand_in { Self::unnamed(recipe.options) } else { Ok(recipe) }
    }

    /// Goes back to an even spread of random grass. The grid and the rule stay those of `start`,
    /// which this recipe built.
    pub fn forget_grass(&mut self, start: &Scenario) {
        if self.options.world.take().or(self.base.world.take()).is_some() {
            (self.options.size, self.options.edges) = (Some(start.size()), Some(start.edges()));
            self.base.settings.push((Setting::RULE.to_owned(), start.settings.rule.to_string()));
        }
        self.options.settings.push((Setting::PATCHES.to_owned(), "none".to_owned()));
    }

    /// The value from the options, or else from the scenario file.
    pub fn pick<'a, T>(&'a self, field: impl Fn(&'a Layer) -> Option<T>) -> Option<T> {
        field(&self.options).or_else(|| field(&self.base))
    }

    pub fn build(&self, notes: &mut Vec<Note>) -> Result<Scenario> {
        let (world, size) =
            (self.pick(|layer| layer.world.as_ref()), self.pick(|layer| layer.size));
        let placed = world.map(|world| world.place(size, notes)).transpose()?;
        let size = placed.as_ref().map(|(size, _)| *size).or(size).unwrap_or_default();
        let edges = self.pick(|layer| layer.edges).or(world.and_then(|world| world.edges()));

        let mut scenario = Scenario::new(size).with_edges(edges.unwrap_or_default());
        scenario.name.clone_from(&self.name);
        scenario.seed = self.pick(|layer| layer.seed).unwrap_or_default();
        scenario.grass = placed.map(|(_, grass)| Arc::new(grass));
        if let Some(rule) = world.and_then(|world| world.rule) {
            scenario.settings.rule = rule;
        }
        self.base.apply_to(&mut scenario.settings)?;
        self.options.apply_to(&mut scenario.settings)?;
        if let Some(source) = self.pick(|layer| layer.agents.as_ref()) {
            scenario.check_room_for(agents::count(source))?;
            scenario.agents = Arc::new(agents::read(source, size, notes)?);
        }
        scenario.check_limits()?;
        Ok(scenario)
    }
}
