//! Writing a run, or part of it, to a file.

use std::path::Path;

use super::Run;
use crate::{
    error::{Error, Note, Result},
    formats::{
        agents, check_length, save,
        world::{Format, golly_caveat},
    },
    grid::{Grid, LifeRule},
    output,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Export {
    WholeRun,
    Grass(Format),
    Agents,
}

impl Export {
    /// What a file's ending asks for.
    pub fn of(path: &Path) -> Result<Self> {
        if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("json")) {
            return Ok(Self::WholeRun);
        }
        Format::of(path).map(Self::Grass).ok_or_else(|| {
            Error::new(format!("cannot tell what to save in {}", path.display())).help(
                "end the name in .json for the whole run, or .rle, .cells or .txt for the grass; agents go to --save-agents",
            )
        })
    }

    /// Finds, before the work, what would keep the file from being written or from opening again.
    pub fn check(self, path: &Path, grid: Grid, rule: LifeRule) -> Result<()> {
        output::check(path, self.least_length(path, grid, rule)?)
    }

    /// RLE, agents and saved runs are read up to a limit that no run can pass.
    fn least_length(self, path: &Path, grid: Grid, rule: LifeRule) -> Result<usize> {
        let Self::Grass(format) = self else { return Ok(0) };
        let length = format.length(grid, rule).unwrap_or(0);
        check_length(length).map(|()| length).map_err(|error| {
            let subject = format!("{} would not open again", path.display());
            error.about(subject).help("save a grid this large as .rle or .json")
        })
    }

    /// What to know of the file before taking it to another program.
    pub fn caveat(self, run: &Run) -> Option<Note> {
        let holds_rule = matches!(self, Self::Grass(Format::Rle | Format::Plaintext));
        golly_caveat(run.simulation().settings().grass.rule).filter(|_| holds_rule)
    }

    pub fn write(self, run: &Run, path: &Path) -> Result<()> {
        let state = run.simulation();
        self.least_length(path, state.grid(), state.settings().grass.rule)?;
        match self {
            Self::WholeRun => output::write(path, |out| save::write(out, &run.record())),
            Self::Grass(format) => output::write(path, |out| {
                format.write(out, state.grass(), state.grid(), state.settings().grass.rule)
            }),
            Self::Agents => output::write(path, |out| {
                agents::write(out, &state.settings().names, state.agents())
            }),
        }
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
    /// assert_eq!(Run::open(&path)?.agents(), run.agents());
    /// # Ok::<(), pasture::Error>(())
    /// ```
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        Export::of(path.as_ref())?.write(self, path.as_ref())
    }

    /// Writes the animals and zombies as an agents file: their cells and kinds, and nothing else.
    pub fn save_agents(&self, path: impl AsRef<Path>) -> Result<()> {
        Export::Agents.write(self, path.as_ref())
    }
}
