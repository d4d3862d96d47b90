//! What a session tells its front end. Nothing here names a key or a button.

use super::prelude::*;
use crate::error::printable;

/// One result of a command, or of ticks that have run.
#[derive(Debug, Clone, PartialEq)]
pub enum Outcome {
    /// A sentence or two for the person.
    Message(String),
    /// What they can do about the message before it.
    Tip(Tip),
    /// A remark on input that was accepted, or on an edit that had to be skipped.
    Warning(Warning),
    /// Text for the clipboard.
    Copied(String),
    /// The stamp in hand was cut from here, and a press on this cell puts it back.
    Lifted(Cell),
    /// This tool has been taken in hand.
    Chosen(Tool),
    /// The comparison has something new to show.
    Compared,
    /// An animal is now followed.
    Following,
    /// The run was replaced by one on a grid of another size.
    NewSize,
    /// The run was replaced by one with other species, zones or interventions.
    NewNames,
}

/// A next step, which each front end puts into its own words.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tip {
    /// Undo takes this back.
    Undo,
    /// Redo takes this undo back.
    Redo,
    /// The list of branches leads back.
    Branches,
    /// The file that has changed can be reloaded.
    ReloadChanged,
    /// A restart applies the changed setting from tick 0.
    Restart,
    /// A restart, unlike this replay, would use the new settings.
    RestartInstead,
    /// A run can be kept as the control.
    Keep,
    /// A changed run can be kept beside the control.
    KeepAnother,
    /// The compared runs can be repeated with other seeds.
    Repeat,
    /// The comparison has a table.
    SeeComparison,
    /// A run can be taken out of the comparison.
    DropKept,
    /// The rules in words have the rest.
    Explain,
    /// The rule that the pattern was made for can be adopted.
    AdoptRule,
    /// The field can be made larger.
    Resize,
    /// The scenario can be saved as a file.
    SaveScenario,
    /// The saved scenario can be edited and reloaded.
    Reload,
    /// The autosave can be opened.
    OpenAutosave,
    /// Something must be selected first.
    Select,
    /// A pattern must be picked first.
    PickPattern,
    /// Either of those two would do.
    SelectOrPickPattern,
    /// The copy can be taken in hand.
    Paste,
}

/// A path as a message quotes it.
pub(crate) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
