//! When each id was given out.

use super::components::Id;

/// Ids rise with time, so an id tells an age. Anyone may ask for that, and a rule about age may be
/// turned on at any tick, but until then no animal has to carry it.
pub(super) struct BirthTicks {
    now: u64,
    /// The first id of a tick, with that tick. It holds for all ids up to the next entry.
    cohorts: Vec<(u64, u64)>,
}

impl BirthTicks {
    /// Every animal so far is taken to have appeared at `tick`.
    pub fn new(tick: u64) -> Self {
        Self { now: tick, cohorts: vec![(0, tick)] }
    }

    pub fn begin_tick(&mut self, tick: u64, next_id: u64) {
        self.cohorts.pop_if(|cohort| cohort.0 == next_id);
        self.cohorts.push((next_id, tick));
        self.now = tick;
    }

    pub fn age_of(&self, id: Id) -> u32 {
        (self.now - self.cohorts[self.cohort_of(id)].1) as u32
    }

    fn cohort_of(&self, id: Id) -> usize {
        self.cohorts.partition_point(|cohort| cohort.0 <= id.0).saturating_sub(1)
    }

    /// Whether it has grown much longer than so many animals need.
    pub fn is_overgrown(&self, animals: usize) -> bool {
        self.cohorts.len() > 2 * animals + 1024
    }

    /// Forgets the past ticks of which no animal is left.
    pub fn prune(&mut self, living: impl Iterator<Item = Id>) {
        let mut is_needed = vec![false; self.cohorts.len()];
        living.chain([Id(u64::MAX)]).for_each(|id| is_needed[self.cohort_of(id)] = true);
        let mut is_needed = is_needed.into_iter();
        self.cohorts.retain(|_| is_needed.next() == Some(true));
    }
}
