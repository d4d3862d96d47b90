//! Running without a screen until there is a reason to stop.

use std::{
    collections::BTreeSet,
    str::FromStr,
    sync::atomic::{AtomicBool, Ordering},
};

use derive_more::Display;

use super::{Run, Settled, SettlingWatch};
use crate::{
    error::{Cause, Error, Result, clipped},
    model::Population,
};

/// A reason to stop a run early, as given to `--until`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Display)]
#[display(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Until {
    /// The state repeats.
    Settled,
    /// Something that was there is gone for good.
    Extinct,
}

impl FromStr for Until {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let known =
            [Self::Settled, Self::Extinct].into_iter().find(|until| until.to_string() == text);
        known.ok_or_else(|| {
            Error::new(format!("`{}` is not a reason to stop", clipped(text)))
                .help("use `settled` or `extinct`")
        })
    }
}

/// How far to run, and which ticks get a row.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Plan {
    pub ticks: u64,
    pub every: u64,
    pub until: Option<Until>,
}

impl Plan {
    pub fn new(ticks: Option<u64>, every: u64, until: Option<Until>) -> Self {
        let usual = if until.is_some() { 1_000_000 } else { 1000 };
        Self { ticks: ticks.unwrap_or(usual), every, until }
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Ending {
    OutOfTicks,
    Settled(Settled),
    Extinct(Population),
    Interrupted,
    TooManyAnimals(Error),
}

/// Calls `observe` at the present tick and after every step, saying whether that tick gets a row.
/// The limit on animals ends a run as a result. Any other failure of a step is an error.
pub(crate) fn drive(
    run: &mut Run,
    plan: Plan,
    interrupted: &AtomicBool,
    mut observe: impl FnMut(&mut Run, bool) -> Result<()>,
) -> Result<Ending> {
    let (first, last) = (run.tick(), run.tick().saturating_add(plan.ticks));
    let (mut condition, mut over_limit) = (StopCondition::default(), None);
    loop {
        let tick = run.tick();
        let ending = match over_limit.take() {
            Some(error) => Some(Ending::TooManyAnimals(error)),
            None => condition.reason_to_stop(run, plan.until)?,
        };
        let ending = ending
            .or((tick == last).then_some(Ending::OutOfTicks))
            .or(interrupted.load(Ordering::Relaxed).then_some(Ending::Interrupted));
        observe(run, tick == first || ending.is_some() || tick.is_multiple_of(plan.every))?;
        match ending {
            Some(ending) => return Ok(ending),
            None => match run.step() {
                Err(error) if error.cause() == Cause::Limit => over_limit = Some(error),
                stepped => stepped?,
            },
        }
    }
}

#[derive(Default)]
struct StopCondition {
    watch: SettlingWatch,
    /// The populations that have been there.
    seen: BTreeSet<Population>,
}

impl StopCondition {
    fn reason_to_stop(&mut self, run: &Run, until: Option<Until>) -> Result<Option<Ending>> {
        Ok(match until {
            None => None,
            Some(Until::Settled) => match self.watch.observe(run) {
                Some(repeat) => repeat.finish()?.map(Ending::Settled),
                None => None,
            },
            Some(Until::Extinct) => self.gone_for_good(run).map(Ending::Extinct),
        })
    }

    fn gone_for_good(&mut self, run: &Run) -> Option<Population> {
        let state = run.view();
        state.settings().names.populations().find(|&population| {
            if state.count(population) > 0 {
                self.seen.insert(population);
                return false;
            }
            self.seen.contains(&population)
                && !run.simulation.pending_changes().may_revive(population)
        })
    }
}
