//! From a start and its options to a run.

use std::{path::PathBuf, sync::Arc};

use crate::{
    error::{Error, Result, Warning},
    formats::{Opener, Overrides, Recipe, StartFile},
    grid::{Edges, Size},
    host::fresh_seed,
    model::{Edit, Memory, Scenario, Settings},
    run::Run,
};

/// Where to find a start or a design.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    /// What the command line takes: a path, `-` for standard input, or a bundled start's name.
    Named(PathBuf),
    /// What a file would hold: a scenario's TOML, or a design's CSV.
    Text(String),
}

/// The `START` of the command line with its options, which give the same run here as there.
///
/// Unlike [`Scenario::load`], it also goes on from a saved run, picks a new seed if nothing names
/// one, and tells of what it skipped.
///
/// ```
/// use pasture::{Input, Setup};
///
/// let mut setup = Setup::default();
/// setup.start = Some(Input::Named("wolf-sheep".into()));
/// setup.size = Some("100x40".parse()?);
/// setup.settings.push(("wolves.count".into(), "40".into()));
/// let run = setup.begin(|note| eprintln!("note: {note}"))?;
/// assert_eq!(run.count("wolves")?, 40);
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
    /// The seed. It gives a saved run another future.
    pub seed: Option<u64>,
    /// Keys and values, written as for `--set`.
    pub settings: Vec<(String, String)>,
}

pub(crate) enum Opened {
    Fresh(Box<Recipe>),
    /// With the settings that the options change.
    Saved(Box<Run>, Vec<(String, String)>),
}

impl Setup {
    /// Makes the run, and gives `on_note` each remark on input that was accepted with a caveat.
    pub fn begin(&self, mut on_note: impl FnMut(&str)) -> Result<Run> {
        let mut opener = Opener::default();
        let run = match self.open(&mut opener)? {
            Opened::Fresh(mut recipe) => Run::new(fresh_start(&mut recipe, &mut opener.warnings)?)?,
            Opened::Saved(run, changes) => resumed(*run, self.seed, changes, &mut opener.warnings)?,
        };
        opener.warnings.iter().for_each(|warning| on_note(&warning.to_string()));
        Ok(run)
    }

    pub(crate) fn open(&self, opener: &mut Opener) -> Result<Opened> {
        let start = self.start.as_ref().map(|start| match start {
            Input::Named(name) => opener.start(name, Opener::here()),
            Input::Text(text) => opener.scenario_text(text),
        });
        self.lay_over(start.transpose()?, opener)
    }

    /// Applies the options to a start that has been read.
    pub(crate) fn lay_over(&self, start: Option<StartFile>, opener: &mut Opener) -> Result<Opened> {
        let options = self.options(opener)?;
        let recipe = match start {
            Some(StartFile::Saved(saved)) => {
                let run = Run::reopen(*saved)?;
                opener.warnings.extend(options.stops_zombies(run.view().settings()));
                let changes = self.changes(options, &run)?;
                return Ok(Opened::Saved(Box::new(run), changes));
            }
            Some(start) => start.recipe(options)?,
            None => Recipe::unnamed(options)?,
        };
        Ok(Opened::Fresh(Box::new(recipe)))
    }

    fn options(&self, opener: &mut Opener) -> Result<Overrides> {
        let here = Opener::here();
        let mut options = Overrides {
            world: self.world.as_ref().map(|name| opener.world(name, here)).transpose()?,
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
            opener.assign(&mut options, key, value)?;
        }
        Ok(options)
    }

    /// The first option given that belongs to the start of a run.
    pub(super) fn start_option(&self) -> Option<&'static str> {
        let given = [
            ("--world", self.world.is_some()),
            ("--agents", self.agents.is_some()),
            ("--size", self.size.is_some()),
            ("--edges", self.edges.is_some()),
        ];
        given.into_iter().find_map(|(name, is_given)| is_given.then_some(name))
    }

    fn changes(&self, options: Overrides, run: &Run) -> Result<Vec<(String, String)>> {
        let map = options.maps.first().map(|map| map.0.as_str());
        if let Some(option) = self.start_option().or(map) {
            return Err(Error::new(format!(
                "a saved run has its own start, which {option} cannot change"
            ))
            .help("leave that out; --seed, --rules and --set do apply, from the saved tick on"));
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
}

/// A recipe that names no seed is given a new one.
pub(crate) fn fresh_start(recipe: &mut Recipe, warnings: &mut Vec<Warning>) -> Result<Scenario> {
    recipe.options.seed = Some(recipe.pick(|overrides| overrides.seed).unwrap_or_else(fresh_seed));
    let start = recipe.build_titled(warnings)?;
    let keys = recipe.options.settings.iter().map(|(key, _)| key.as_str());
    warnings.extend(unused_setting(&start, keys));
    warnings.extend(Memory::to_start(&start, &start.settings).warning());
    Ok(start)
}

/// A saved run, with what the options change of it.
pub(crate) fn resumed(
    mut run: Run,
    seed: Option<u64>,
    changes: Vec<(String, String)>,
    warnings: &mut Vec<Warning>,
) -> Result<Run> {
    let before = Arc::clone(run.view().settings());
    let changes = changes.into_iter().map(|(key, value)| Edit::Set(key, value));
    seed.map(Edit::Reseed).into_iter().chain(changes).try_for_each(|it| run.edit(it))?;
    warnings.extend(run.view().settings().remarks(&before));
    Ok(run)
}

/// A note if one of `keys` shapes random grass that this start does not have.
pub(super) fn unused_setting<'a>(
    start: &Scenario,
    mut keys: impl Iterator<Item = &'a str>,
) -> Option<Warning> {
    let key = keys.find(|key| {
        start.grass.is_some() && start.settings.find(key).is_ok_and(|it| it.shapes_grass())
    })?;
    Some(Warning::new(format!("{key} has no effect, because a world is given")))
}
