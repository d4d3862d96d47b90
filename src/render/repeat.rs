//! The command that repeats a run.

use std::{path::Path, sync::Arc};

use crate::{
    error::shell_quoted,
    formats::{Overrides, Recipe, save::former_rules},
    model::Scenario,
    run::Run,
};

/// The command, and whether it names the `report`, which must then hold the run.
pub(super) fn command(run: &Run, report: &Path) -> (String, bool) {
    let options = run.edits_made().is_empty().then(|| options_for(run.scenario())).flatten();
    let names_report = options.is_none();
    let words = options.unwrap_or_else(|| vec![name_of(report), "--replay".to_owned()]);
    let words: Vec<String> = words.iter().map(|word| shell_quoted(word)).collect();
    (format!("pasture run {} --ticks {}", words.join(" "), run.tick()), names_report)
}

/// What to call a report in a command that is given beside it.
pub(super) fn name_of(report: &Path) -> String {
    let name = report.file_name().unwrap_or_default().to_string_lossy();
    format!("{}{name}", if name.starts_with('-') { "./" } else { "" })
}

/// The words that make this start from bundled files alone. They are tried before they are given.
fn options_for(start: &Scenario) -> Option<Vec<String>> {
    let settings = Arc::new(former_rules::without_idle(&start.settings));
    let start = &Scenario { settings, ..start.clone() };
    let (name, world) = Recipe::parts_of_title(&start.name);
    let mut recipe = Recipe::bundled(start)?;
    recipe.options.seed = Some(start.seed);
    let plain = recipe.assemble(&mut Vec::new()).ok()?;
    recipe.options.size = Some(start.size()).filter(|&size| size != plain.size());
    recipe.options.edges = Some(start.edges()).filter(|&edges| edges != plain.edges());
    let changed = start.settings.differences(&plain.settings);
    recipe.options.settings = changed.map(|(setting, value)| (setting.key, value)).collect();

    let rebuilt = Scenario { name: start.name.clone(), ..recipe.build(&mut Vec::new()).ok()? };
    let Overrides { size, edges, settings, .. } = recipe.options;
    let options = [
        ("--world", world.map(str::to_owned)),
        ("--seed", Some(start.seed.to_string())),
        ("--size", size.map(|size| size.to_string())),
        ("--edges", edges.map(|edges| edges.to_string())),
    ];
    let pairs = settings.iter().map(|it| ("--set", it));
    let pairs = pairs.chain(recipe.measures.iter().map(|it| ("--measure", it)));
    let settings = pairs.map(|(option, (key, value))| (option, Some(format!("{key}={value}"))));
    let given = options.into_iter().chain(settings).filter_map(|it| Some([it.0.to_owned(), it.1?]));
    (rebuilt == *start).then(|| [name.to_owned()].into_iter().chain(given.flatten()).collect())
}
