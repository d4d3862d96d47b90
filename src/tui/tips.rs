//! The session's tips, in terms of this app's keys.

use crate::session::Tip;

/// Adds a tip to the message that it is about.
pub(super) fn with_tip(message: &str, tip: Tip) -> String {
    let clause = message.trim_end_matches('.');
    match tip {
        Tip::Undo => format!("{message} u undoes this."),
        Tip::Restart => format!("{message} R restarts with the present settings."),
        Tip::RestartInstead => format!("{message} R restarts with the new ones."),
        Tip::Explain => format!("{clause} (x explains the rules)."),
        Tip::LoadRules => format!("{message} Load Rules (l) changes that."),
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
