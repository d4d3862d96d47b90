//! Saving a run, or part of it, to a file.

use std::path::Path;

use super::output;
use crate::{
    error::Result,
    grid::{Grid, LifeRule},
    render::Drawing,
    run::{Export, Run},
};

impl Export {
    /// Finds, before the work, what would keep the file from being written or from opening again.
    pub fn check(self, path: &Path, grid: Grid, rule: LifeRule) -> Result<()> {
        output::check(path, self.least_length(path, grid, rule)?)
    }

    pub fn save(self, run: &Run, path: &Path) -> Result<()> {
        self.least_length(path, run.view().grid(), run.view().settings().grass.rule)?;
        output::write(path, |out| self.write(run, out))
    }
}

impl Drawing {
    pub fn save(&self, path: &Path) -> Result<()> {
        output::write(path, |out| self.write(out, path))
    }
}

impl Run {
    /// Writes the whole run if the name ends in `.json`, or the grass if it ends in `.rle`,
    /// `.cells` or `.txt`. A file that is there already is replaced whole or not at all. The last two
    /// are refused for a grid of over 256 MiB of cells, since they could not be read again.
    ///
    /// ```
    /// use pasture::{Run, Scenario};
    ///
    /// # let folder = tempfile::tempdir().unwrap();
    /// # let path = folder.path().join("run.json");
    /// let mut run = Run::new(Scenario::load("classic")?)?;
    /// run.seek(10)?;
    /// run.save(&path)?;
    /// assert_eq!(Run::open(&path)?.animals(), run.animals());
    /// # Ok::<(), pasture::Error>(())
    /// ```
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        Export::of(path.as_ref())?.save(self, path.as_ref())
    }

    /// Writes the animals and zombies as an agents file: their cells and kinds, and nothing else.
    pub fn save_agents(&self, path: impl AsRef<Path>) -> Result<()> {
        Export::Agents.save(self, path.as_ref())
    }
}
