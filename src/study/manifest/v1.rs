//! Version 1 of a study. No new one is written, and this type never changes.

use serde::{Deserialize, Serialize};

use super::{checked, meaning_of};
use crate::{
    error::Result,
    formats::save::v1::StoredScenario,
    run::Plan,
    study::{Factor, Origin, Protocol},
};

#[derive(Serialize, Deserialize)]
pub(super) struct StoredStudy {
    vary: Vec<(String, Vec<String>)>,
    ticks: u64,
    every: Option<u64>,
    until: Option<String>,
    start: StoredScenario,
}

impl StoredStudy {
    pub fn unpack(self) -> Result<Protocol> {
        let (start, until) = (self.start.unpack()?, self.until.map(|it| it.parse()).transpose()?);
        let until = until.map(|until| meaning_of(until, 1));
        let factor = |(key, values)| checked(Factor { keys: vec![key], values, is_design: false });
        Ok(Protocol {
            name: start.name.clone(),
            seed: start.seed,
            origin: Origin::Fresh([(Vec::new(), start.with_seed(0))].into()),
            factors: self.vary.into_iter().map(factor).collect::<Result<_>>()?,
            plan: Plan { ticks: self.ticks, every: self.every.unwrap_or(1), until },
            keeps_series: self.every.is_some(),
            measure_from: None,
            counts_events: false,
            has_independent_seeds: false,
        })
    }
}
