//! `pasture sweep`.

use std::sync::atomic::AtomicBool;

use super::{
    args::SweepArgs,
    console::{Progress, say, say_warnings},
    outputs::check_apart,
};
use crate::{
    api::{Sweep, claim},
    error::{Result, printable},
    render::summary_plot,
    run::Input,
    study::{Folder, Shard, Study},
};

pub(super) fn sweep(args: &SweepArgs) -> Result<()> {
    args.plan.threads.start()?;
    let mut opener = args.start.opener();
    let piped = args.start.piped_world(&mut opener)?;
    let study = args.sweep().study(&mut opener, piped)?;
    say_warnings(&opener.warnings);
    let (read, written) = (opener.files.iter(), Folder::files(&args.out));
    let inputs: Vec<_> = read.map(|path| (path.as_path(), None)).collect();
    check_apart(&inputs, &written.each_ref().map(|path| (path.as_path(), None)))?;
    if !args.dry_run {
        return carry_out(&study, args);
    }
    Folder::check(&args.out, &study)?;
    say(format_args!("{}: {} runs in all", heading(&study), study.runs()));
    Ok(())
}

fn heading(study: &Study) -> String {
    format!("scenario {}, seed {}", printable(&study.protocol.name), study.protocol.seed)
}

fn carry_out(study: &Study, args: &SweepArgs) -> Result<()> {
    let shard = args.shard.unwrap_or(Shard::WHOLE);
    let (folder, warning) = claim(&args.out, study, shard, rayon::current_num_threads())?;
    let (missing, out) = (folder.missing(shard).count(), printable(&args.out.to_string_lossy()));
    say(format_args!("{}: {missing} of {} runs to do", heading(study), study.runs()));
    say_warnings(warning.as_slice());

    let progress = Progress::new(missing as u64, "runs");
    folder.work(shard, &AtomicBool::new(false), || progress.advance(1))?;
    drop(progress);
    if args.shard.is_some() {
        say(format_args!(
            "shard {shard} is done; the same command without --shard writes the tables"
        ));
        return Ok(());
    }
    let tables = folder.finish(
        || say(format_args!("waiting for another sweep in {out} to end")),
        |path, tables| summary_plot(study, tables)?.save(path),
    )?;
    if tables.stopped_by_limit > 0 {
        say(format_args!(
            "note: {} runs stopped at the limit of 50 million agents",
            tables.stopped_by_limit
        ));
    }
    say(format_args!("wrote runs.csv, summary.csv and summary.svg in {out}"));
    Ok(())
}

impl SweepArgs {
    fn sweep(&self) -> Sweep {
        Sweep {
            setup: self.start.setup(),
            vary: self.vary.clone(),
            design: self.design.clone().map(Input::Named),
            runs: self.runs,
            ticks: self.plan.ticks,
            until: self.plan.until,
            every: self.every,
            measure_from: self.measure_from,
            events: self.events,
            threads: None,
        }
    }
}
