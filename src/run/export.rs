//! Writing a run, or part of it, as the contents of a file.

use std::{
    io::{self, Write},
    path::Path,
};

use super::Run;
use crate::{
    error::{Error, Hint, Result, Warning, phrase},
    formats::{
        agents, check_length, raster, save,
        world::{Format, golly_caveat},
    },
    grid::Grid,
    model::{Group, Population, Quantity, Settings},
    sim::Herd,
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Export {
    WholeRun,
    Grass(Format),
    Agents,
    Layer(String, raster::Format),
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

    /// A layer, in the format that a file's ending asks for.
    pub fn layer(name: &str, path: &Path) -> Result<Self> {
        let format = raster::Format::of(path).ok_or_else(|| {
            Error::new(format!("cannot tell how to save a layer in {}", path.display()))
                .help("end the name in .tif for a GeoTIFF, .asc for an ESRI grid, or .csv or .txt")
        })?;
        Ok(Self::Layer(name.to_owned(), format))
    }

    /// Fails if there is no such thing to write, or if it would be too long to read. Only rows of
    /// cells can be, since all else is read up to a limit that no run can pass.
    pub fn least_length(&self, path: &Path, grid: Grid, settings: &Settings) -> Result<usize> {
        let (length, others) = match self {
            Self::WholeRun | Self::Agents => return Ok(0),
            Self::Grass(format) => (format.length(grid, settings.grass.rule), ".rle or .json"),
            Self::Layer(name, format) => {
                settings.names.place_in(Group::Layers, name)?;
                (format.least_length(grid.size), ".tif or .asc")
            }
        };
        let length = length.unwrap_or(0);
        check_length(length).map(|()| length).map_err(|error| {
            let subject = format!("{} would not open again", path.display());
            error.about(subject).help(format!("save a grid this large as {others}"))
        })
    }

    /// What to know of the file before taking it to another program.
    pub fn caveat(&self, run: &Run) -> Option<Warning> {
        let holds_rule = matches!(self, Self::Grass(Format::Rle | Format::Plaintext));
        golly_caveat(run.view().settings().grass.rule).filter(|_| holds_rule)
    }

    pub fn write(&self, run: &Run, out: &mut dyn Write) -> io::Result<()> {
        let (view, settings) = (run.view(), run.view().settings());
        match self {
            Self::WholeRun => save::write(out, &run.record_with_branches()),
            Self::Grass(format) => {
                format.write(out, view.grass(), view.grid(), settings.grass.rule)
            }
            Self::Agents => write_agents(run, out),
            Self::Layer(name, format) => {
                let values = run.layer(name).map_err(io::Error::other)?;
                format.write(out, view.grid().size, values, run.scenario().place.as_ref())
            }
        }
    }
}

/// Animals keep their numbers where those are part of the model: if any has attributes, or was
/// given numbers at the start.
fn write_agents(run: &Run, out: &mut dyn Write) -> io::Result<()> {
    let (view, names) = (run.view(), &run.view().settings().names);
    if names.attributes().is_empty() && run.scenario().given.is_empty() {
        return agents::write(out, names, view.occupants(), &[]);
    }
    let herds: Vec<Herd> = view.herds().collect();
    let animals = Herd::by_id(&herds);
    let column = |name: &str| {
        // An attribute of one species may be called as a trait is.
        let is_own = |it: &Quantity| !matches!(it, Quantity::Field(it) if it.as_trait().is_some());
        let of = |id| names.of_animals(id).quantity(name).ok().filter(is_own);
        let quantities: Vec<_> = names.species_ids().map(of).collect();
        let number = |&(herd, row): &(&Herd, usize)| {
            quantities[herd.species().index()].map_or(f64::NAN, |it| herd.get(it, row))
        };
        (name.to_owned(), animals.iter().map(number).collect::<Vec<_>>().into())
    };
    let given: Vec<_> = agents::number_names(names).into_iter().map(column).collect();
    let zombies = view.zombies().cells().map(|cell| (cell, Population::Zombies));
    let places = animals.iter().map(|(herd, row)| (herd.cell(*row), herd.species().into()));
    agents::write(out, names, places.chain(zombies), &given)
}
