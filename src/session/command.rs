//! All that a person can ask of a session.

use super::{Blank, Product, prelude::*};

/// What a key, a click or a dialog asks for.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "browser", derive(serde::Deserialize, tsify::Tsify))]
pub enum Command {
    /// While a long journey is under way, this ends it instead.
    PauseOrResume,
    /// Does nothing if the run is paused.
    Pause,
    /// Does nothing unless the run is paused.
    Resume,
    /// One step up the ladder of speeds.
    Faster,
    /// One step down it.
    Slower,
    /// Pauses, and sets out for so many ticks later or earlier.
    Step(i64),
    /// Pauses, and sets out for this tick.
    GoTo(u64),
    /// Pauses, and sets out for the furthest tick reached.
    GoToLatest,
    /// Ends a journey now, as does every command that depends on the tick.
    Arrive,
    /// Gives up a long journey where it has got to.
    Stay,
    /// Plays the same run again, with each edit at the tick where it was made.
    Replay,
    /// Begins again with the same seed, the present settings, and what was drawn at tick 0.
    Restart,
    /// Begins again with a new seed and the present settings.
    NewSeed,
    /// Begins again with what the scenario's file now says.
    Reload,
    /// Loads a file or a bundled item.
    Load {
        /// What to take it as.
        wanted: Wanted,
        /// A path, a bundled name, a link, or a rule such as `B36/S23`.
        name: PathBuf,
        /// Whether to pass over a file of that name.
        is_bundled: bool,
    },
    /// Begins again with a scenario that the person has written.
    Rewrite {
        /// What to call it.
        name: String,
        /// As in a scenario file.
        text: String,
    },
    /// Gives a value to a setting's key, or to `speed`, `ticks`, `seed`, `size` or `edges`.
    Set(String, String),
    /// Takes back the last edit or, once there is none, the load or restart that began this run.
    Undo,
    /// Takes back the last undo, unless something has been changed since.
    Redo,
    /// Pauses, and sets out for the end of the branch at this place in
    /// [`Session::branches`](super::Session::branches). The present course becomes a branch.
    Branch(usize),
    /// Takes a tool in hand.
    Choose(Tool),
    /// Takes the next of the tools that draw single cells.
    NextPen,
    /// Takes the usual tool, and follows no animal.
    PutAway,
    /// Uses the tool on a cell, which begins a stroke.
    Press(Cell),
    /// Goes on with a stroke, all of which is one step of undo.
    Drag {
        /// Where the stroke had got to, unless it had left the field.
        from: Option<Cell>,
        /// Where it is now.
        to: Cell,
    },
    /// Selects from one corner to the opposite one.
    Select([Cell; 2]),
    /// Turns the stamp a quarter clockwise. A selection is cut first.
    TurnStamp,
    /// Mirrors the stamp from left to right. A selection is cut first.
    FlipStamp,
    /// Makes a stamp of the selected grass, or with no selection of all of it.
    Copy,
    /// Lifts the selected grass off the field, and takes it in hand as a stamp.
    Cut,
    /// Changes to the rule that the last pattern was made for, as [`Tip::AdoptRule`] offers.
    AdoptRule,
    /// Takes the text of a pattern in hand as a stamp.
    Paste(String),
    /// Removes all that is in the selection.
    Clear,
    /// Draws these layers, as [`Colouring::of_layers`](crate::Colouring::of_layers) takes them.
    ShowLayers(Vec<String>),
    /// Draws the next layer alone, or the grass, and after the last the usual view again.
    NextLayer,
    /// Works with the runs that are compared.
    Compare(Comparing),
    /// Writes a name, a prediction or an answer, of at most 4,000 characters.
    Fill(Blank, String),
    /// Tells the session that what it wrote is now safely in this file.
    Saved(Product, PathBuf),
}

impl Command {
    pub(super) fn continues_stroke(&self) -> bool {
        matches!(self, Self::Drag { .. } | Self::Choose(_) | Self::NextPen | Self::Saved(..))
    }

    pub(super) fn depends_on_tick(&self) -> bool {
        use Command::*;
        matches!(self, Arrive | Restart | NewSeed | Reload | Load { .. } | Rewrite { .. } | Set(..))
            || matches!(
                self,
                Undo | Redo | Branch(_) | Compare(Comparing::Keep | Comparing::ReturnTo(_))
            )
            || matches!(self, Choose(Tool::Follow) | Press(_) | Drag { .. } | Copy | Clear)
            || matches!(self, Cut | TurnStamp | FlipStamp | AdoptRule)
    }
}

/// What can be done with a comparison.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "browser", derive(serde::Deserialize, tsify::Tsify))]
pub enum Comparing {
    /// Adds the run, as far as it has got, to the comparison. The first is the control.
    Keep,
    /// Repeats the compared runs with twenty seeds, or goes back to one.
    RepeatOrStop,
    /// Takes the run at this place out of the comparison for good, so ask first.
    Drop(usize),
    /// Shows the compared run at this place again.
    ReturnTo(usize),
}

/// What something is loaded as.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "browser", derive(serde::Deserialize, tsify::Tsify))]
pub enum Wanted {
    /// The grass of a new start.
    World,
    /// The rule of the grass, from this tick on.
    Rules,
    /// The animals and zombies of a new start.
    Agents,
    /// A scenario, a world or a saved run.
    Start,
    /// A bundled scenario or pattern, to run as it was made.
    Exhibit,
    /// A pattern to take in hand.
    Stamp,
}
