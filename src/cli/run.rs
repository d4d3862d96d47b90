//! `pasture run`.

use super::{
    args::RunArgs, edge, prelude::*, recorder::Recorder, setup::Prepared, signals::StopRequest,
};
use crate::{
    error::printable,
    model::too_late,
    run::{Ending, Plan, Until, drive},
};

pub(super) fn run(args: &RunArgs) -> Result<ExitCode> {
    threads::join_global_pool(args.plan.threads.threads)?;
    let others =
        [&args.plot, &args.phase, &args.picture, &args.gif, &args.trace, &args.lives, &args.report];
    let others: Vec<_> = others.into_iter().filter_map(|path| path.as_deref()).collect();
    let mut opener = args.start.opener();
    let Prepared { mut run, recipe, ticks, .. } =
        args.start.prepare(&args.saving, &others, &mut opener)?;
    let (ticks, settings) = (args.plan.ticks.or(ticks), run.view().settings());
    let rows_left = settings.rows_after(run.tick());
    let plan = &Plan::new(ticks, args.every.get(), args.plan.until.clone(), rows_left);
    plan.check(settings, run.tick()).map_err(|error| recipe.locate(error))?;
    let stop = StopRequest::listen();
    say_warnings(&opener.warnings);
    say_warnings(&too_late(settings, run.tick()..=run.tick().saturating_add(plan.ticks)));
    announce(&recipe.title(), &run);

    let (mut recorder, mut failures) =
        (Recorder::new(args, &recipe, &mut run, plan)?, Failures::default());
    let mut edge_note = edge::watch(&recipe, &run);
    let ending = drive(&mut run, plan, &stop.is_made, |run, is_row| {
        say_warnings(edge_note(run).as_slice());
        say_warnings(&run.take_warnings());
        recorder.observe(run, is_row, &mut failures)
    });
    if let Ok(Ending::Failed(_)) = ending {
        recorder.add_last_row(&run, &mut failures);
    }
    recorder.finish(&recipe.title(), &run, &mut failures);
    let was_cut_short = !ending.as_ref().is_ok_and(|ending| *ending != Ending::Interrupted);
    failures.report(ending.and_then(|ending| conclude(ending, plan, &run)));
    Ok(stop.obey(was_cut_short).unwrap_or(failures.status_or(ExitCode::SUCCESS)))
}

fn announce(title: &str, run: &Run) {
    let (start, settings) = (run.scenario(), run.view().settings());
    let (name, size, edges) = (printable(title), start.size(), start.edges());
    let (seed, rule, rising) =
        (run.view().seed(), settings.grass.rule, &settings.zombies.rise_chance);
    let rule = if settings.names.lacks_grass { String::new() } else { format!(" rule {rule},") };
    say(format_args!("scenario {name}, seed {seed},{rule} grid {size} {edges}"));
    if rising.is_possible() {
        say(format_args!("zombies rise with a chance of {}", rising.as_percentage()));
    }
}

fn conclude(ending: Ending, plan: &Plan, run: &Run) -> Result<()> {
    let (tick, names) = (run.tick(), &run.scenario().settings.names);
    say(match (ending, &plan.until) {
        (Ending::TooManyAnimals(error) | Ending::Failed(error), _) => return Err(error),
        (Ending::OutOfTicks | Ending::Reached, None) => return Ok(()),
        (Ending::Reached, Some(formula)) => {
            printable(&format!("`{formula}` is true at tick {tick}"))
        }
        (Ending::OutOfTicks, Some(Until::Settled)) => format!("not settled by tick {tick}"),
        (Ending::OutOfTicks, Some(Until::Formula(text))) => {
            printable(&format!("`{text}` was not true by tick {tick}"))
        }
        (Ending::OutOfTicks, Some(_)) => format!("no extinction by tick {tick}"),
        (Ending::Interrupted, _) => format!("interrupted at tick {tick}"),
        (Ending::Settled(settled), _) => settled.describe("tick "),
        (Ending::Extinct(gone), Some(Until::Absent)) => {
            format!("no {} at tick {tick}", names.of(gone))
        }
        (Ending::Extinct(gone), _) => format!("{} extinct at tick {tick}", names.of(gone)),
    });
    Ok(())
}
