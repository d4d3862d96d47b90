//! From a start and its options to a run.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::Run;
use crate::{
    error::{Error, Hint, Phrase, Result, Warning, phrase},
    formats::{Files, Opener, Overrides, Recipe, StartFile},
    grid::{Edges, Size},
    model::{Edit, Memory, Scenario, Settings},
};

/// Where to find a start or a design.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    /// What the command line takes: a path, `-` for standard input, a bundled start's name, or a link.
    Named(PathBuf),
    /// What a file would hold: a scenario's TOML, or a design's CSV.
    Text(String),
}

/// The `START` of the command line with its options, which give the same run here as there. A name
/// or a path converts into one that has no options.
///
/// ```
/// let mut setup = pasture::Setup::from("wolf-sheep");
/// setup.size = Some("100x40".parse()?);
/// setup.settings.push(("wolves.count".into(), "40".into()));
/// assert_eq!(pasture::Run::open(setup)?.count("wolves")?, 40);
/// # Ok::<(), pasture::Error>(())
/// ```
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Setup {
    /// A scenario, a world or a saved run. Without one it is `meadow`, or `soup` if a world, rules
    /// or agents are given.
    pub start: Option<Input>,
    /// The grass: a file or a bundled name.
    pub world: Option<PathBuf>,
    /// A rules file, a bundled name, or a rule such as `B36/S23`.
    pub rules: Option<PathBuf>,
    /// Animals and zombies to place: a file or a bundled name.
    pub agents: Option<PathBuf>,
    /// The size of the grid.
    pub size: Option<Size>,
    /// What lies beyond the grid.
    pub edges: Option<Edges>,
    /// Which symbols of a picture, or which numbers of a map, are grass in the world.
    pub alive: Option<String>,
    /// The seed. It gives a saved run another future.
    pub seed: Option<u64>,
    /// The seed to use if neither `seed` nor the start names one.
    pub default_seed: u64,
    /// Keys and values, written as for `--set`.
    pub settings: Vec<(String, String)>,
    /// Further measures, each a name and a formula. A saved run gets them for its past too.
    pub measures: Vec<(String, String)>,
}

impl<P: AsRef<Path>> From<P> for Setup {
    fn from(start: P) -> Self {
        Input::Named(start.as_ref().to_owned()).into()
    }
}

impl From<Input> for Setup {
    fn from(start: Input) -> Self {
        Self { start: Some(start), ..Self::default() }
    }
}

impl Scenario {
    /// As `Scenario::load`, with `files` in place of the file system.
    ///
    /// ```
    /// use std::{collections::BTreeMap, sync::Arc};
    ///
    /// let files = BTreeMap::from([("row.txt".into(), b"1 1 1".to_vec())]);
    /// let toml = pasture::Input::Text("world = 'row.txt'".into());
    /// let scenario = pasture::Scenario::load_from(Arc::new(files), toml)?;
    /// assert_eq!(pasture::Run::new(scenario)?.count("grass")?, 3);
    /// # Ok::<(), pasture::Error>(())
    /// ```
    pub fn load_from(files: Arc<dyn Files>, setup: impl Into<Setup>) -> Result<Self> {
        let setup = setup.into();
        let mut opener = setup.opener(files);
        let mut recipe = setup.open(None, &mut opener)?.into_recipe(setup.seed)?;
        opener.warnings.extend(recipe.edits_left_out());
        let start = setup.build(&mut recipe, &mut opener.warnings)?;
        Ok(Self { warnings: opener.warnings, ..start })
    }
}

/// A start that has been read, with its options.
pub(crate) enum Opened {
    Fresh(Box<Recipe>),
    /// With the settings that the options change.
    Saved(Box<Run>, Vec<(String, String)>),
}

impl Opened {
    /// The recipe of tick 0. That of a saved run takes the changes and the `seed` from the start.
    pub fn into_recipe(self, seed: Option<u64>) -> Result<Recipe> {
        match self {
            Self::Fresh(recipe) => Ok(*recipe),
            Self::Saved(run, settings) => Recipe::of(run.scenario())
                .changed(|options| (options.settings, options.seed) = (settings, seed)),
        }
    }
}

impl Setup {
    pub(super) fn run(&self, files: Arc<dyn Files>) -> Result<Run> {
        let mut opener = self.opener(files);
        let (opened, warnings) = (self.open(None, &mut opener)?, &mut opener.warnings);
        let mut run = match opened {
            Opened::Fresh(mut recipe) => {
                Run::following(self.build(&mut recipe, warnings)?, &mut recipe)?
            }
            Opened::Saved(run, changes) => self.resume(*run, changes, warnings)?,
        };
        run.warnings.splice(..0, opener.warnings);
        Ok(run)
    }

    pub(crate) fn opener(&self, files: Arc<dyn Files>) -> Opener {
        let mut opener = Opener::over(files);
        opener.alive.clone_from(&self.alive);
        opener
    }

    /// Reads the start and the options' files. `piped` is the start if none is named.
    pub(crate) fn open(&self, piped: Option<StartFile>, opener: &mut Opener) -> Result<Opened> {
        let start = match &self.start {
            Some(Input::Named(name)) => Some(opener.start(name, Opener::here())?),
            Some(Input::Text(text)) => Some(opener.scenario_text(text)?),
            None => piped,
        };
        let options = self.options(start.as_ref(), opener)?;
        let mut recipe = match start {
            Some(StartFile::Saved(saved)) => {
                let mut run = Run::reopen(*saved)?;
                for (name, formula) in &self.measures {
                    run.add_measure(name, formula).map_err(Error::in_usage)?;
                }
                opener.warnings.extend(run.take_warnings());
                opener.warnings.extend(options.stops_zombies(run.view().settings()));
                let changes = self.changes(options, &run)?;
                return Ok(Opened::Saved(Box::new(run), changes));
            }
            Some(start) => start.recipe(options)?,
            None => Recipe::unnamed(options)?,
        };
        recipe.add_measures(&self.measures).map_err(Error::in_usage)?;
        Ok(Opened::Fresh(Box::new(recipe)))
    }

