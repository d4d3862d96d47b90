//! Errors and notes as the app shows them: with its own buttons in place of command-line options.

use crate::error::{Error, Warning};

/// What the command line says, and what the app says instead. The longer come first.
const WORDINGS: [(&str, &str); 13] = [
    ("--world, or Load World", "Load World"),
    ("--rules, or Load Rules", "Load Rules"),
    ("--agents, or Load Agents", "Load Agents"),
    ("give it as START, with no option before it", "open it with o"),
    ("give --size ", "in Settings (e), make the size "),
    ("from `pasture list`", "from the list"),
    ("`pasture settings` lists", "Settings (e) shows"),
    ("`pasture list` shows", "the gallery (b) shows"),
    ("`--save FILE.json` or the Save button", "Save"),
    ("give the same command again", "save again"),
    ("--world", "Load World"),
    ("--rules", "Load Rules"),
    ("--agents", "Load Agents"),
];
/// The app has nothing like `--alive`.
const FOR_ALIVE: &str = "rewrite the file with only 1 for grass and 0 for bare ground";

pub(super) fn error_text(error: &Error) -> String {
    let help = error.advice().map(reworded).filter(|help| !help.is_empty());
    let plain = error.clone().reworded(reworded(&error.headline()), help);
    plain.to_string()
}

/// Without their excerpts, to fit on the screen.
pub(super) fn warnings_text(warnings: &[Warning]) -> Option<String> {
    let headlines =
        warnings.iter().map(|warning| format!("Note: {}.", reworded(&warning.headline())));
    headlines.reduce(|all, next| format!("{all} {next}"))
}

/// A clause that is of use only on the command line is left out.
fn reworded(text: &str) -> String {
    let text =
        WORDINGS.iter().fold(text.to_owned(), |text, (theirs, ours)| text.replace(theirs, ours));
    let clauses = text.split("; ").filter_map(|clause| match clause {
        _ if clause.contains(" --alive") || clause.starts_with("--alive") => Some(FOR_ALIVE),
        _ if clause.contains("`pasture ") || clause.contains(" --set") => None,
        _ => Some(clause),
    });
    clauses.collect::<Vec<_>>().join("; ")
}
