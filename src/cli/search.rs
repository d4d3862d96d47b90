//! `pasture search`.

use std::sync::Arc;

use rayon::prelude::*;

use super::{
    args::SearchArgs,
    console::{Progress, write_table},
    prelude::*,
};
use crate::{
    formats::{Opener, world::write_free_rle},
    grid::LifeRule,
    host::{FileSystem, output},
    search::{Finding, Search},
};

pub(super) fn search(args: &SearchArgs) -> Result<ExitCode> {
    threads::join_global_pool(args.threads.threads)?;
    let mut opener = Opener::over(Arc::new(FileSystem));
    let rules = opener.rules(&args.rules, Opener::here())?;
    say_warnings(&opener.warnings);
    if rules.rise_chance.is_possible() {
        say("note: a search has no zombies, so the rules' third line is not used");
    }
    if rules.grid.is_some() {
        say("note: a search is in open space, so the rule's grid is not used");
    }
    if let Some(folder) = &args.out {
        std::fs::create_dir_all(folder).map_err(|cause| Error::writing(folder, &cause))?;
        output::check(&folder.join("block.rle"), 0)?;
    }

    let rule = args.set.last().copied().unwrap_or(rules.rule);
    let (seed, starts) = (args.seed, args.runs.get());
    let search = Search::new(rule, seed)?;
    let unsettled = run_starts(&search, starts);
    say(format!("rule {rule}, seed {seed}: {starts} starts, of which {unsettled} never settled"));
    let findings = search.findings();
    let mut failures = Failures::default();
    if let Some(folder) = &args.out {
        findings.iter().for_each(|finding| failures.report(save(folder, rule, finding)));
    }
    let header = ["count", "name", "class", "period", "rle"].map(String::from);
    let rows: Vec<_> = [header].into_iter().chain(findings.iter().map(row)).collect();
    failures.report(print(|out| write_table(out, &rows)));
    Ok(failures.status_or(ExitCode::SUCCESS))
}

/// Says how many of them never settled.
fn run_starts(search: &Search, starts: u64) -> usize {
    let progress = Progress::new(starts, "starts");
    let settled = (0..starts).into_par_iter().map(|number| search.add_start(number));
    settled.inspect(|_| progress.advance(1)).filter(|has_settled| !has_settled).count()
}

fn row(Finding { object, name, count }: &Finding) -> [String; 5] {
    let name = name.unwrap_or("-").to_owned();
    [count.to_string(), name, object.class().to_owned(), object.period.to_string(), object.rle()]
}

/// The file is called after the object, and any rule but Life, so searches can share a folder.
fn save(folder: &Path, rule: LifeRule, Finding { object, name, .. }: &Finding) -> Result<()> {
    let (class, period) = (object.class(), object.period);
    let stem =
        name.map_or_else(|| format!("{class} p{period} {:016x}", object.digest()), str::to_owned);
    let stem =
        if rule == LifeRule::LIFE { stem } else { format!("{stem} {rule}").replace('/', "") };
    let comment = format!("{}: {class}, period {period}", name.unwrap_or("unnamed"));
    output::write(&folder.join(stem.replace(' ', "-") + ".rle"), |out| {
        write_free_rle(out, &object.cells(), rule, &comment)
    })
}
