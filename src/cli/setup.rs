//! What the commands share: from arguments to a run, its threads and its plan.

use std::{io, path::Path, sync::Arc};

use super::{
    args::{PlanArgs, SaveArgs, StartArgs, Threads},
    outputs::Holding,
};
use crate::{
    error::{Error, Note, Result},
    formats::{Contents, Layer, Opener, Recipe, Start},
    model::{Edit, Memory, Record, Scenario, Settings},
    sim::fresh_seed,
    study::{Plan, Run},
};

pub(super) enum Opened {
    Fresh(Box<Recipe>),
    /// With the settings that the options change.
    Saved(Box<Record>, Vec<(String, String)>),
}

/// A run, with the recipe that makes its start.
pub(super) struct Prepared {
    pub run: Run,
    pub recipe: Recipe,
    /// The ticks that the scenario or the replay asks for.
    pub ticks: Option<u64>,
    pub is_saved_run: bool,
}

impl StartArgs {
    pub fn opener(&self) -> Opener {
        Opener { alive: self.alive.clone(), ..Opener::default() }
    }

    pub fn open(&self, opener: &mut Opener) -> Result<Opened> {
        let start = match (&self.start, &self.world) {
            (Some(name), _) => Some(opener.start(name, Opener::here())?),
            (None, None) if !self.reads_stdin() => piped_world(opener)?,
            _ => None,
        };
        let options = self.options(opener)?;
        let recipe = match start {
            Some(Start::Saved(record)) => {
                opener.notes.extend(options.stops_zombies(&record.present.settings));
                let changes = self.changes(options, &record)?;
                return Ok(Opened::Saved(record, changes));
            }
            Some(start) => start.recipe(options)?,
            None => Recipe::unnamed(options)?,
        };
        Ok(Opened::Fresh(Box::new(recipe)))
    }

    fn reads_stdin(&self) -> bool {
        [&self.rules, &self.agents].into_iter().flatten().any(|name| name == Path::new("-"))
    }

    fn options(&self, opener: &mut Opener) -> Result<Layer> {
        let here = Opener::here();
        let mut options = Layer {
            world: self.world.as_ref().map(|name| opener.world(name, here)).transpose()?,
            agents: self.agents.as_ref().map(|name| opener.agents(name, here)).transpose()?,
            size: self.size,
            edges: self.edges,
            seed: self.seed,
            ..Layer::default()
        };
        if let Some(name) = &self.rules {
            options.set_rules(opener.rules(name, here)?);
        }
        self.set.iter().try_for_each(|(key, value)| opener.assign(&mut options, key, value))?;
        Ok(options)
    }

