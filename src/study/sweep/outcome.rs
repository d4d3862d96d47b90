//! What one run of a sweep comes to.

use std::sync::atomic::AtomicBool;

use serde::{Deserialize, Serialize};

use super::Study;
use crate::{
    error::Result,
    model::Counts,
    study::{Ending, Run, drive},
};

/// The species that can die out are the first three.
pub(super) const MORTAL: usize = 3;
pub(super) const AGENT_LIMIT: &str = "agent_limit";

/// A line of the journal, and so part of the stored format. Arrays hold grass, sheep, wolves and
/// zombies.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Outcome {
    pub ticks: u64,
    pub ending: String,
    pub last: [u64; 4],
    /// Over every tick from 0.
    pub sums: [u64; 4],
    /// The first tick at which a species that was there is gone.
    pub extinct: [Option<u64>; 4],
    pub series: Vec<(u64, [u64; 4])>,
}

impl Outcome {
    pub fn of(study: &Study, run: usize) -> Result<Self> {
        let (mut outcome, mut previous) = (Self::default(), Counts::default());
        let mut run = Run::new(study.scenario(run)?)?;
        let ending = drive(&mut run, study.plan, &AtomicBool::new(false), |run, is_row| {
            let counts = run.counts();
            for species in counts.gone_since(std::mem::replace(&mut previous, counts)) {
                outcome.extinct[species as usize].get_or_insert(run.tick());
            }
            outcome.sums.iter_mut().zip(counts.values()).for_each(|(sum, count)| *sum += count);
            if is_row && study.keeps_series {
                outcome.series.push((run.tick(), counts.values()));
            }
            Ok(())
        })?;
        let ending = match ending {
            Ending::OutOfTicks | Ending::Interrupted => "ticks",
            Ending::Settled(_) => "settled",
            Ending::Extinct(_) => "extinct",
            Ending::TooManyAgents(_) => AGENT_LIMIT,
        };
        Ok(Self {
            ticks: run.tick(),
            ending: ending.to_owned(),
            last: previous.values(),
            ..outcome
        })
    }

    pub fn means(&self) -> [f64; 4] {
        self.sums.map(|sum| sum as f64 / (self.ticks + 1) as f64)
    }
}