    fn options(&self, start: Option<&StartFile>, opener: &mut Opener) -> Result<Overrides> {
        let (settings, alive) = match start {
            Some(StartFile::Scenario(_, base)) => {
                (base.declarations.clone(), base.alive.as_deref())
            }
            Some(StartFile::Saved(saved)) => (Some(Arc::clone(&saved.start().settings)), None),
            Some(StartFile::Link(recipe)) => (Some(recipe.declarations()), None),
            _ => (None, None),
        };
        let (settings, here) = (settings.unwrap_or_default(), Opener::here());
        let mut options = Overrides {
            world: self.world.as_ref().map(|name| opener.other_world(name, alive)).transpose()?,
            agents: self.agents.as_ref().map(|name| opener.agents(name, here)).transpose()?,
            size: self.size,
            edges: self.edges,
            seed: self.seed,
            ..Overrides::default()
        };
        if let Some(name) = &self.rules {
            options.set_rules(opener.rules(name, here)?);
        }
        for (key, value) in &self.settings {
            check_assignment(&settings, key, value).map_err(Error::in_usage)?;
            opener.assign(&mut options, &settings, (key, value))?;
        }
        Ok(options)
    }

    /// The first option given that belongs to the start of a run.
    pub(crate) fn start_option(&self) -> Option<&'static str> {
        let given = [
            ("world", self.world.is_some()),
            ("agents", self.agents.is_some()),
            ("size", self.size.is_some()),
            ("edges", self.edges.is_some()),
        ];
        given.into_iter().find_map(|(name, is_given)| is_given.then_some(name))
    }

    fn changes(&self, options: Overrides, run: &Run) -> Result<Vec<(String, String)>> {
        let map = options.maps.first().map(|map| Phrase::from(&map.0));
        if let Some(option) = self.start_option().map(|name| Hint::Argument(name).into()).or(map) {
            let message =
                phrase!["a saved run has its own start, which ", option, " cannot change"];
            let [seed, rules, set] = ["seed", "rules", "settings"].map(Hint::Argument);
            let help =
                phrase![seed, ", ", rules, " and ", set, " do apply, from the saved tick on"];
            return Err(Error::new(message).help("leave that out").more_help(help));
        }
        let rules = options.rules.map(|rules| rules.changes(run.view().grid())).transpose()?;
        let changes: Vec<_> = rules.into_iter().flatten().chain(options.settings).collect();
        let mut trial = Settings::clone(run.view().settings());
        changes
            .iter()
            .try_for_each(|(key, value)| trial.set(key, value))
            .map_err(Error::in_usage)?;
        Ok(changes)
    }

    /// Builds the start, and leaves in the recipe the seed that it got.
    pub(crate) fn build(
        &self,
        recipe: &mut Recipe,
        warnings: &mut Vec<Warning>,
    ) -> Result<Scenario> {
        recipe.options.seed = recipe.pick(|overrides| overrides.seed).or(Some(self.default_seed));
        let start = recipe.build_titled(warnings)?;
        let keys = recipe.options.settings.iter().map(|(key, _)| key.as_str());
        warnings.extend(unused_setting(&start, keys.chain(recipe.keys_beside_world())));
        warnings.extend(Memory::to_start(&start, &start.settings).warning());
        Ok(start)
    }

    /// A saved run, with what the options change of it.
    pub(crate) fn resume(
        &self,
        mut run: Run,
        changes: Vec<(String, String)>,
        warnings: &mut Vec<Warning>,
    ) -> Result<Run> {
        // A new seed says so itself.
        warnings.extend(run.note_on_future(changes.is_empty()).filter(|_| self.seed.is_none()));
        if !run.edits_due().is_empty() && (self.seed.is_some() || !changes.is_empty()) {
            run.keep_branch(run.course(run.tick()));
        }
        let changes = changes.into_iter().map(|(key, value)| Edit::Set(key, value));
        self.seed.map(Edit::Reseed).into_iter().chain(changes).try_for_each(|it| run.edit(it))?;
        warnings.extend(run.take_warnings());
        Ok(run)
    }
}

/// Finds the slips that the setting itself would not know for what they are.
fn check_assignment(settings: &Settings, key: &str, value: &str) -> Result<()> {
    let options = ["seed", "size", "edges", "world", "rules", "agents", "alive", "ticks"];
    match options.into_iter().find(|&option| option == key && settings.find(key).is_err()) {
        Some(option) => Err(Error::new(format!("`{key}` is not a setting"))
            .help(phrase!["it has an option of its own: ", Hint::Argument(option)])),
        None => settings.check_thousands(key, value),
    }
}

/// A note if one of `keys` shapes random grass that this start does not have.
pub(crate) fn unused_setting<'a>(
    start: &Scenario,
    mut keys: impl Iterator<Item = &'a str>,
) -> Option<Warning> {
    let key = keys.find(|key| {
        start.grass.is_some() && start.settings.find(key).is_ok_and(|it| it.shapes_grass())
    })?;
    Some(Warning::new(format!("{key} has no effect, because a world is given")))
}
