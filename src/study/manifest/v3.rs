//! Versions 2 and 3 of a study. Its fingerprint is taken of what these types write, so what has been
//! read must be written the same way again, for ever.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{checked, meaning_of};
use crate::{
    error::{Error, Result},
    formats::save::v3::{self, Digits},
    run::{Plan, Run},
    study::{Factor, Origin, Protocol},
};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredStudy {
    name: String,
    seed: Digits,
    ticks: Digits,
    every: Option<Digits>,
    until: Option<String>,
    measure_from: Option<Digits>,
    events: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    independent_seeds: bool,
    vary: Vec<StoredFactor>,
    origin: StoredOrigin,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredFactor {
    keys: Vec<String>,
    design: bool,
    /// Row after row.
    values: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredOrigin {
    /// Each with the varied sizes, edges, worlds and maps that give it.
    Starts(Vec<(Vec<String>, v3::StoredScenario)>),
    SavedRun(Box<StoredSavedRun>),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredSavedRun {
    set: Vec<(String, String)>,
    start: v3::StoredScenario,
    edits: Vec<v3::StoredEdit>,
    present: v3::Present,
}

impl StoredStudy {
    pub fn of(protocol: &Protocol) -> Self {
        let factor = |it: &Factor| StoredFactor {
            keys: it.keys.clone(),
            design: it.is_design,
            values: it.values.clone(),
        };
        let origin = match &protocol.origin {
            Origin::Fresh(starts) => StoredOrigin::Starts(
                starts
                    .iter()
                    .map(|(shape, it)| (shape.clone(), v3::StoredScenario::of(it)))
                    .collect(),
            ),
            Origin::Saved(record, set) => {
                let (start, edits, present) = v3::pack(record);
                StoredOrigin::SavedRun(Box::new(StoredSavedRun {
                    set: set.clone(),
                    start,
                    edits,
                    present,
                }))
            }
        };
        Self {
            name: protocol.name.clone(),
            seed: Digits(protocol.seed),
            ticks: Digits(protocol.plan.ticks),
            every: protocol.keeps_series.then_some(Digits(protocol.plan.every)),
            until: protocol.plan.until.as_ref().map(ToString::to_string),
            measure_from: protocol.measure_from.map(Digits),
            events: protocol.counts_events,
            independent_seeds: protocol.has_independent_seeds,
            vary: protocol.factors.iter().map(factor).collect(),
            origin,
        }
    }

    pub fn unpack(self, version: u64) -> Result<Protocol> {
        let factor = |it: StoredFactor| {
            checked(Factor { keys: it.keys, values: it.values, is_design: it.design })
        };
        let until = self.until.map(|until| until.parse()).transpose()?;
        let until = until.map(|until| meaning_of(until, version));
        Ok(Protocol {
            name: self.name,
            seed: self.seed.0,
            origin: self.origin.unpack(version)?,
            factors: self.vary.into_iter().map(factor).collect::<Result<_>>()?,
            plan: Plan { ticks: self.ticks.0, every: self.every.map_or(1, |it| it.0), until },
            keeps_series: self.every.is_some(),
            measure_from: self.measure_from.map(|tick| tick.0),
            counts_events: self.events,
            has_independent_seeds: self.independent_seeds,
        })
    }
}

impl StoredOrigin {
    fn unpack(self, version: u64) -> Result<Origin> {
        match self {
            Self::Starts(starts) => {
                let starts =
                    starts.into_iter().map(|(shape, start)| Ok((shape, start.unpack(version)?)));
                let starts: Vec<_> = starts.collect::<Result<_>>()?;
                let names = starts.first().map(|first| &first.1.settings.names);
                if names.is_none() || starts.iter().any(|it| Some(&it.1.settings.names) != names) {
                    return Err(Error::new("its starts are not of one ecosystem"));
                }
                Ok(Origin::Fresh(starts.into_iter().collect()))
            }
            Self::SavedRun(run) => {
                let record =
                    Run::reopen(v3::unpack(run.start, run.edits, run.present, version)?)?.record();
                Ok(Origin::Saved(Arc::new(record), run.set))
            }
        }
    }
}
