//! Writing a run, or part of it, as the contents of a file.

use std::{
    io::{self, Write},
    path::Path,
};

use super::Run;
use crate::{
    error::{Error, Hint, Result, Warning, phrase},
    formats::{
        agents, check_length, save,
        world::{Format, golly_caveat},
    },
    grid::{Grid, LifeRule},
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
            let endings =
                "end the name in .json for the whole run, or .rle, .cells or .txt for the grass";
            Error::new(format!("cannot tell what to save in {}", path.display()))
                .help(endings)
                .more_help(phrase!["agents go to ", Hint::SaveAgents])
        })
    }

    /// RLE, agents and saved runs are read up to a limit that no run can pass.
    pub fn least_length(self, path: &Path, grid: Grid, rule: LifeRule) -> Result<usize> {
        let Self::Grass(format) = self else { return Ok(0) };
        let length = format.length(grid, rule).unwrap_or(0);
        check_length(length).map(|()| length).map_err(|error| {
            let subject = format!("{} would not open again", path.display());
            error.about(subject).help("save a grid this large as .rle or .json")
        })
    }

    /// What to know of the file before taking it to another program.
    pub fn caveat(self, run: &Run) -> Option<Warning> {
        let holds_rule = matches!(self, Self::Grass(Format::Rle | Format::Plaintext));
        golly_caveat(run.view().settings().grass.rule).filter(|_| holds_rule)
    }

    pub fn write(self, run: &Run, out: &mut dyn Write) -> io::Result<()> {
        let (view, settings) = (run.view(), run.view().settings());
        match self {
            Self::WholeRun => save::write(out, &run.record()),
            Self::Grass(format) => {
                format.write(out, view.grass(), view.grid(), settings.grass.rule)
            }
            Self::Agents => agents::write(out, &settings.names, view.occupants()),
        }
    }
}
