//! `pasture sweep`.

use std::mem;

use super::{args::SweepArgs, console::Progress, outputs::check_apart, prelude::*};
use crate::{
    error::printable,
    explain::words::listed,
    host::sweep::{SweepJob, folder},
    run::Input,
    study::{Shard, Sweep, manifest},
};

pub(super) fn sweep(args: &SweepArgs) -> Result<()> {
    let ((sweep, out), mut opener) = (args.sweep()?, args.start.opener());
    let (pool, piped) = (threads::pool(sweep.threads)?, args.start.piped_world(&mut opener)?);
    let study = pool.install(|| sweep.study(&mut opener, piped, folder::version(out)))?;
    say_warnings(&opener.warnings);
    let written = folder::files().into_iter().map(|name| out.join(name));
    let written: Vec<_> = written.chain(args.report.clone()).collect();
    let [inputs, outputs] = [&opener.files, &written]
        .map(|paths| Vec::from_iter(paths.iter().map(|path| (path.as_path(), None))));
    check_apart(&inputs, &outputs)?;
    sweep.check_report(out)?;

    let (protocol, runs) = (&study.protocol, study.runs());
    let heading = format!("scenario {}, seed {}", printable(&protocol.name), protocol.seed);
    if args.dry_run {
        pool.install(|| folder::check(out, &study))?;
        say(format_args!("{heading}: {runs} runs in all"));
        return Ok(());
    }
    let job = SweepJob::claim(&sweep, out, study, args.shard.unwrap_or(Shard::WHOLE), pool)?;
    let missing = job.missing().count();
    say(format_args!("{heading}: {missing} of {runs} runs to do"));
    say_warnings(job.warnings());
    let (progress, mut shown) = (Progress::new(missing as u64, "runs"), runs - missing);
    job.work(move |done, _| {
        progress.advance((done - mem::replace(&mut shown, done)) as u64);
        true
    })?;
    conclude(job, args, out)
}

fn conclude(job: SweepJob, args: &SweepArgs, out: &Path) -> Result<()> {
    if let Some(shard) = args.shard {
        say(format!("shard {shard} is done; the same command without --shard writes the tables"));
        return job.check_own_runs();
    }
    let out = printable(&out.to_string_lossy());
    let results = job.finish(|| say(format_args!("waiting for another sweep in {out} to end")))?;
    let mut notes = results.warnings().to_vec();
    notes.retain(|note| Some(note) != results.failure());
    say_warnings(&notes);
    let report = args.report.iter().map(|it| format!(", and {}", printable(&it.to_string_lossy())));
    say(format_args!(
        "wrote {} in {out}{}",
        listed(&results.written, "and"),
        String::from_iter(report)
    ));
    results.failure().cloned().map_or(Ok(()), Err)
}

impl SweepArgs {
    /// With its folder. Without `--out` that is the start, and the sweep is the one that it holds.
    fn sweep(&self) -> Result<(Sweep, &Path)> {
        let mut setup = self.start.setup();
        let out = match (&self.out, &self.start.start) {
            (Some(out), _) => out,
            (None, Some(folder)) if folder.join(manifest::NAME).is_file() => {
                setup.start = Some(Input::Named(folder.join(manifest::NAME)));
                folder
            }
            _ => {
                let help = "give --out DIR, or the folder of an earlier sweep as the start";
                return Err(Error::new("a sweep needs a folder for its results")
                    .help(help)
                    .in_usage());
            }
        };
        let sweep = Sweep {
            setup,
            vary: self.vary.clone(),
            design: self.design.clone().map(Input::Named),
            runs: self.runs,
            ticks: self.plan.ticks,
            until: self.plan.until.clone(),
            every: self.every,
            measure_from: self.measure_from,
            events: self.events,
            independent_seeds: self.independent_seeds,
            control: self.control.clone(),
            outcomes: self.outcomes.clone(),
            question: self.question.clone(),
            report: self.report.clone(),
            png: self.png,
            threads: self.plan.threads.threads,
        };
        Ok((sweep, out))
    }
}
