//! Running without a screen until there is a reason to stop.

use std::sync::atomic::{AtomicBool, Ordering};

use super::{Run, Settled, Until, until::StopCondition};
use crate::{
    error::{Cause, Error, Hint, Result, phrase},
    model::{Population, Settings},
};

/// How far to run, and which ticks get a row.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Plan {
    pub ticks: u64,
    pub every: u64,
    pub until: Option<Until>,
}

impl Plan {
    /// A run that has only a reason to stop goes no further than its globals' data, of which there
    /// are so many `rows_left`.
    pub fn new(ticks: Option<u64>, every: u64, until: Option<Until>, rows_left: u64) -> Self {
        let usual = if until.is_some() { rows_left.min(1_000_000) } else { 1000 };
        Self { ticks: ticks.unwrap_or(usual), every, until }
    }

    /// Finds what would keep a run with these settings from following it from the tick `first`.
    pub fn check(&self, settings: &Settings, first: u64) -> Result<()> {
        self.until.iter().try_for_each(|until| until.check(settings).map(drop))?;
        settings.check_data(first.saturating_add(self.ticks)).map_err(|error| {
            error.help_first(phrase![
                "give ",
                Hint::Argument("ticks"),
                format!(" {}", settings.rows_after(first))
            ])
        })
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Ending {
    OutOfTicks,
    Settled(Settled),
    Extinct(Population),
    /// The formula of `--until` is true.
    Reached,
    Interrupted,
    TooManyAnimals(Error),
    /// A formula gave no number, or the memory ran out. The run is at the tick before, which may not
    /// have had a row.
    Failed(Error),
}

/// Calls `observe` at the present tick and after every step, saying whether that tick gets a row.
/// A step that fails in a way that has no [`Ending`] is an error.
pub(crate) fn drive(
    run: &mut Run,
    plan: &Plan,
    interrupted: &AtomicBool,
    mut observe: impl FnMut(&mut Run, bool) -> Result<()>,
) -> Result<Ending> {
    let (first, last) = (run.tick(), run.tick().saturating_add(plan.ticks));
    let condition = plan.until.as_ref().map(|it| StopCondition::new(it, run.view().settings()));
    let (mut condition, mut over_limit) = (condition.transpose()?, None);
    loop {
        let tick = run.tick();
        let ending = match over_limit.take() {
            Some(error) => Some(Ending::TooManyAnimals(error)),
            None => condition.as_mut().map_or(Ok(None), |it| it.reason_to_stop(run))?,
        };
        let ending = ending
            .or((tick == last).then_some(Ending::OutOfTicks))
            .or(interrupted.load(Ordering::Relaxed).then_some(Ending::Interrupted));
        observe(run, tick == first || ending.is_some() || tick.is_multiple_of(plan.every))?;
        match ending {
            Some(ending) => return Ok(ending),
            None => match run.step() {
                Err(error) if error.cause() == Cause::Limit => over_limit = Some(error),
                Err(error) if matches!(error.cause(), Cause::Formula | Cause::Memory) => {
                    return Ok(Ending::Failed(error));
                }
                stepped => stepped?,
            },
        }
    }
}
