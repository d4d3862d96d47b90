//! What the commands share: from arguments to a run.

use std::sync::Arc;

use super::{
    args::{SaveArgs, StartArgs},
    outputs::Holding,
    prelude::*,
};
use crate::{
    formats::{Contents, Opener, StartFile},
    host::{FileSystem, fresh_seed},
    run::{Input, Setup},
};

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
        self.setup().opener(Arc::new(FileSystem))
    }

    pub fn setup(&self) -> Setup {
        Setup {
            start: self.start.clone().map(Input::Named),
            world: self.world.clone(),
            rules: self.rules.clone(),
            agents: self.agents.clone(),
            size: self.size,
            edges: self.edges,
            alive: self.alive.clone(),
            seed: self.seed,
            default_seed: 0,
            settings: self.set.clone(),
            measures: self.measure.clone(),
        }
    }

    pub fn open(&self, opener: &mut Opener) -> Result<Opened> {
        self.setup().open(self.piped_world(opener)?, opener)
    }

    /// A world on standard input is the start, unless the arguments have another use for either.
    pub fn piped_world(&self, opener: &mut Opener) -> Result<Option<StartFile>> {
        let stdin = Path::new("-");
        let is_taken = [&self.rules, &self.agents].into_iter().flatten().any(|name| name == stdin);
        if self.start.is_some() || self.world.is_some() || is_taken || !stdin_is_file_or_pipe() {
            return Ok(None);
        }
        match opener.read(stdin)? {
            Contents::Text(source) if source.is_blank() => Ok(None),
            contents => Ok(Some(StartFile::World(opener.world_in(&contents, None)?))),
        }
    }

    /// Reads the inputs and checks the outputs, `others` among them, before any work is done.
    pub fn prepare(
        &self,
        saving: &SaveArgs,
        others: &[&Path],
        opener: &mut Opener,
    ) -> Result<Prepared> {
        let setup = Setup { default_seed: fresh_seed(), ..self.setup() };
        match self.open(opener)? {
            Opened::Fresh(_) if saving.replay => Err(Error::new("--replay needs a saved run")
                .help("name one, as in `pasture run.json --replay`")),
            Opened::Fresh(mut recipe) => {
                let start = setup.build(&mut recipe, &mut opener.warnings)?;
                let is_world = recipe.options.world.is_some() && self.world.is_none();
                let inputs = self.inputs(&opener.files, is_world.then_some(Holding::Grass));
                saving.check(others, &inputs, &start)?;
                let run = Run::following(start, &mut recipe)?;
                let ticks = recipe.pick(|overrides| overrides.ticks);
                Ok(Prepared { run, recipe: *recipe, ticks, is_saved_run: false })
            }
            Opened::Saved(..) if saving.replay && self.seed.is_some() => {
                Err(Error::new("--replay repeats a run, which --seed would change")
                    .help("leave one out"))
            }
            Opened::Saved(run, changes) => {
                let inputs = self.inputs(&opener.files, Some(Holding::WholeRun));
                saving.check(others, &inputs, run.scenario())?;
                let (recipe, saved_at) = (Recipe::of(run.scenario()), run.tick());
                let mut run = setup.resume(*run, changes, &mut opener.warnings)?;
                if saving.replay {
                    run.seek(0)?;
                }
                let ticks = saving.replay.then_some(saved_at);
                Ok(Prepared { run, recipe, ticks, is_saved_run: true })
            }
        }
    }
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
