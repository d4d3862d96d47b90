//! Statistics over the runs of one combination.

use super::{Outcome, Statistics, Study, finding::Finding};
use crate::model::{Population, columns::Measure};

/// The lists have an item for each of the study's measures. What is not known of one run is not said
/// of the others, since a run stops early for a reason, and they would be no fair sample.
#[derive(Debug, Clone)]
pub(crate) struct Summary {
    pub runs: u64,
    pub failed_runs: u64,
    pub last: Vec<Statistics>,
    /// Of each run's mean over time.
    pub means: Vec<Statistics>,
    /// Of each run's deviations, then least values, then greatest values, and then its events.
    pub(super) extras: Vec<Statistics>,
    /// Of 1 for each run that has any at the last tick, and 0 for each that has none.
    pub survived: Vec<Statistics>,
    /// The same, for having grass and every species.
    pub all_survived: Statistics,
}

impl Summary {
    pub(super) fn new(study: &Study) -> Self {
        let each = vec![Statistics::default(); study.measures.len()];
        Self {
            runs: 0,
            failed_runs: 0,
            extras: vec![Statistics::default(); study.spreads() * each.len() + study.events.len()],
            last: each.clone(),
            means: each.clone(),
            survived: each,
            all_survived: Statistics::default(),
        }
    }

    pub(super) fn add(&mut self, study: &Study, outcome: &Outcome, findings: &[Finding]) {
        let has_failed = outcome.error.is_some();
        (self.runs, self.failed_runs) = (self.runs + 1, self.failed_runs + u64::from(has_failed));
        let add = |all: &mut Statistics, known: Option<Option<f64>>| match known {
            Some(value) if !has_failed => all.add(value),
            _ => all.is_incomplete = true,
        };
        let as_share = |answer: Option<bool>| answer.map(|it| Some(f64::from(it)));
        for (place, found) in findings.iter().enumerate() {
            add(&mut self.last[place], Some(found.last));
            add(&mut self.means[place], found.over_time.map(|it| it[0]));
            add(&mut self.survived[place], as_share(found.has_survived));
            for part in 0..study.spreads() {
                let known = found.over_time.map(|it| it[1 + part]);
                add(&mut self.extras[part * findings.len() + place], known);
            }
        }
        for (place, all) in self.extras[study.spreads() * findings.len()..].iter_mut().enumerate() {
            add(all, outcome.events.get(place).map(|&count| Some(count as f64)));
        }
        add(&mut self.all_survived, as_share(have_all_survived(study, outcome, findings)));
    }
}

/// One that is known to be lost settles it.
fn have_all_survived(study: &Study, outcome: &Outcome, findings: &[Finding]) -> Option<bool> {
    let matters = |place: &usize| {
        matches!(study.measures[*place], Measure::Count(it) if it != Population::Zombies)
            && !outcome.absent.contains(place)
    };
    let mut fates = (0..findings.len()).filter(matters).map(|place| findings[place].has_survived);
    match fates.clone().any(|fate| fate == Some(false)) {
        true => Some(false),
        false => fates.all(|fate| fate.is_some()).then_some(true),
    }
}
