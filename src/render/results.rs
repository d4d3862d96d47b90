//! The files that need every tick of a run, made afterwards by going through it again.

use std::path::Path;

use super::{PhasePlot, Report, TimePlot};
use crate::{
    error::Result,
    explain::Origin,
    formats::csv::Csv,
    model::{Population, columns::Measure},
    study::{Recording, Run},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Results {
    Report,
    /// As `pasture run` prints them.
    Counts,
    Chart,
    Phase([Population; 2]),
}

impl Results {
    /// `go_on` is told each tick, and can end the work by failing.
    pub fn write(
        self,
        path: &Path,
        recording: &Recording,
        origin: Origin,
        go_on: impl Fn(u64) -> Result<()>,
    ) -> Result<()> {
        let (settings, title) = (&recording.start().settings, origin.title.clone());
        let watch = |observe: &mut dyn FnMut(&Run)| {
            recording.play(|run| go_on(run.tick()).map(|()| observe(run)))
        };
        match self {
            Self::Report => {
                let mut report = Report::new(origin, settings);
                let run = watch(&mut |run| report.observe(run))?;
                report.write(path, &run)
            }
            Self::Chart => {
                let mut plot = TimePlot::new(settings);
                let run = watch(&mut |run| plot.observe(run))?;
                plot.draw(&title, &run)?.write(path)
            }
            Self::Phase(pair) => {
                let mut plot = PhasePlot::new(pair.map(Measure::Count));
                let run = watch(&mut |run| plot.observe(run))?;
                plot.draw(&title, &run)?.write(path)
            }
            Self::Counts => write_counts(path, recording, &go_on),
        }
    }
}

fn write_counts(
    path: &Path,
    recording: &Recording,
    go_on: impl Fn(u64) -> Result<()>,
) -> Result<()> {
    let (settings, mut table) = (&recording.start().settings, Csv::create(path)?);
    let measures: Vec<Measure> = Measure::all(settings).collect();
    table.texts(["tick"]).texts(measures.iter().map(|it| it.name(settings))).end_row()?;
    recording.play(|run| {
        go_on(run.tick())?;
        let values = measures.iter().map(|&it| run.simulation().measure(it));
        table.counts([run.tick()]).numbers(values).end_row()
    })?;
    table.finish()
}
