//! Running without a screen until there is a reason to stop.

use std::{
    fmt,
    str::FromStr,
    sync::atomic::{AtomicBool, Ordering},
};

use super::{Run, Settled, Watch};
use crate::{
    error::{Error, Result, clipped},
    model::{Counts, Species},
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Until {
    Settled,
    Extinct,
}

impl fmt::Display for Until {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Settled { "settled" } else { "extinct" })
    }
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

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Ending {
    OutOfTicks,
    Settled(Settled),
    Extinct(Species),
    Interrupted,
    TooManyAgents(Error),
}

/// Calls `observe` at the present tick and after every step, saying whether that tick gets a row.
pub(crate) fn drive(
    run: &mut Run,
    plan: Plan,
    interrupted: &AtomicBool,
    mut observe: impl FnMut(&Run, bool) -> Result<()>,
) -> Result<Ending> {
    let (first, last) = (run.tick(), run.tick().saturating_add(plan.ticks));
    let (mut lookout, mut failure) = (Lookout::default(), None);
    loop {
        let tick = run.tick();
        let ending = match failure.take() {
            Some(error) => Some(Ending::TooManyAgents(error)),
            None => lookout.reason_to_stop(run, plan.until)?,
        };
        let ending = ending
            .or((tick == last).then_some(Ending::OutOfTicks))
            .or(interrupted.load(Ordering::Relaxed).then_some(Ending::Interrupted));
        observe(run, tick == first || ending.is_some() || tick.is_multiple_of(plan.every))?;
        match ending {
            Some(ending) => return Ok(ending),
            None => failure = run.step().err(),
        }
    }
}

#[derive(Default)]
struct Lookout {
    watch: Watch,
    previous: Counts,
}

impl Lookout {
    fn reason_to_stop(&mut self, run: &Run, until: Option<Until>) -> Result<Option<Ending>> {
        Ok(match until {
            None => None,
            Some(Until::Settled) => match self.watch.observe(run) {
                Some(suspicion) => suspicion.confirm()?.map(Ending::Settled),
                None => None,
            },
            Some(Until::Extinct) => {
                let before = std::mem::replace(&mut self.previous, run.counts());
                self.previous.gone_since(before).next().map(Ending::Extinct)
            }
        })
    }
}
