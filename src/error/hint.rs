//! The parts of a message that depend on who shows it: an option here is a button there.

use std::fmt;

/// The kinds of input, each of which is loaded in a way of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Category {
    Scenario,
    World,
    Rules,
    Agents,
}

/// Something that the user can do, or a means of doing it.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Hint {
    /// What loads this kind of input.
    Loader(Category),
    LoadAs(Category),
    /// The field of a `Setup` that has this name.
    Argument(&'static str),
    Resize(String),
    SettingsList,
    SettingsOfStart,
    BundledList,
    BundledRules,
    EventColumns,
    Save,
    SaveAgents,
    Sweep,
    TryAgain,
    /// What chose the symbols that are grass.
    GrassChoice,
    ChooseGrassSymbol,
    ListGrassSymbols,
    ChooseGrassValues,
    ListGrassValues,
}

/// In the words of the command line, which Python and Rust programs get too.
impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Loader(Category::Scenario) => "START",
            Self::Loader(category) => return write!(f, "--{category}"),
            Self::LoadAs(Category::Scenario) => "give it as START, with no option before it",
            Self::LoadAs(Category::World) => "give it to --world, or Load World",
            Self::LoadAs(Category::Rules) => "give it to --rules, or Load Rules",
            Self::LoadAs(Category::Agents) => "give it to --agents, or Load Agents",
            Self::Argument("settings") => "--set",
            Self::Argument(name) => return write!(f, "--{name}"),
            Self::Resize(size) => return write!(f, "give --size {size}"),
            Self::SettingsList => "`pasture settings` lists",
            Self::SettingsOfStart => "`pasture settings START`",
            Self::BundledList => "`pasture list` shows",
            Self::BundledRules => "`pasture list`",
            Self::EventColumns => "`pasture run --events`",
            Self::Save => "`--save FILE.json` or the Save button",
            Self::SaveAgents => "--save-agents",
            Self::Sweep => "`pasture sweep`",
            Self::TryAgain => "give the same command again",
            Self::GrassChoice => "--alive",
            Self::ChooseGrassSymbol => {
                "say which with --alive CHARS on the command line, as in --alive '*'"
            }
            Self::ListGrassSymbols => {
                "correct the odd one out, or list the symbols that are grass with --alive"
            }
            Self::ChooseGrassValues => "--alive picks some",
            Self::ListGrassValues => "list the values that are grass, as in --alive 3,12",
        })
    }
}

/// A front end's words for each hint, or `None` for what it cannot do.
pub(crate) type Wording = fn(&Hint) -> Option<String>;

/// Text with hints in it.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Phrase(Vec<Part>);

#[derive(Debug, Clone, PartialEq)]
enum Part {
    Text(String),
    Hint(Hint),
}

/// Joins text and hints into a [`Phrase`].
macro_rules! phrase {
    ($first:expr $(, $next:expr)* $(,)?) => { $crate::error::Phrase::from($first)$(.then($next))* };
}
pub(crate) use phrase;

impl Phrase {
    pub fn then(mut self, next: impl Into<Self>) -> Self {
        self.0.extend(next.into().0);
        self
    }

    /// With other words for some of its hints.
    pub fn replace(&mut self, words: fn(&Hint) -> Option<&'static str>) {
        for part in &mut self.0 {
            if let Part::Hint(hint) = part
                && let Some(text) = words(hint)
            {
                *part = Part::Text(text.to_owned());
            }
        }
    }

    /// `None` if there are no words for one of its hints.
    pub fn worded(&self, wording: Wording) -> Option<String> {
        let words = |part: &Part| match part {
            Part::Text(text) => Some(text.clone()),
            Part::Hint(hint) => wording(hint),
        };
        self.0.iter().map(words).collect()
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(|hint| Some(hint.to_string())).unwrap_or_default())
    }
}

impl<T: Into<String>> From<T> for Phrase {
    fn from(text: T) -> Self {
        Self(vec![Part::Text(text.into())])
    }
}

impl From<Hint> for Phrase {
    fn from(hint: Hint) -> Self {
        Self(vec![Part::Hint(hint)])
    }
}
