//! The search for objects: what is left when small random starts settle in open space.

mod object;
mod separate;
mod soup;
mod space;

use std::collections::HashMap;

use object::Object;

use crate::{
    error::{Error, Result},
    grid::LifeRule,
    sim::derived_seed,
};

pub(crate) struct Finding {
    pub object: Object,
    pub name: Option<&'static str>,
    pub count: u64,
}

/// Its starts may be run in any order and on any threads.
pub(crate) struct Search {
    rule: LifeRule,
    seed: u64,
}

/// What some starts have left.
#[derive(Default)]
pub(crate) struct Findings {
    counts: HashMap<Object, u64>,
    pub unsettled: u64,
}

impl Search {
    pub fn new(rule: LifeRule, seed: u64) -> Result<Self> {
        if rule.fills_empty_space() {
            let message =
                format!("under {rule} empty space fills at once, so no object stands alone");
            return Err(Error::new(message).help("search under a rule without B0"));
        }
        Ok(Self { rule, seed })
    }

    /// Runs the start of this number, and counts what it leaves.
    pub fn add_start(&self, mut findings: Findings, number: u64) -> Findings {
        let left = soup::remains(self.rule, derived_seed(self.seed, number));
        findings.unsettled += u64::from(left.is_none());
        for object in left.into_iter().flatten() {
            *findings.counts.entry(object).or_default() += 1;
        }
        findings
    }

    /// Commonest first.
    pub fn findings(&self, findings: Findings) -> Vec<Finding> {
        let names = object::names_under(self.rule);
        let finding =
            |(object, count)| Finding { name: names.get(&object).copied(), object, count };
        let mut findings: Vec<Finding> = findings.counts.into_iter().map(finding).collect();
        crate::sort::by_key(&mut findings, |it| (std::cmp::Reverse(it.count), it.object.clone()));
        findings
    }
}

impl Findings {
    pub fn merged(mut self, other: Self) -> Self {
        for (object, count) in other.counts {
            *self.counts.entry(object).or_default() += count;
        }
        Self { unsettled: self.unsettled + other.unsettled, ..self }
    }
}
