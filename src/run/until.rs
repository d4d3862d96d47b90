//! Reasons to stop a run early.

use std::{collections::BTreeSet, str::FromStr};

use derive_more::Display;

use super::{Ending, Run, SettlingWatch};
use crate::{
    error::{Error, Hint, Result, nearest, phrase},
    formula::{Formula, on_one_line},
    model::{Population, Settings},
};

/// A reason to stop a run early, as given to `--until`.
#[derive(Debug, Clone, PartialEq, Eq, Display)]
#[display(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Until {
    /// The state repeats.
    Settled,
    /// Something that was there is gone, and nothing could bring it back.
    Extinct,
    /// Something that was there is gone, though a rule might bring it back. Only interventions are
    /// waited for.
    Absent,
    /// This formula is true. It is worked out for the world at every tick, as a measure is.
    Formula(String),
}

const WORDS: [Until; 3] = [Until::Settled, Until::Extinct, Until::Absent];

/// Any other text is a formula, which is checked once there is a scenario.
impl FromStr for Until {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let line = on_one_line(text);
        Ok(WORDS.into_iter().find(|it| it.to_string() == line).unwrap_or(Self::Formula(line)))
    }
}

impl Until {
    /// Gives the formula, if it is one. Fails if it has no clear meaning under these settings.
    pub(crate) fn check(&self, settings: &Settings) -> Result<Option<Formula>> {
        let (option, names) = (Hint::Argument("until"), &settings.names);
        let Self::Formula(text) = self else {
            let mut numbers = names.parameters.iter().chain(&names.globals).chain(&names.measures);
            if !numbers.any(|name| *name == self.to_string()) {
                return Ok(None);
            }
            let error =
                Error::new(phrase![option, format!(" {self} may mean the scenario's `{self}`")]);
            let help = format!("write `{self} != 0` for that, or give it another name");
            return Err(error.help(help).in_usage());
        };
        let words = WORDS.map(|it| it.to_string());
        settings.question(&option.to_string(), text).map(Some).map_err(|error| {
            let is_word = text.chars().all(char::is_alphabetic);
            match nearest(text, words.iter().map(String::as_str)).filter(|_| is_word) {
                Some(word) => error.help(format!("did you mean `{word}`?")),
                None if is_word => error.help_first("use `settled` or `extinct`"),
                None => error,
            }
            .in_usage()
        })
    }
}

pub(super) struct StopCondition<'a> {
    until: &'a Until,
    formula: Option<Formula>,
    watch: SettlingWatch,
    /// The populations that have been there.
    seen: BTreeSet<Population>,
}

impl<'a> StopCondition<'a> {
    pub fn new(until: &'a Until, settings: &Settings) -> Result<Self> {
        let (watch, seen) = Default::default();
        Ok(Self { until, formula: until.check(settings)?, watch, seen })
    }

    /// To be called at every tick.
    pub fn reason_to_stop(&mut self, run: &Run) -> Result<Option<Ending>> {
        Ok(match self.until {
            Until::Settled => match self.watch.observe(run) {
                Some(repeat) => repeat.finish()?.map(Ending::Settled),
                None => None,
            },
            Until::Extinct => self.gone(run, |it| run.is_gone_for_good(it)),
            Until::Absent => self.gone(run, |it| !run.simulation.pending_changes().may_revive(it)),
            Until::Formula(_) => {
                let value = self.formula.as_ref().and_then(|it| run.simulation.measure(it));
                value.filter(|&it| it != 0.0).map(|_| Ending::Reached)
            }
        })
    }

    fn gone(&mut self, run: &Run, stays_away: impl Fn(Population) -> bool) -> Option<Ending> {
        let state = run.view();
        let gone = state.settings().names.populations().find(|&population| {
            if state.count(population) > 0 {
                self.seen.insert(population);
                return false;
            }
            self.seen.contains(&population) && stays_away(population)
        });
        gone.map(Ending::Extinct)
    }
}

impl Run {
    /// Whether there is none, and no rule, intervention or edit ahead could bring any.
    pub(crate) fn is_gone_for_good(&self, population: Population) -> bool {
        let (changes, edits) = (self.simulation.pending_changes(), self.edits_due());
        let edits: Vec<_> = edits.iter().map(|it| &it.edit).collect();
        !changes.may_appear(population, &edits, &|it| self.view().count(it) > 0)
    }
}
