//! The measures over time, across the runs of one combination.

use std::collections::BTreeMap;

use super::{Outcome, Statistics, Study};

/// A picture has no room for more ticks.
const MOST_TICKS: usize = 600;

/// The lists have an item for each measure.
pub(crate) struct TimeCourse {
    pub points: BTreeMap<u64, Vec<Statistics>>,
    /// The ticks from one point to the next. It doubles whenever there are too many.
    pub step: u64,
    /// What the runs so far say of any tick after they all have ended.
    beyond: Vec<Statistics>,
}

impl TimeCourse {
    pub(super) fn new(study: &Study) -> Self {
        let beyond = vec![Statistics::default(); study.measures.len()];
        Self { points: BTreeMap::new(), step: study.protocol.plan.every, beyond }
    }

    pub(super) fn add(&mut self, study: &Study, outcome: &Outcome) {
        let ends = [study.protocol.origin.tick(), study.protocol.last_tick()];
        let is_kept = |tick: u64, step| tick.is_multiple_of(step) || ends.contains(&tick);
        for (tick, numbers) in &outcome.series {
            if is_kept(*tick, self.step) {
                let point = self.points.entry(*tick).or_insert_with(|| self.beyond.clone());
                point.iter_mut().zip(numbers).for_each(|(all, one)| all.add(one.0));
            }
            if self.points.len() > MOST_TICKS {
                self.step = self.step.saturating_mul(2);
                self.points.retain(|&tick, _| is_kept(tick, self.step));
            }
        }
        let unseen = outcome.series.last().map_or(0, |row| row.0.saturating_add(1));
        for point in self.points.range_mut(unseen..).map(|it| it.1).chain([&mut self.beyond]) {
            for (place, all) in point.iter_mut().enumerate() {
                all.add_known(outcome.is_lasting(place).then_some(outcome.last[place].0));
            }
        }
    }
}
