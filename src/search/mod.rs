//! The search for objects: what is left when small random starts settle in open space.

mod names;
mod object;
mod separate;
mod soup;
mod space;

use std::collections::HashMap;

use rayon::prelude::*;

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

pub(crate) struct Census {
    /// Commonest first.
    pub findings: Vec<Finding>,
    pub unsettled: u64,
}

/// Runs `starts` starts on all threads, and calls `on_done` after each.
pub(crate) fn search(
    rule: LifeRule,
    seed: u64,
    starts: u64,
    on_done: impl Fn() + Sync,
) -> Result<Census> {
    if rule.fills_empty_space() {
        return Err(Error::new(format!(
            "under {rule} empty space fills at once, so no object stands alone"
        ))
        .help("search under a rule without B0"));
    }
    // `None` stands for a start that never settled.
    let mut counts = (0..starts)
        .into_par_iter()
        .fold(HashMap::new, |mut counts, number| {
            match soup::remains(rule, derived_seed(seed, number)) {
                Some(objects) => {
                    add(&mut counts, objects.into_iter().map(|object| (Some(object), 1)))
                }
                None => add(&mut counts, [(None, 1)]),
            }
            on_done();
            counts
        })
        .reduce(HashMap::new, |mut counts, more| {
            add(&mut counts, more);
            counts
        });

    let (unsettled, names) = (counts.remove(&None).unwrap_or(0), names::under(rule));
    let finding = |(object, count): (Option<Object>, u64)| {
        object.map(|object| Finding { name: names.get(&object).copied(), object, count })
    };
    let mut findings: Vec<Finding> = counts.into_iter().filter_map(finding).collect();
    findings.sort_by(|a, b| b.count.cmp(&a.count).then_with(|| a.object.cmp(&b.object)));
    Ok(Census { findings, unsettled })
}

fn add(
    counts: &mut HashMap<Option<Object>, u64>,
    more: impl IntoIterator<Item = (Option<Object>, u64)>,
) {
    for (object, count) in more {
        *counts.entry(object).or_default() += count;
    }
}
