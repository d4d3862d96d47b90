//! `pasture run`.

use std::{
    process::ExitCode,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use signal_hook::{consts::SIGINT, flag};

use super::{
    args::RunArgs,
    console::{print, say, say_notes},
    outputs::check_spared,
    recorder::Recorder,
    setup::Prepared,
};
use crate::{
    error::{Result, printable},
    render::{Frame, Palette, Window},
    study::{Ending, Plan, Run, Until, drive},
};

/// By the shells' custom, 128 and the number of the signal.
const INTERRUPTED: u8 = 130;

pub(super) fn run(args: &RunArgs) -> Result<ExitCode> {
    args.plan.threads.start()?;
    let others = [&args.plot, &args.phase, &args.picture, &args.gif, &args.trace, &args.lives];
    let others: Vec<_> = others.into_iter().flatten().collect();
    args.saving.check(&args.start, &others)?;
    let mut opener = args.start.opener();
    let Prepared { mut run, recipe, ticks, .. } =
        args.start.prepare(args.saving.replay, &mut opener)?;
    check_spared(&opener.worlds, &others)?;
    say_notes(&opener.notes);
    announce(&recipe.title(), &run);

    let (plan, interrupted) = (args.plan.plan(ticks, args.every.get()), catch_ctrl_c());
    let mut recorder = Recorder::new(args, &mut run, plan)?;
    let ending =
        drive(&mut run, plan, &interrupted, |run, is_row| match recorder.observe(run, is_row) {
            // Ctrl-C also ends whatever reads the rows, and the files are wanted all the same.
            Err(error) if error.is_closed_pipe() && interrupted.load(Ordering::Relaxed) => Ok(()),
            observed => observed,
        })?;
    let recorded = recorder.finish(&recipe.title(), &run);
    args.saving.write(&run).and(recorded)?;
    if args.show {
        let state = run.simulation();
        let frame = Frame::of(state, Window::whole(state.grid().size, 1));
        print(|out| frame.write_text(out, &Palette::of(state.settings())))?;
    }
    conclude(ending, plan, &run)
}

fn announce(title: &str, run: &Run) {
    let (start, settings) = (run.scenario(), run.simulation().settings());
    let (name, size, edges) = (printable(title), start.size(), start.edges());
    say(format_args!(
        "scenario {name}, seed {}, rule {}, grid {size} {edges}",
        run.simulation().seed(),
        settings.grass.rule
    ));
    if settings.zombies.rise_chance.is_possible() {
        say(format_args!(
            "zombies rise with a chance of {}",
            settings.zombies.rise_chance.as_percentage()
        ));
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

fn conclude(ending: Ending, plan: Plan, run: &Run) -> Result<ExitCode> {
    let (tick, names) = (run.tick(), &run.scenario().settings.names);
    match (ending, plan.until) {
        (Ending::TooManyAgents(error), _) => return Err(error),
        (Ending::Interrupted, _) => {
            say(format_args!("interrupted at tick {tick}"));
            return Ok(INTERRUPTED.into());
        }
        (Ending::Settled(settled), _) => say(settled.describe("tick ")),
        (Ending::Extinct(population), _) => {
            say(format_args!("{} extinct at tick {tick}", names.of(population)))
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
