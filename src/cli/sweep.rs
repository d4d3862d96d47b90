//! `pasture sweep`.

use super::{
    args::SweepArgs,
    console::{Progress, say, say_notes},
    setup::{Beginning, unused_setting},
};
use crate::{
    error::{Error, Result, printable},
    model::{Role, Scenario, Settings},
    render::write_summary_plot,
    study::sweep::{Folder, Shard, Study, read_manifest},
};

const USUAL_RUNS: usize = 10;

pub(super) fn sweep(args: &SweepArgs) -> Result<()> {
    args.plan.threads.start()?;
    let study = match args.start.start.as_ref().filter(|path| path.ends_with("manifest.json")) {
        Some(manifest) => repeated(read_manifest(manifest)?.0, args)?,
        None => designed(args)?,
    };
    let folder = Folder::claim(&args.out, &study)?;
    let shard = args.shard.unwrap_or(Shard::WHOLE);
    let (missing, out) = (folder.missing(shard).count(), printable(&args.out.to_string_lossy()));
    let (name, seed, all) = (printable(&study.start.name), study.start.seed, study.runs());
    say(format_args!("scenario {name}, seed {seed}: {missing} of {all} runs to do"));

    let progress = Progress::new(missing as u64, "runs");
    folder.work(shard, || progress.advance(1))?;
    drop(progress);
    if args.shard.is_some() {
        say(format_args!(
            "shard {shard} is done; the same command without --shard writes the tables"
        ));
        return Ok(());
    }
    let picture = folder.picture_path();
    let tables = folder.finish()?;
    write_summary_plot(&picture, &study, &tables)?;
    if tables.stopped_by_limit > 0 {
        say(format_args!(
            "note: {} runs stopped at the limit of 50 million agents",
            tables.stopped_by_limit
        ));
    }
    say(format_args!("wrote runs.csv, summary.csv and summary.svg in {out}"));
    Ok(())
}

fn designed(args: &SweepArgs) -> Result<Study> {
    if let Some(axis) =
        args.vary.iter().find(|axis| args.start.set.iter().any(|(key, _)| key == axis.key))
    {
        return Err(Error::new(format!("{} is given to both --set and --vary", axis.key))
            .help("leave one out"));
    }
    let mut opener = args.start.opener();
    let recipe = match args.start.begin(&mut opener)? {
        Beginning::Fresh(recipe) => recipe,
        Beginning::Saved(record, _) => return Err(not_from_saved_run(&record.present.settings)),
    };
    let start = Scenario { name: recipe.title(), ..recipe.build(&mut opener.notes)? };
    opener.notes.extend(unused_setting(&start, args.vary.iter().map(|axis| axis.key)));
    say_notes(&opener.notes);
    Ok(Study {
        start,
        axes: args.vary.clone(),
        plan: args.plan.plan(recipe.pick(|layer| layer.ticks), args.every.map_or(1, Into::into)),
        keeps_series: args.every.is_some(),
        replicates: args.runs.map_or(USUAL_RUNS, Into::into),
    })
}

fn not_from_saved_run(settings: &Settings) -> Error {
    let changed = settings.changed().filter(|(setting, _)| setting.role != Role::Start);
    let options: String =
        changed.map(|(setting, value)| format!(" --set {}={value}", setting.key)).collect();
    Error::new("a sweep begins at tick 0 with many seeds, so it cannot start from a saved run")
        .help(format!(
            "give the run to `pasture run --ticks 0 --save grass.rle --save-agents agents.csv`, \
             then sweep from that moment with `grass.rle --agents agents.csv{options}`"
        ))
}

fn repeated(study: Study, args: &SweepArgs) -> Result<Study> {
    let changes_start = args.start.start_option().is_some()
        || args.start.rules.is_some()
        || !args.start.set.is_empty();
    let changes_plan =
        args.plan.ticks.is_some() || args.plan.until.is_some() || args.every.is_some();
    if changes_start || changes_plan || !args.vary.is_empty() {
        return Err(Error::new("a manifest settles the whole study")
            .help("give only --out, --runs, --shard and --threads with it"));
    }
    Ok(Study { replicates: args.runs.map_or(study.replicates, Into::into), ..study })
}
