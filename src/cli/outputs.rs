//! The files that a command is to write: checked before the work, and written after it.

use same_file::Handle;

use super::{
    args::{SaveArgs, StartArgs},
    console::STDOUT,
    prelude::*,
};
use crate::{
    host::output::{self, FileId},
    model::Scenario,
    run::Export,
};

/// What an input holds, if an output could be a later version of it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Holding {
    WholeRun,
    Grass,
    Agents,
}

impl Holding {
    fn of(export: &Export) -> Option<Self> {
        match export {
            Export::WholeRun => Some(Self::WholeRun),
            Export::Grass(_) => Some(Self::Grass),
            Export::Agents => Some(Self::Agents),
            Export::Layer(..) => None,
        }
    }
}

/// A file to read or to write.
pub(super) type Named<'a> = (&'a Path, Option<Holding>);

/// Refuses an output that is the same file as another, as an input or as a standard stream.
///
/// An input that is said to hold something may give way to an output that holds the same.
pub(super) fn check_apart(inputs: &[Named], outputs: &[Named]) -> Result<()> {
    let mut written = Written::default();
    for &(path, holding) in outputs.iter().filter(|it| output::stream_named(it.0).is_none()) {
        let place = FileId::of(path);
        written.spare(&place, None, "is named for two outputs")?;
        written.0.extend(place.map(|place| (place, (path, holding))));
    }
    let printed = FileId::of_stream(Handle::stdout());
    written.spare(&printed, None, "is where standard output goes")?;
    written.spare(&FileId::of_stream(Handle::stderr()), None, "is where standard error goes")?;
    written.0.extend(printed.map(|place| (place, (Path::new(STDOUT), None))));
    written.spare(&FileId::of_stream(Handle::stdin()), None, "is an input, by `<`")?;
    inputs.iter().try_for_each(|input| written.spare(&FileId::of(input.0), input.1, "is an input"))
}

#[derive(Default)]
struct Written<'a>(Vec<(FileId, Named<'a>)>);

impl Written<'_> {
    fn spare(&self, file: &Option<FileId>, holding: Option<Holding>, problem: &str) -> Result<()> {
        match self.0.iter().find(|(place, _)| Some(place) == file.as_ref()) {
            Some((_, (path, new))) if holding.is_none() || holding != *new => {
                Err(Error::new(format!("{} {problem}", path.display()))
                    .help("give that output another name"))
            }
            _ => Ok(()),
        }
    }
}

impl StartArgs {
    /// The files that were `read`. Only those that the command line itself names hold something
    /// that may be replaced; a scenario that names one of them too has read it a second time.
    pub fn inputs<'a>(&self, read: &'a [PathBuf], start: Option<Holding>) -> Vec<Named<'a>> {
        let mut inputs: Vec<Named> = read.iter().map(|path| (path.as_path(), None)).collect();
        let (world, agents) = (Some(Holding::Grass), Some(Holding::Agents));
        for (name, holding) in [(&self.start, start), (&self.world, world), (&self.agents, agents)]
        {
            if let Some(input) = inputs.iter_mut().find(|it| Some(it.0) == name.as_deref()) {
                input.1 = holding;
            }
        }
        inputs
    }
}

impl SaveArgs {
    pub fn targets(&self) -> impl Iterator<Item = (&Path, &Export)> {
        let agents = self.save_agents.iter().map(|path| (path.as_path(), &Export::Agents));
        let others = self.save.iter().chain(&self.save_layer);
        others.map(|(path, export)| (path.as_path(), export)).chain(agents)
    }

    /// Checks that these files and the `others` can all be written, with no harm to any other.
    pub fn check(&self, others: &[&Path], inputs: &[Named], start: &Scenario) -> Result<()> {
        self.targets().try_for_each(|(path, export)| export.check(path, start))?;
        others.iter().try_for_each(|path| output::check(path, 0))?;
        let saves = self.targets().map(|(path, export)| (path, Holding::of(export)));
        let outputs: Vec<Named> = saves.chain(others.iter().map(|&path| (path, None))).collect();
        check_apart(inputs, &outputs)
    }

    pub fn replaces(&self, file: &Path) -> bool {
        self.targets().any(|(path, _)| FileId::of(path) == FileId::of(file))
    }

    /// Says whether there is now a copy of it.
    pub fn write_whole_run(&self, run: &Run, failures: &mut Failures) -> bool {
        let mut is_saved = false;
        for (path, export) in self.targets().filter(|target| *target.1 == Export::WholeRun) {
            let saved = export.save(run, path);
            is_saved |= saved.is_ok();
            failures.report(saved);
        }
        is_saved
    }

    /// Writes the grass, the layers and the agents.
    pub fn write_parts(&self, run: &Run, failures: &mut Failures) {
        for (path, export) in self.targets().filter(|target| *target.1 != Export::WholeRun) {
            let caveat = export.caveat(run).map(|warning| warning.about(path.display()));
            failures.report(export.save(run, path).map(|()| say_warnings(caveat.as_slice())));
        }
    }
}
