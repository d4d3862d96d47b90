//! Everything that `pasture run` writes while the run goes on.

use std::{
    io::IsTerminal,
    time::{Duration, Instant},
};

use super::{args::RunArgs, console::Progress, prelude::*, rows::Rows};
use crate::{
    explain::Provenance,
    formats::csv::Csv,
    host::output::{self, Output},
    render::{Animation, Colouring, Frame, LARGE_PICTURE, PhasePlot, Report, TimePlot},
    run::{Lives, Plan, Trace},
};

/// How often rows are passed on and the bar is moved.
const BEAT: Duration = Duration::from_millis(100);
/// Too few to fill the buffer, which would then spill over the bar.
const ROWS_PER_BEAT: u64 = 200;

pub(super) struct Recorder<'a> {
    args: &'a RunArgs,
    colouring: Colouring,
    rows: Option<Rows>,
    plot: Option<TimePlot>,
    phase: Option<PhasePlot>,
    report: Option<Report>,
    animation: Option<Animation<Output>>,
    trace: Option<Trace<Output>>,
    lives: Option<Lives<Output>>,
    progress: Progress,
    rows_are_on_screen: bool,
    last_beat: (Instant, u64),
    last_row: u64,
}

impl<'a> Recorder<'a> {
    pub fn new(args: &'a RunArgs, recipe: &Recipe, run: &mut Run, plan: &Plan) -> Result<Self> {
        let (settings, names) = (run.view().settings(), args.phase_of.as_ref());
        let misnamed = |error: Error| error.about("--phase-of").in_usage();
        let colouring = Colouring::of_layers(settings, &args.layer)
            .map_err(|error| error.about("--layer").in_usage())?;
        let provenance = || Provenance::of(recipe, run.scenario());
        let is_watched = io::stdout().is_terminal() && !args.show;
        Ok(Self {
            args,
            phase: if_named(&args.phase, |_| PhasePlot::named(settings, names).map_err(misnamed))?,
            plot: args.plot.as_ref().map(|_| TimePlot::new(settings)),
            report: if_named(&args.report, |_| Report::joining(provenance(), run))?,
            rows: (!args.show).then(|| Rows::begin(run, args.events)).transpose()?,
            animation: if_named(&args.gif, |it| {
                Animation::new(it, Output::create(it)?, run.view(), colouring.clone())
            })?,
            trace: if_named(&args.trace, |path| Trace::begin(Csv::create(path)?, run))?,
            lives: if_named(&args.lives, |path| Lives::begin(Csv::create(path)?, run))?,
            progress: Progress::new(plan.ticks, "ticks"),
            rows_are_on_screen: is_watched && plan.every < ROWS_PER_BEAT,
            last_beat: (Instant::now(), run.tick()),
            last_row: run.tick(),
            colouring,
        })
    }

    /// An output that fails is given up, and the others go on. The last one's failure is returned.
    pub fn observe(&mut self, run: &mut Run, is_row: bool, failures: &mut Failures) -> Result<()> {
        self.plot.iter_mut().for_each(|plot| plot.observe(run));
        self.phase.iter_mut().for_each(|phase| phase.observe(run));
        self.report.iter_mut().for_each(|report| report.observe(run));
        let mut errors = Vec::new();
        attempt(&mut self.lives, &mut errors, |lives| lives.observe(run));
        if self.lives.is_none() && self.args.lives.is_some() {
            Lives::<Output>::give_up(run);
        }
        if is_row {
            self.add_row(run, &mut errors);
        }
        let is_filling_up =
            self.rows_are_on_screen && run.tick() - self.last_beat.1 >= ROWS_PER_BEAT;
        if is_filling_up || self.last_beat.0.elapsed() >= BEAT {
            self.progress.aside(|| attempt(&mut self.rows, &mut errors, |it| it.table.flush()));
            self.progress.advance(run.tick() - self.last_beat.1);
            self.last_beat = (Instant::now(), run.tick());
        }
        if errors.is_empty() { Ok(()) } else { self.report(errors, failures) }
    }

    /// For a run that has turned out to go no further.
    pub fn add_last_row(&mut self, run: &Run, failures: &mut Failures) {
        let mut errors = Vec::new();
        if self.last_row < run.tick() {
            self.add_row(run, &mut errors);
        }
        errors.into_iter().for_each(|error| failures.report(Err(error)));
    }

    fn add_row(&mut self, run: &Run, errors: &mut Vec<Error>) {
        attempt(&mut self.trace, errors, |trace| trace.add(run.view()));
        attempt(&mut self.animation, errors, |it| it.add_frame(run.view()));
        attempt(&mut self.rows, errors, |rows| rows.add(run));
        self.last_row = run.tick();
    }

    fn report(&self, mut errors: Vec<Error>, failures: &mut Failures) -> Result<()> {
        let last = errors.pop_if(|_| !self.has_outputs());
        self.progress.aside(|| {
            errors.into_iter().for_each(|error| failures.report(Err(error)));
            if last.is_none() {
                say("note: an output has ended early, and the run goes on for the others");
            }
        });
        last.map_or(Ok(()), Err)
    }

    fn has_outputs(&self) -> bool {
        let RunArgs { plot, phase, picture, report, saving, show, .. } = self.args;
        self.rows.is_some()
            || self.trace.is_some()
            || self.lives.is_some()
            || self.animation.is_some()
            || [plot, phase, picture, report].iter().any(|path| path.is_some())
            || saving.targets().next().is_some()
            || *show
    }

    /// The saved run comes first, since all else can be made again from it.
    pub fn finish(self, title: &str, run: &Run, failures: &mut Failures) {
        drop(self.progress);
        let (args, saving) = (self.args, &self.args.saving);
        saving.write_whole_run(run, failures);
        let mut report = |outcome: Option<Result<()>>| failures.report(outcome.unwrap_or(Ok(())));
        report(self.rows.map(|mut rows| rows.table.flush()));
        report(self.trace.map(|trace| trace.finish().finish()));
        report(self.lives.map(|lives| lives.finish()?.finish()));
        report(self.animation.map(|animation| animation.into_inner()?.finish()));
        report(self.plot.zip(args.plot.as_ref()).map(|(it, path)| it.draw(title, run)?.save(path)));
        let phase = self.phase.zip(args.phase.as_ref());
        report(phase.map(|(mut it, path)| it.draw(title, run)?.save(path)));
        report(self.report.zip(args.report.as_ref()).map(|(it, path)| {
            let page = it.page(path, run, &self.colouring)?;
            output::write(path, |out| out.write_all(page.as_bytes()))
        }));
        let picture =
            |out: &mut dyn io::Write| self.colouring.write_picture(out, run.view(), LARGE_PICTURE);
        report(args.picture.as_ref().map(|path| output::write(path, picture)));
        saving.write_parts(run, failures);
        if args.show {
            let scheme = self.colouring.scheme(run.view());
            let frame = Frame::of(run.view(), &scheme, 1);
            failures.report(print(|out| frame.write_text(out, &scheme.palette)));
        }
    }
}

fn if_named<T>(path: &Option<PathBuf>, open: impl FnOnce(&Path) -> Result<T>) -> Result<Option<T>> {
    path.as_deref().map(open).transpose()
}

/// Writes to an output if it is still open, and drops it if that fails.
fn attempt<T>(
    output: &mut Option<T>,
    errors: &mut Vec<Error>,
    write: impl FnOnce(&mut T) -> Result<()>,
) {
    if let Some(Err(error)) = output.as_mut().map(write) {
        errors.push(error);
        *output = None;
    }
}