    /// The first option given that belongs to the start of a run.
    pub fn start_option(&self) -> Option<&'static str> {
        let given = [
            ("--world", self.world.is_some()),
            ("--agents", self.agents.is_some()),
            ("--size", self.size.is_some()),
            ("--edges", self.edges.is_some()),
        ];
        given.into_iter().find_map(|(name, is_given)| is_given.then_some(name))
    }

    fn changes(&self, options: Layer, record: &Record) -> Result<Vec<(String, String)>> {
        let map = options.maps.first().map(|map| map.0.as_str());
        if let Some(option) = self.start_option().or(map) {
            return Err(Error::new(format!(
                "a saved run has its own start, which {option} cannot change"
            ))
            .help("leave that out; --seed, --rules and --set do apply, from the saved tick on"));
        }
        let rules = options.rules.map(|rules| rules.changes(record.start.grid)).transpose()?;
        let changes: Vec<_> = rules.into_iter().flatten().chain(options.settings).collect();
        let mut trial = Settings::clone(&record.present.settings);
        changes
            .iter()
            .try_for_each(|(key, value)| trial.set(key, value))
            .map_err(Error::in_usage)?;
        Ok(changes)
    }

    /// Reads the inputs and checks the outputs, `others` among them, before any work is done.
    pub fn prepare(
        &self,
        saving: &SaveArgs,
        others: &[&Path],
        opener: &mut Opener,
    ) -> Result<Prepared> {
        match self.open(opener)? {
            Opened::Fresh(_) if saving.replay => Err(Error::new("--replay needs a saved run")
                .help("name one, as in `pasture run.json --replay`")),
            Opened::Fresh(mut recipe) => {
                recipe.options.seed =
                    Some(recipe.pick(|layer| layer.seed).unwrap_or_else(fresh_seed));
                let start = recipe.build_titled(&mut opener.notes)?;
                let keys = self.set.iter().map(|(key, _)| key.as_str());
                opener.notes.extend(unused_setting(&start, keys));
                let is_world = recipe.options.world.is_some() && self.world.is_none();
                let inputs = self.inputs(&opener.files, is_world.then_some(Holding::Grass));
                saving.check(others, &inputs, &start)?;
                opener.notes.extend(Memory::to_start(&start, &start.settings).warning());
                let (run, ticks) = (Run::new(start)?, recipe.pick(|layer| layer.ticks));
                Ok(Prepared { run, recipe: *recipe, ticks, is_saved_run: false })
            }
            Opened::Saved(..) if saving.replay && self.seed.is_some() => {
                Err(Error::new("--replay repeats a run, which --seed would change")
                    .help("leave one out"))
            }
            Opened::Saved(record, changes) => {
                let inputs = self.inputs(&opener.files, Some(Holding::WholeRun));
                saving.check(others, &inputs, &record.start)?;
                self.resume(*record, changes, saving.replay, opener)
            }
        }
    }

    fn resume(
        &self,
        record: Record,
        changes: Vec<(String, String)>,
        replay: bool,
        opener: &mut Opener,
    ) -> Result<Prepared> {
        let (recipe, saved_at) = (Recipe::of(&record.start), record.present.tick);
        let mut run = Run::resume(record);
        if replay {
            run.seek(0)?;
        }
        let before = Arc::clone(run.simulation().settings());
        let changes = changes.into_iter().map(|(key, value)| Edit::Set(key, value));
        self.seed.map(Edit::Reseed).into_iter().chain(changes).try_for_each(|it| run.edit(it))?;
        opener.notes.extend(run.simulation().settings().remarks(&before));
        Ok(Prepared { run, recipe, ticks: replay.then_some(saved_at), is_saved_run: true })
    }
}

/// A note if one of `keys` shapes random grass that this start does not have.
pub(super) fn unused_setting<'a>(
    start: &Scenario,
    mut keys: impl Iterator<Item = &'a str>,
) -> Option<Note> {
    let key = keys.find(|key| {
        start.grass.is_some() && start.settings.find(key).is_ok_and(|it| it.shapes_grass())
    })?;
    Some(Note::new(format!("{key} has no effect, because a world is given")))
}

fn piped_world(opener: &mut Opener) -> Result<Option<Start>> {
    if !stdin_is_file_or_pipe() {
        return Ok(None);
    }
    let contents = Contents::stdin()?;
    let world = (!contents.is_blank()).then(|| opener.world_in(&contents));
    Ok(world.transpose()?.map(Start::World))
}

/// A socket that was merely inherited might never end.
#[cfg(unix)]
fn stdin_is_file_or_pipe() -> bool {
    use std::os::{fd::AsFd, unix::fs::FileTypeExt};
    let found =
        io::stdin().as_fd().try_clone_to_owned().and_then(|fd| std::fs::File::from(fd).metadata());
    found.is_ok_and(|found| found.is_file() || found.file_type().is_fifo())
}

#[cfg(not(unix))]
fn stdin_is_file_or_pipe() -> bool {
    !io::IsTerminal::is_terminal(&io::stdin())
}

impl Threads {
    /// Makes this thread one of the pool's, so that sharing out work does not put it to sleep.
    pub fn start(&self) -> Result<()> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0));
        pool.use_current_thread().build_global().map_err(|cause| {
            Error::new(format!("cannot start the threads: {cause}"))
                .help("ask for fewer with --threads")
        })
    }
}

impl PlanArgs {
    /// `ticks` is what the start asks for, if the command line does not say.
    pub fn plan(&self, ticks: Option<u64>, every: u64) -> Plan {
        let usual = if self.until.is_some() { 1_000_000 } else { 1000 };
        Plan { ticks: self.ticks.or(ticks).unwrap_or(usual), every, until: self.until }
    }
}
