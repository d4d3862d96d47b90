//! The search for objects: what is left when small random starts settle in open space.

mod object;
mod separate;
mod soup;
mod space;

use std::{collections::HashMap, sync::Mutex};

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
    /// What the starts have left so far.
    counts: Mutex<HashMap<Object, u64>>,
}

impl Search {
    pub fn new(rule: LifeRule, seed: u64) -> Result<Self> {
        if rule.fills_empty_space() {
            let message =
                format!("under {rule} empty space fills at once, so no object stands alone");
            return Err(Error::new(message).help("search under a rule without B0"));
        }
        Ok(Self { rule, seed, counts: Mutex::default() })
    }

    /// Runs the start of this number, and counts what it leaves. False if it never settles.
    pub fn add_start(&self, number: u64) -> bool {
        let Some(left) = soup::remains(self.rule, derived_seed(self.seed, number)) else {
            return false;
        };
        let mut counts = self.counts.lock().expect("counting does not panic");
        left.into_iter().for_each(|object| *counts.entry(object).or_default() += 1);
        true
    }

    /// Commonest first.
    pub fn findings(self) -> Vec<Finding> {
        let counts = self.counts.into_inner().expect("counting does not panic");
        let names = object::names_under(self.rule);
        let finding =
            |(object, count)| Finding { name: names.get(&object).copied(), object, count };
        let mut findings: Vec<Finding> = counts.into_iter().map(finding).collect();
        crate::sort::by_key(&mut findings, |it| (std::cmp::Reverse(it.count), it.object.clone()));
        findings
    }
}
