//! `pasture sweep`.

use std::sync::Arc;

use super::{
    args::SweepArgs,
    console::{Progress, say, say_notes},
    outputs::check_apart,
    setup::{Opened, unused_setting},
};
use crate::{
    error::{Error, Note, Result, printable},
    formats::{Opener, Recipe, Source},
    model::{Record, Setting, Settings},
    render::write_summary_plot,
    study::{
        Run,
        sweep::{Factor, Folder, Origin, Protocol, Shard, Study, read_manifest},
    },
};

const USUAL_RUNS: usize = 10;

pub(super) fn sweep(args: &SweepArgs) -> Result<()> {
    args.plan.threads.start()?;
    let mut opener = args.start.opener();
    let study = match args.start.start.as_ref().filter(|path| path.ends_with("manifest.json")) {
        Some(manifest) => repeated(manifest, args)?,
        None => designed(args, &mut opener)?,
    };
    let (read, written) = (opener.files.iter().chain(&args.design), Folder::files(&args.out));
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
    // A new folder is not taken for a study that cannot start. An old one may have nothing to do.
    if !args.out.exists() {
        check_memory(study, shard.share_of(study.runs()))?;
    }
    let folder = Folder::claim(&args.out, study)?;
    let (missing, out) = (folder.missing(shard).count(), printable(&args.out.to_string_lossy()));
    say(format_args!("{}: {missing} of {} runs to do", heading(study), study.runs()));
    say_notes(check_memory(study, missing)?.as_slice());

    let progress = Progress::new(missing as u64, "runs");
    folder.work(shard, || progress.advance(1))?;
    drop(progress);
    if args.shard.is_some() {
        say(format_args!(
            "shard {shard} is done; the same command without --shard writes the tables"
        ));
        return Ok(());
    }
    let tables = folder.finish(
        || say(format_args!("waiting for another sweep in {out} to end")),
        |path, tables| write_summary_plot(path, study, tables),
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

fn check_memory(study: &Study, runs: usize) -> Result<Option<Note>> {
    let at_once = rayon::current_num_threads().min(runs);
    if at_once == 0 {
        return Ok(None);
    }
    study.memory(1).check()?;
    let need = study.memory(at_once);
    let checked = need.check().map(|()| need.warning());
    checked.map_err(|it| it.about(format_args!("{at_once} runs at once")).help("lower --threads"))
}

fn designed(args: &SweepArgs, opener: &mut Opener) -> Result<Study> {
    let study = match args.start.open(opener)? {
        Opened::Fresh(recipe) => from_start(&recipe, args, opener)?,
        Opened::Saved(record, changes) => from_saved_run(*record, changes, args)?,
    };
    opener.notes.dedup();
    say_notes(&opener.notes);
    Ok(study)
}

fn from_start(recipe: &Recipe, args: &SweepArgs, opener: &mut Opener) -> Result<Study> {
    let factors = factors(args, &recipe.declarations())?;
    let origin = Origin::fresh(recipe, &factors, opener)?;
    let name = match &origin {
        Origin::Fresh(starts) if starts.len() == 1 => {
            starts.values().map(|it| it.name.clone()).collect()
        }
        _ if factors.iter().any(|it| it.keys.iter().any(|key| key == "world"))
            && recipe.is_stand_in() =>
        {
            "soup".to_owned()
        }
        _ => recipe.title(),
    };
    let (seed, ticks) = (recipe.pick(|layer| layer.seed), recipe.pick(|layer| layer.ticks));
    let study = study(args, name, seed, origin, factors, ticks);
    let study =
        study.map_err(|error| if args.is_plain() { recipe.locate(error) } else { error })?;
    if let Origin::Fresh(starts) = &study.protocol.origin {
        let keys = || study.protocol.keys();
        opener.notes.extend(starts.values().find_map(|start| unused_setting(start, keys())));
    }
    opener.notes.extend(lasting_remarks(&study, recipe)?);
    Ok(study)
}

/// The settings that do nothing at either end of the sweep.
fn lasting_remarks(study: &Study, recipe: &Recipe) -> Result<Vec<Note>> {
    let (first, last) = (study.settings_of(0)?, study.settings_of(study.combinations() - 1)?);
    let at_first: Vec<Note> = recipe.remarks(&first).collect();
    let is_varied = |note: &Note| study.protocol.keys().any(|key| note.key() == Some(key));
    Ok(recipe.remarks(&last).filter(|note| at_first.contains(note) || is_varied(note)).collect())
}

fn from_saved_run(
    mut record: Record,
    changes: Vec<(String, String)>,
    args: &SweepArgs,
) -> Result<Study> {
    let (name, settings) = (record.start.name.clone(), Arc::clone(&record.present.settings));
    let factors = factors(args, &settings)?;
    let mut keys = factors.iter().flat_map(|it| &it.keys).chain(changes.iter().map(|it| &it.0));
    if record.present.lacks_ages && !keys.all(|key| settings.is_classic_key(key)) {
        // Once here, and not in every run.
        let mut run = Run::resume(record);
        run.recall_ages()?;
        record = run.record();
    }
    study(args, name, args.start.seed, Origin::Saved(Arc::new(record), changes), factors, None)
}

fn study(
    args: &SweepArgs,
    name: String,
    seed: Option<u64>,
    origin: Origin,
    factors: Vec<Factor>,
    ticks: Option<u64>,
) -> Result<Study> {
    let protocol = Protocol {
        name,
        seed: seed.unwrap_or_default(),
        origin,
        factors,
        plan: args.plan.plan(ticks, args.every.map_or(1, Into::into)),
        keeps_series: args.every.is_some(),
        measure_from: args.measure_from,
        counts_events: args.events,
    };
    Study::new(protocol, args.runs.map_or(USUAL_RUNS, Into::into))
}

fn factors(args: &SweepArgs, settings: &Settings) -> Result<Vec<Factor>> {
    let design = args.design.iter().map(|path| {
        let source = if path.as_os_str() == "-" { Source::stdin()? } else { Source::open(path)? };
        Factor::design(&source, settings)
    });
    let varied = args
        .vary
        .iter()
        .map(|(key, list)| Factor::varied(key, list, settings).map_err(Error::in_usage));
    let factors: Vec<Factor> = design.chain(varied).collect::<Result<_>>()?;
    let start = &args.start;
    let options = [
        ("size", start.size.is_some()),
        ("edges", start.edges.is_some()),
        ("world", start.world.is_some()),
    ];
    for key in factors.iter().flat_map(|factor| &factor.keys) {
        let option = match options.contains(&(key, true)) {
            true => key,
            false
                if start.set.iter().any(|set| {
                    set.0 == *key || set.0.len() > key.len() && Setting::keys_overlap(&set.0, key)
                }) =>
            {
                "set"
            }
            false => continue,
        };
        return Err(Error::new(format!(
            "{key} is given to both --{option} and --vary or --design"
        ))
        .help("leave one out"));
    }
    Ok(factors)
}

impl SweepArgs {
    fn is_plain(&self) -> bool {
        self.vary.is_empty() && self.design.is_none()
    }
}

fn repeated(manifest: &std::path::Path, args: &SweepArgs) -> Result<Study> {
    let (stored, start) = (read_manifest(manifest)?, &args.start);
    let changes_start = start.start_option().is_some()
        || start.seed.is_some()
        || start.rules.is_some()
        || !start.set.is_empty();
    let changes_plan = args.plan.ticks.or(args.measure_from).is_some()
        || args.plan.until.is_some()
        || args.every.is_some()
        || args.events;
    if changes_start || changes_plan || !args.is_plain() {
        return Err(Error::new("a manifest settles the whole study")
            .help("give only --out, --runs, --shard and --threads with it"));
    }
    Study::new(stored.protocol, args.runs.map_or(stored.replicates, Into::into))
}
