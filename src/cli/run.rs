//! `pasture run`.

use std::process::ExitCode;

use super::{
    args::RunArgs,
    console::{print, say, say_warnings},
    edge::EdgeWatch,
    failures::Failures,
    recorder::Recorder,
    setup::Prepared,
    signals::StopRequest,
};
use crate::{
    error::{Result, printable},
    render::{Frame, Palette, Window},
    run::{Ending, Plan, Run, Until, drive},
};

pub(super) fn run(args: &RunArgs) -> Result<ExitCode> {
    args.plan.threads.start()?;
    let others =
        [&args.plot, &args.phase, &args.picture, &args.gif, &args.trace, &args.lives, &args.report];
    let others: Vec<_> = others.into_iter().flatten().map(|path| path.as_path()).collect();
    let mut opener = args.start.opener();
    let Prepared { mut run, recipe, ticks, .. } =
        args.start.prepare(&args.saving, &others, &mut opener)?;
    let (plan, stop) = (args.plan.plan(ticks, args.every.get()), StopRequest::listen());
    say_warnings(&opener.warnings);
    announce(&recipe.title(), &run);

    let (mut recorder, mut failures) =
        (Recorder::new(args, &recipe, &mut run, plan)?, Failures::default());
    let mut edge = EdgeWatch::new(&recipe, &run);
    let ending = drive(&mut run, plan, &stop.is_made, |run, is_row| {
        say_warnings(edge.observe(run).as_slice());
        say_warnings(&run.take_warnings());
        recorder.observe(run, is_row, &mut failures)
    });
    recorder.finish(&recipe.title(), &run, &mut failures);
    if args.show {
        let state = run.view();
        let frame = Frame::of(state, Window::whole(state.grid().size, 1));
        failures.report(print(|out| frame.write_text(out, &Palette::of(state.settings()))));
    }
    let was_cut_short = !ending.as_ref().is_ok_and(|ending| *ending != Ending::Interrupted);
    failures.report(ending.and_then(|ending| conclude(ending, plan, &run)));
    let status = stop.exit_status().filter(|_| was_cut_short);
    Ok(failures.status_or(status.map_or(ExitCode::SUCCESS, ExitCode::from)))
}

fn announce(title: &str, run: &Run) {
    let (start, settings) = (run.scenario(), run.view().settings());
    let (name, size, edges) = (printable(title), start.size(), start.edges());
    say(format_args!(
        "scenario {name}, seed {}, rule {}, grid {size} {edges}",
        run.view().seed(),
        settings.grass.rule
    ));
    if settings.zombies.rise_chance.is_possible() {
        say(format_args!(
            "zombies rise with a chance of {}",
            settings.zombies.rise_chance.as_percentage()
        ));
    }
}

fn conclude(ending: Ending, plan: Plan, run: &Run) -> Result<()> {
    let (tick, names) = (run.tick(), &run.scenario().settings.names);
    match (ending, plan.until) {
        (Ending::TooManyAgents(error), _) => return Err(error),
        (Ending::Interrupted, _) => say(format_args!("interrupted at tick {tick}")),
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
    Ok(())
}
