//! The files that need every tick of a run, made afterwards by going through it again.

use std::io::Write;

use super::{Product, prelude::*};
use crate::{
    formats::csv::Csv,
    render::{PhasePlot, Report, TimePlot},
};

/// The writing of a report, a chart or the counts. It has a copy of the run to itself, so it can
/// be done in steps or on another thread.
pub struct Job {
    replay: Replay,
    observer: Observer,
    title: String,
    name: PathBuf,
}

enum Observer {
    Report(Box<Report>),
    Counts(Vec<Measure>),
    Chart(TimePlot),
    Phase(PhasePlot),
}

impl Job {
    /// For a product that needs every tick again. `None` for the others, which
    /// [`Session::write`] makes quickly.
    pub fn new(session: &Session, product: Product, name: &Path) -> Option<Self> {
        let (settings, provenance) = (&session.run().scenario().settings, &session.live.provenance);
        let observer = match product {
            Product::Report => Observer::Report(Report::new(provenance.clone(), settings).into()),
            Product::Counts => Observer::Counts(Measure::all(settings).collect()),
            Product::Chart => Observer::Chart(TimePlot::new(settings)),
            Product::Phase(pair) => {
                Observer::Phase(PhasePlot::new(session.charts().pair(pair)?.map(Measure::Count)))
            }
            _ => return None,
        };
        let (replay, title) = (Replay::of(session.run()), provenance.title.clone());
        Some(Self { replay, observer, title, name: name.to_owned() })
    }

    /// Works until it is done, or until `go_on`, which is told the percentage done after each tick,
    /// gives false. Returns what is left of the job, which must go on with the same `out`.
    pub fn advance(
        mut self,
        out: &mut dyn Write,
        go_on: impl Fn(u64) -> bool,
    ) -> Result<Option<Self>> {
        let mut table = Csv::new(&self.name, &mut *out);
        let is_done = loop {
            self.observer.observe(self.replay.run(), &mut table)?;
            let has_stepped = self.replay.step()?;
            let percent =
                self.replay.run().tick().saturating_mul(100) / self.replay.last_tick().max(1);
            if !has_stepped || !go_on(percent) {
                break !has_stepped;
            }
        };
        table.flush()?;
        drop(table);
        if is_done { self.finish(out).map(|()| None) } else { Ok(Some(self)) }
    }

    fn finish(self, out: &mut dyn Write) -> Result<()> {
        let (run, name) = (self.replay.run(), &self.name);
        let written = match self.observer {
            Observer::Report(report) => out.write_all(report.page(name, run)?.as_bytes()),
            Observer::Chart(plot) => plot.draw(&self.title, run)?.write(out, name),
            Observer::Phase(mut plot) => plot.draw(&self.title, run)?.write(out, name),
            Observer::Counts(_) => Ok(()),
        };
        written.map_err(|cause| Error::writing(name, &cause))
    }
}

impl Observer {
    /// The counts are written as they come, since there may be more than memory holds.
    fn observe(&mut self, run: &Run, table: &mut Csv<impl Write>) -> Result<()> {
        match self {
            Self::Report(report) => report.observe(run),
            Self::Chart(plot) => plot.observe(run),
            Self::Phase(plot) => plot.observe(run),
            Self::Counts(measures) => {
                if run.tick() == 0 {
                    let names = measures.iter().map(|it| it.name(&run.scenario().settings));
                    table.texts(["tick"]).texts(names).end_row()?;
                }
                let values = measures.iter().map(|&it| run.view().measure(it));
                table.counts([run.tick()]).numbers(values).end_row()?;
            }
        }
        Ok(())
    }
}
