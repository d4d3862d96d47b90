//! Errors, notes and tips in terms of this app's keys and buttons.

use crate::{
    error::{Category, Error, Hint, Warning},
    session::Tip,
};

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

/// Adds a tip to the message that it is about.
pub(super) fn with_tip(message: &str, tip: Tip) -> String {
    let clause = message.trim_end_matches('.');
    match tip {
        Tip::Undo => format!("{message} u undoes this."),
        Tip::Redo => format!("{message} U redoes."),
        Tip::Branches => format!("{message} Y lists the branches."),
        Tip::ReloadChanged => format!("{message} O reloads it."),
        Tip::Restart => format!("{message} R restarts with the present settings."),
        Tip::RestartInstead => format!("{message} R restarts with the new ones."),
        Tip::Explain => format!("{clause} (x explains the rules)."),
        Tip::AdoptRule => format!("{message} B changes to its rule."),
        Tip::Keep => format!("{message} k keeps this one as the control."),
        Tip::KeepAnother => {
            format!("{message} Change something (e), restart (R), and keep that (k).")
        }
        Tip::Repeat => format!("{message} Is it luck? E repeats the runs with other seeds."),
        Tip::SeeComparison => format!("{message} V shows the table."),
        Tip::DropKept => format!("{message} V lets you drop one."),
        Tip::Resize => format!("{message} Settings (e) has the size."),
        Tip::SaveScenario => format!("{message} Save (s) writes one as .toml, to edit and reload."),
        Tip::Reload => format!("{message} Once you have edited it, O loads it."),
        Tip::OpenAutosave => format!("{clause}: Open lists it."),
        Tip::Select => format!("{clause}: press v, and drag."),
        Tip::PickPattern => format!("{clause}: p offers patterns."),
        Tip::SelectOrPickPattern => format!("{clause}: v selects, and p offers patterns."),
        Tip::Paste => format!("{message} P pastes."),
    }
}
