//! The files that a command is to write: checked before the work, and written after it.

use std::path::{Path, PathBuf};

use super::args::{SaveArgs, StartArgs};
use crate::{
    error::{Error, Result},
    formats::output,
    study::{Export, Run},
};

impl SaveArgs {
    fn targets(&self) -> impl Iterator<Item = (&PathBuf, Export)> {
        let agents = self.save_agents.iter().map(|path| (path, Export::Agents));
        self.save.iter().map(|(path, export)| (path, *export)).chain(agents)
    }

    /// Checks that these files and the `others` can all be written, that they are all different,
    /// and that none would replace an input by a file of another kind.
    pub fn check(&self, inputs: &StartArgs, others: &[&PathBuf]) -> Result<()> {
        let saves = self.targets().map(|(path, export)| (path, Some(export)));
        let mut seen = Vec::new();
        for (path, export) in saves.chain(others.iter().map(|&path| (path, None))) {
            output::check(path)?;
            let Some(place) = place_of(path) else { continue };
            let is_here =
                |input: &PathBuf| path.exists() && place_of(input).as_ref() == Some(&place);
            let problem = if seen.contains(&place) {
                "is named for two outputs"
            } else if inputs_unlike(inputs, export).any(is_here) {
                "is an input, of another kind than would be written"
            } else {
                seen.push(place);
                continue;
            };
            return Err(Error::new(format!("{} {problem}", path.display()))
                .help("give that output another name"));
        }
        Ok(())
    }

    pub fn replaces(&self, file: &Path) -> bool {
        self.targets().any(|(path, _)| place_of(path) == place_of(file))
    }

    pub fn keeps_whole_run(&self) -> bool {
        self.targets().any(|(_, export)| export == Export::WholeRun)
    }

    /// Tries every file, so that one failure does not cost the others.
    pub fn write(&self, run: &Run) -> Result<()> {
        let results: Vec<_> =
            self.targets().map(|(path, export)| export.write(run, path)).collect();
        results.into_iter().collect()
    }
}

/// For the worlds and maps that a scenario names, which are known only once it has been read.
pub(super) fn check_spared(worlds: &[PathBuf], outputs: &[&PathBuf]) -> Result<()> {
    let places: Vec<_> =
        worlds.iter().filter(|it| it.exists()).filter_map(|it| place_of(it)).collect();
    match outputs.iter().find(|path| place_of(path).is_some_and(|it| places.contains(&it))) {
        Some(path) => Err(Error::new(format!("{} is an input, a world or a map", path.display()))
            .help("give that output another name")),
        None => Ok(()),
    }
}

/// One name for a file, however it was written. A pipe or a device may be shared, and has none.
fn place_of(path: &Path) -> Option<PathBuf> {
    if path.exists() {
        path.canonicalize().ok().filter(|path| path.is_file())
    } else {
        std::path::absolute(path).ok()
    }
}

/// The inputs that an output of this kind could not be a later version of.
fn inputs_unlike(inputs: &StartArgs, export: Option<Export>) -> impl Iterator<Item = &PathBuf> {
    let is_agents = export == Some(Export::Agents);
    let starts =
        [&inputs.start, &inputs.world].into_iter().filter(move |_| is_agents || export.is_none());
    let agents = [&inputs.agents].into_iter().filter(move |_| !is_agents);
    starts.chain(agents).chain([&inputs.rules]).flatten()
}
