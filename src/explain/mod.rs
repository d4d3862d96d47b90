//! A run in plain words: its rules, what was changed, and what befell its animals.
//!
//! Scripts read `tick 12` and `sheep 31` off the terminal, so nothing here puts a number straight
//! after `tick` or after the name of a population.

mod animals;
pub(crate) mod changes;
pub(crate) mod events;
mod explanation;
mod ground;
mod named;
mod odd;
pub(crate) mod study;
pub(crate) mod trials;
pub(crate) mod words;

pub(crate) use changes::Provenance;
pub(crate) use explanation::{Explanation, Mark};
pub(crate) use odd::Odd;

/// One thing that is said of an ecosystem, in a form that can be compared with another's.
/// The same part of an ecosystem always gives the same topics, in the same order.
struct Topic {
    text: String,
    /// If not, it is said only where it differs from the classic rules or the scenario as written.
    is_worth_saying: bool,
    /// How a run starts is no rule, so it cannot differ from the classic rules.
    is_rule: bool,
    process: Process,
}

/// The step of a run that a topic is about.
#[derive(Clone, Copy, PartialEq)]
enum Process {
    Start,
    /// The only one that its owner has, which is no species.
    Own,
    Movement,
    Feeding,
    Attributes,
    Leaving,
    Hunger,
    Mortality,
    Loneliness,
    Breeding,
    Arrival,
    Change,
}

impl Topic {
    fn rule(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_worth_saying: true, is_rule: true, process: Process::Own }
    }

    /// What the classic rules lack altogether.
    fn aside(text: impl Into<String>) -> Self {
        Self { is_rule: false, ..Self::rule(text) }
    }

    fn start(text: impl Into<String>) -> Self {
        Self::aside(text).of(Process::Start)
    }

    fn of(self, process: Process) -> Self {
        Self { process, ..self }
    }

    /// A rule that may be absent. `otherwise` says that it is.
    fn optional(text: Option<String>, otherwise: &str) -> Self {
        let denial = || Self { is_worth_saying: false, ..Self::rule(otherwise) };
        text.map_or_else(denial, Self::rule)
    }

    /// What follows from other topics, and is never compared.
    fn remark(text: Option<String>) -> Self {
        Self { is_rule: false, ..Self::optional(text, "") }
    }
}
