//! `pasture sweep`.

use std::mem;

use super::{args::SweepArgs, console::Progress, outputs::check_apart, prelude::*};
use crate::{
    error::printable,
    host::sweep::{SweepJob, folder},
    run::Input,
    study::{Shard, Sweep},
};

pub(super) fn sweep(args: &SweepArgs) -> Result<()> {
    let (sweep, mut opener) = (args.sweep(), args.start.opener());
    let (pool, piped) = (threads::pool(sweep.threads)?, args.start.piped_world(&mut opener)?);
    let study = pool.install(|| sweep.study(&mut opener, piped, folder::version(&args.out)))?;
    say_warnings(&opener.warnings);
    let written = folder::FILES.map(|name| args.out.join(name));
    let inputs: Vec<_> = opener.files.iter().map(|path| (path.as_path(), None)).collect();
    check_apart(&inputs, &written.each_ref().map(|path| (path.as_path(), None)))?;

    let (protocol, runs) = (&study.protocol, study.runs());
    let heading = format!("scenario {}, seed {}", printable(&protocol.name), protocol.seed);
    if args.dry_run {
        pool.install(|| folder::check(&args.out, &study))?;
        say(format_args!("{heading}: {runs} runs in all"));
        return Ok(());
    }
    let job = SweepJob::claim(&args.out, study, args.shard.unwrap_or(Shard::WHOLE), pool)?;
    let missing = job.missing().count();
    say(format_args!("{heading}: {missing} of {runs} runs to do"));
    say_warnings(job.warnings());
    let (progress, mut shown) = (Progress::new(missing as u64, "runs"), runs - missing);
    job.work(move |done, _| {
        progress.advance((done - mem::replace(&mut shown, done)) as u64);
        true
    })?;
    conclude(job, args)
}

fn conclude(job: SweepJob, args: &SweepArgs) -> Result<()> {
    if let Some(shard) = args.shard {
        say(format!("shard {shard} is done; the same command without --shard writes the tables"));
        return job.check_own_runs();
    }
    let out = printable(&args.out.to_string_lossy());
    let results = job.finish(|| say(format_args!("waiting for another sweep in {out} to end")))?;
    let mut notes = results.warnings().to_vec();
    notes.retain(|note| Some(note) != results.failure());
    say_warnings(&notes);
    say(format_args!("wrote runs.csv, summary.csv and summary.svg in {out}"));
    results.failure().cloned().map_or(Ok(()), Err)
}

impl SweepArgs {
    fn sweep(&self) -> Sweep {
        Sweep {
            setup: self.start.setup(),
            vary: self.vary.clone(),
            design: self.design.clone().map(Input::Named),
            runs: self.runs,
            ticks: self.plan.ticks,
            until: self.plan.until.clone(),
            every: self.every,
            measure_from: self.measure_from,
            events: self.events,
            threads: self.plan.threads.threads,
        }
    }
}
