//! Loading starts from files, and saving runs to them.

use std::{path::Path, sync::Arc};

use super::{FileSystem, output};
use crate::{
    error::Result,
    model::Scenario,
    render::Drawing,
    run::{Export, Input, Run, Setup},
};

impl Export {
    /// Finds, before the work, what would keep the file from being written or from opening again.
    pub fn check(&self, path: &Path, start: &Scenario) -> Result<()> {
        output::check(path, self.least_length(path, start.grid, &start.settings)?)
    }

    pub fn save(&self, run: &Run, path: &Path) -> Result<()> {
        self.least_length(path, run.view().grid(), run.view().settings())?;
        output::write(path, |out| self.write(run, out))
    }
}

impl Drawing {
    pub fn save(&self, path: &Path) -> Result<()> {
        output::write(path, |out| self.write(out, path))
    }
}

impl Scenario {
    /// Reads a start as `pasture START` does: a scenario or a world, from a file or by its bundled
    /// name, with any options. Of a saved run it gives tick 0. What was skipped or guessed is in its
    /// [`warnings`](Self::warnings).
    pub fn load(setup: impl Into<Setup>) -> Result<Self> {
        Self::load_from(Arc::new(FileSystem), setup)
    }

    /// Loads the text of a scenario file. Files that it names are looked for in the working folder.
    ///
    /// ```
    /// let scenario = pasture::Scenario::from_toml("[species.mice]\ncount = 50")?;
    /// assert_eq!(pasture::Run::new(scenario)?.count("mice")?, 50);
    /// # Ok::<(), pasture::Error>(())
    /// ```
    pub fn from_toml(text: &str) -> Result<Self> {
        Self::load(Input::Text(text.to_owned()))
    }
}

impl Run {
    /// Goes on from a saved run, or begins any other start at tick 0. What was skipped or guessed
    /// waits in [`take_warnings`](Self::take_warnings).
    pub fn open(setup: impl Into<Setup>) -> Result<Self> {
        Self::open_from(Arc::new(FileSystem), setup)
    }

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

    /// Writes the animals and zombies as an agents file: their cells and kinds. If any species has
    /// attributes, or the start's agents came with numbers, it also has ages, energies and attributes.
    pub fn save_agents(&self, path: impl AsRef<Path>) -> Result<()> {
        Export::Agents.save(self, path.as_ref())
    }

    /// Writes a layer with every digit of its numbers: as a GeoTIFF if the name ends in `.tif`, as an
    /// ESRI grid for `.asc`, or as a table for `.csv` or `.txt`. The first two lie where on Earth the
    /// maps of the start do. Fails on an unknown layer.
    ///
    /// ```
    /// # let folder = tempfile::tempdir().unwrap();
    /// # let path = folder.path().join("sugar.asc");
    /// pasture::Run::open("sugarscape")?.save_layer("sugar", &path)?;
    /// assert!(std::fs::read_to_string(&path).unwrap().starts_with("ncols 50"));
    /// # Ok::<(), pasture::Error>(())
    /// ```
    pub fn save_layer(&self, name: &str, path: impl AsRef<Path>) -> Result<()> {
        Export::layer(name, path.as_ref())?.save(self, path.as_ref())
    }
}
