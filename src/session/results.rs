//! The files that need every tick of a run, made afterwards by going through it again.

use std::path::Path;

use crate::{
    error::Result,
    explain::Provenance,
    formats::csv::Csv,
    host::output,
    model::{Population, columns::Measure},
    render::{PhasePlot, Report, TimePlot},
    run::{Replay, Run},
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
        replay: Replay,
        provenance: Provenance,
        go_on: impl Fn(u64) -> Result<()>,
    ) -> Result<()> {
        let (settings, title) =
            (&replay.run().scenario().settings.clone(), provenance.title.clone());
        let watch = |replay: Replay, observe: &mut dyn FnMut(&Run)| {
            replay.play(|run| go_on(run.tick()).map(|()| observe(run)))
        };
        match self {
            Self::Report => {
                let mut report = Report::new(provenance, settings);
                let run = watch(replay, &mut |run| report.observe(run))?;
                let page = report.page(path, &run)?;
                output::write(path, |out| out.write_all(page.as_bytes()))
            }
            Self::Chart => {
                let mut plot = TimePlot::new(settings);
                let run = watch(replay, &mut |run| plot.observe(run))?;
                plot.draw(&title, &run)?.save(path)
            }
            Self::Phase(pair) => {
                let mut plot = PhasePlot::new(pair.map(Measure::Count));
                let run = watch(replay, &mut |run| plot.observe(run))?;
                plot.draw(&title, &run)?.save(path)
            }
            Self::Counts => write_counts(path, replay, &go_on),
        }
    }
}

fn write_counts(path: &Path, replay: Replay, go_on: impl Fn(u64) -> Result<()>) -> Result<()> {
    let (settings, mut table) = (&replay.run().scenario().settings.clone(), Csv::create(path)?);
    let measures: Vec<Measure> = Measure::all(settings).collect();
    table.texts(["tick"]).texts(measures.iter().map(|it| it.name(settings))).end_row()?;
    replay.play(|run| {
        go_on(run.tick())?;
        let values = measures.iter().map(|&it| run.view().measure(it));
        table.counts([run.tick()]).numbers(values).end_row()
    })?;
    table.finish()
}
