//! Everything that `pasture run` writes while the run goes on.

use std::{
    io::{self, IsTerminal, Stdout},
    time::{Duration, Instant},
};

use super::{
    args::RunArgs,
    console::{Progress, STDOUT},
};
use crate::{
    error::Result,
    formats::csv::Csv,
    model::{
        EventTotals,
        columns::{Measure, Tallied},
    },
    render::{Animation, PhasePlot, TimePlot, write_picture},
    study::{Lives, Plan, Run, Trace},
};

/// How often rows are passed on and the bar is moved.
const BEAT: Duration = Duration::from_millis(100);
/// Too few to fill the buffer, which would then spill over the bar.
const ROWS_PER_BEAT: u64 = 200;

pub(super) struct Recorder<'a> {
    args: &'a RunArgs,
    rows: Option<Rows>,
    plot: Option<TimePlot>,
    phase: Option<PhasePlot>,
    animation: Option<Animation>,
    trace: Option<Trace>,
    lives: Option<Lives>,
    progress: Progress,
    rows_are_on_screen: bool,
    last_beat: (Instant, u64),
}

impl<'a> Recorder<'a> {
    pub fn new(args: &'a RunArgs, run: &mut Run, plan: Plan) -> Result<Self> {
        let settings = run.simulation().settings();
        let phase = args.phase.as_ref().map(|path| {
            PhasePlot::new(path, settings, args.phase_of.as_ref())
                .map_err(|error| error.about("--phase-of").in_usage())
        });
        Ok(Self {
            args,
            phase: phase.transpose()?,
            plot: args.plot.as_ref().map(|path| TimePlot::new(path, settings)),
            rows: (!args.show).then(|| Rows::begin(run, args.events)).transpose()?,
            animation: args
                .gif
                .as_ref()
                .map(|path| Animation::create(path, run.simulation()))
                .transpose()?,
            trace: args.trace.as_ref().map(|path| Trace::create(path, run)).transpose()?,
            lives: args.lives.as_ref().map(|path| Lives::create(path, run)).transpose()?,
            progress: Progress::new(plan.ticks, "ticks"),
            rows_are_on_screen: io::stdout().is_terminal()
                && !args.show
                && plan.every < ROWS_PER_BEAT,
            last_beat: (Instant::now(), run.tick()),
        })
    }

    pub fn observe(&mut self, run: &mut Run, is_row: bool) -> Result<()> {
        self.lives.iter_mut().try_for_each(|lives| lives.observe(run))?;
        self.plot.iter_mut().for_each(|plot| plot.observe(run));
        self.phase.iter_mut().for_each(|phase| phase.observe(run));
        if is_row {
            self.trace.iter_mut().try_for_each(|trace| trace.add(run.simulation()))?;
            self.animation.iter_mut().try_for_each(|it| it.add_frame(run.simulation()))?;
            self.rows.iter_mut().try_for_each(|rows| rows.add(run))?;
        }
        let is_filling_up =
            self.rows_are_on_screen && run.tick() - self.last_beat.1 >= ROWS_PER_BEAT;
        if is_filling_up || self.last_beat.0.elapsed() >= BEAT {
            self.progress.aside(|| self.rows.iter_mut().try_for_each(|rows| rows.table.flush()))?;
            self.progress.advance(run.tick() - self.last_beat.1);
            self.last_beat = (Instant::now(), run.tick());
        }
        Ok(())
    }

    /// Tries every file, so that one failure does not cost the others.
    pub fn finish(self, title: &str, run: &Run) -> Result<()> {
        drop(self.progress);
        let flushed = self.rows.map(|mut rows| rows.table.flush());
        let results = [
            self.trace.map(Trace::finish),
            self.lives.map(Lives::finish),
            self.animation.map(Animation::finish),
            self.plot.map(|plot| plot.write(title, run)),
            self.phase.map(|phase| phase.write(title, run)),
            self.args.picture.as_ref().map(|path| write_picture(path, run.simulation())),
            flushed.filter(|it| !it.as_ref().is_err_and(|error| error.is_closed_pipe())),
        ];
        results.into_iter().flatten().collect()
    }
}

/// The table on standard output.
struct Rows {
    table: Csv<Stdout>,
    measures: Vec<Measure>,
    events: Vec<Tallied>,
    events_written: EventTotals,
}

impl Rows {
    fn begin(run: &Run, has_events: bool) -> Result<Self> {
        let (settings, mut table) = (&run.scenario().settings, Csv::new(STDOUT, io::stdout()));
        let measures: Vec<Measure> = Measure::all(settings).collect();
        let events = if has_events { run.event_columns() } else { Vec::new() };
        table.texts(["tick"]).texts(measures.iter().map(|measure| measure.name(settings)));
        table.texts(events.iter().map(|tallied| tallied.name(settings))).end_row()?;
        Ok(Self { table, measures, events, events_written: run.earlier_events() })
    }

    fn add(&mut self, run: &Run) -> Result<()> {
        let state = run.simulation();
        self.table.counts([run.tick()]).numbers(self.measures.iter().map(|&it| state.measure(it)));
        if !self.events.is_empty() {
            let (before, now) = (&self.events_written, state.events());
            self.table.counts(self.events.iter().map(|&it| now.get(it) - before.get(it)));
            self.events_written = now;
        }
        self.table.end_row()
    }
}
