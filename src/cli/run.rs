//! `pasture run`.

use std::{
    cell::LazyCell,
    io::{self, BufWriter, IsTerminal, Stdout},
    process::ExitCode,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use signal_hook::{consts::SIGINT, flag};

use super::{
    args::RunArgs,
    console::{Progress, STDOUT, print, say, say_notes},
    setup::Prepared,
};
use crate::{
    error::{Result, printable},
    formats::csv::Csv,
    model::{Events, Species},
    render::{Animation, Frame, Window, write_plot},
    study::{Ending, Plan, Run, Series, Until, drive},
};

/// By the shells' custom, 128 and the number of the signal.
const INTERRUPTED: u8 = 130;
/// How often rows are passed on and the bar is moved.
const BEAT: Duration = Duration::from_millis(100);
/// Too few to fill the buffer, which would then spill over the bar.
const ROWS_PER_BEAT: u64 = 200;

pub(super) fn run(args: &RunArgs) -> Result<ExitCode> {
    args.plan.threads.start()?;
    args.saving.check(&args.start, &args.plot.iter().chain(&args.gif).collect::<Vec<_>>())?;
    let mut opener = args.start.opener();
    let Prepared { mut run, recipe, ticks, .. } =
        args.start.prepare(args.saving.replay, &mut opener)?;
    say_notes(&opener.notes);
    announce(&recipe.title(), &run);

    let (plan, interrupted) = (args.plan.plan(ticks, args.every.get()), catch_ctrl_c());
    let mut recorder = Recorder::new(args, &run, plan)?;
    let ending =
        drive(&mut run, plan, &interrupted, |run, is_row| match recorder.observe(run, is_row) {
            // Ctrl-C also ends whatever reads the rows, and the files are wanted all the same.
            Err(error) if error.is_closed_pipe() && interrupted.load(Ordering::Relaxed) => Ok(()),
            observed => observed,
        })?;
    let recorded = recorder.finish(&recipe.title(), run.scenario().seed);
    args.saving.write(&run).and(recorded)?;
    if args.show {
        let state = run.simulation();
        print(|out| Frame::of(state, Window::whole(state.grid().size, 1)).write_text(out))?;
    }
    conclude(ending, plan, run.tick())
}

fn announce(title: &str, run: &Run) {
    let (start, settings) = (run.scenario(), run.simulation().settings());
    let (name, size, edges) = (printable(title), start.size(), start.edges());
    say(format_args!(
        "scenario {name}, seed {}, rule {}, grid {size} {edges}",
        start.seed, settings.rule
    ));
    if settings.rise_chance.is_possible() {
        say(format_args!("zombies rise with a chance of {}", settings.rise_chance.as_percentage()));
    }
    if !settings.extensions().is_empty() {
        say(format_args!("extensions: {}", settings.extensions().join(" ")));
    }
}

/// The first Ctrl-C sets the flag, and a second ends the program at once. If the handlers cannot
/// be set, the first does.
fn catch_ctrl_c() -> Arc<AtomicBool> {
    let interrupted = Arc::new(AtomicBool::new(false));
    drop(flag::register_conditional_default(SIGINT, Arc::clone(&interrupted)));
    drop(flag::register(SIGINT, Arc::clone(&interrupted)));
    interrupted
}

fn conclude(ending: Ending, plan: Plan, tick: u64) -> Result<ExitCode> {
    match (ending, plan.until) {
        (Ending::TooManyAgents(error), _) => return Err(error),
        (Ending::Interrupted, _) => {
            say(format_args!("interrupted at tick {tick}"));
            return Ok(INTERRUPTED.into());
        }
        (Ending::Settled(settled), _) => say(settled.describe("tick ")),
        (Ending::Extinct(species), _) => {
            say(format_args!("{} extinct at tick {tick}", species.name()))
        }
        (Ending::OutOfTicks, Some(Until::Settled)) => {
            say(format_args!("not settled by tick {tick}"))
        }
        (Ending::OutOfTicks, Some(Until::Extinct)) => {
            say(format_args!("no extinction by tick {tick}"))
        }
        (Ending::OutOfTicks, None) => {}
    }
    Ok(ExitCode::SUCCESS)
}

/// Everything that is written while the run goes on.
struct Recorder<'a> {
    args: &'a RunArgs,
    table: Csv<BufWriter<Stdout>>,
    events_written: Events,
    series: Series,
    animation: Option<Animation>,
    progress: Progress,
    rows_are_on_screen: bool,
    last_beat: (Instant, u64),
}

impl<'a> Recorder<'a> {
    fn new(args: &'a RunArgs, run: &Run, plan: Plan) -> Result<Self> {
        let mut table = Csv::new(STDOUT, BufWriter::with_capacity(1 << 16, io::stdout()));
        if !args.show {
            let events = Events::NAMES.into_iter().filter(|_| args.events);
            table.all(["tick"]).all(Species::ALL.map(Species::name)).all(events).end_row()?;
        }
        let animation =
            args.gif.as_ref().map(|path| Animation::create(path, run.scenario().size()));
        Ok(Self {
            args,
            table,
            events_written: run.events(),
            series: Series::default(),
            animation: animation.transpose()?,
            progress: Progress::new(plan.ticks, "ticks"),
            rows_are_on_screen: io::stdout().is_terminal()
                && !args.show
                && plan.every < ROWS_PER_BEAT,
            last_beat: (Instant::now(), run.tick()),
        })
    }

    fn observe(&mut self, run: &Run, is_row: bool) -> Result<()> {
        let counts = LazyCell::new(|| run.counts());
        if self.args.plot.is_some() {
            self.series.push(run.tick(), *counts);
        }
        if is_row && !self.args.show {
            self.table.counts([run.tick()]).counts(counts.values());
            if self.args.events {
                let before = std::mem::replace(&mut self.events_written, run.events());
                self.table.counts(run.events().since(before).values());
            }
            self.table.end_row()?;
        }
        if let (true, Some(animation)) = (is_row, &mut self.animation) {
            animation.add_frame(run.simulation())?;
        }
        let is_filling_up =
            self.rows_are_on_screen && run.tick() - self.last_beat.1 >= ROWS_PER_BEAT;
        if is_filling_up || self.last_beat.0.elapsed() >= BEAT {
            self.progress.aside(|| self.table.flush())?;
            self.progress.advance(run.tick() - self.last_beat.1);
            self.last_beat = (Instant::now(), run.tick());
        }
        Ok(())
    }

    fn finish(mut self, title: &str, seed: u64) -> Result<()> {
        drop(self.progress);
        let flushed = self
            .table
            .flush()
            .or_else(|error| if error.is_closed_pipe() { Ok(()) } else { Err(error) });
        let plotted =
            self.args.plot.iter().try_for_each(|path| write_plot(path, &self.series, title, seed));
        self.animation.map_or(Ok(()), Animation::finish).and(plotted).and(flushed)
    }
}
