//! The command that repeats a run.

use std::path::Path;

use crate::{error::shell_quoted, formats::Recipe, model::Scenario, run::Run};

/// The command, and whether it names the `report`, which must then hold the run.
pub(super) fn command(run: &Run, report: &Path) -> (String, bool) {
    let options = run.edits_made().is_empty().then(|| options_for(run.scenario())).flatten();
    let names_report = options.is_none();
    let words = options.unwrap_or_else(|| vec![name_of(report), "--replay".to_owned()]);
    let words: Vec<String> = words.iter().map(|word| shell_quoted(word)).collect();
    (format!("pasture run {} --ticks {}", words.join(" "), run.tick()), names_report)
}

/// For the report of a sweep.
pub(super) fn sweep_command(report: &Path) -> String {
    format!("pasture sweep {} --out repeated", shell_quoted(&name_of(report)))
}

/// What to call a report in a command that is given beside it.
fn name_of(report: &Path) -> String {
    let name = report.file_name().unwrap_or_default().to_string_lossy();
    format!("{}{name}", if name.starts_with('-') { "./" } else { "" })
}

/// The words that make this start from bundled files alone.
fn options_for(start: &Scenario) -> Option<Vec<String>> {
    let (recipe, name) = (Recipe::from_bundled(start)?, Recipe::parts_of_title(&start.name).0);
    let pairs = recipe.options.settings.iter().map(|it| ("set", it));
    let pairs = pairs.chain(recipe.measures.iter().map(|it| ("measure", it)));
    let settings = pairs.map(|(option, (key, value))| (option, format!("{key}={value}")));
    let given = recipe.named_options().chain(settings).flat_map(|it| [format!("--{}", it.0), it.1]);
    Some([name.to_owned()].into_iter().chain(given).collect())
}
