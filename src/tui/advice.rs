//! Errors and notes as the app shows them: with its own buttons in place of command-line options.

use crate::error::{Category, Error, Hint, Warning};

pub(super) fn error_text(error: &Error) -> String {
    error.worded(words).to_string()
}

/// Without their excerpts, to fit on the screen.
pub(super) fn warnings_text(warnings: &[Warning]) -> Option<String> {
    let notes = warnings.iter().map(|it| format!("Note: {}.", it.worded(words).headline()));
    notes.reduce(|all, next| format!("{all} {next}"))
}

fn words(hint: &Hint) -> Option<String> {
    Some(match hint {
        Hint::Loader(category) => button(*category).into(),
        Hint::LoadAs(Category::Scenario) => "open it with o".into(),
        Hint::LoadAs(category) => format!("give it to {}", button(*category)),
        Hint::Resize(size) => format!("in Settings (e), make the size {size}"),
        Hint::SettingsList => "Settings (e) shows".into(),
        Hint::BundledList => "the gallery (b) shows".into(),
        Hint::BundledRules => "the list".into(),
        Hint::Save => "Save".into(),
        Hint::TryAgain => "save again".into(),
        Hint::GrassChoice => "the command line".into(),
        Hint::ChooseGrassSymbol
        | Hint::ListGrassSymbols
        | Hint::ChooseGrassValues
        | Hint::ListGrassValues => {
            "rewrite the file with only 1 for grass and 0 for bare ground".into()
        }
        Hint::Argument(_)
        | Hint::SettingsOfStart
        | Hint::EventColumns
        | Hint::SaveAgents
        | Hint::Sweep => return None,
    })
}

fn button(category: Category) -> &'static str {
    match category {
        Category::Scenario => "Open",
        Category::World => "Load World",
        Category::Rules => "Load Rules",
        Category::Agents => "Load Agents",
    }
}
