//! The counts of recent ticks, for the chart.

use std::collections::VecDeque;

use crate::model::Census;

const MAX_TICKS: usize = 1 << 16;

/// An unbroken stretch of ticks. After a rewind it may reach past the present.
#[derive(Default)]
pub(super) struct Trail {
    first_tick: u64,
    counts: VecDeque<Census>,
}

impl Trail {
    pub fn record(&mut self, tick: u64, counts: Census) {
        match tick.checked_sub(self.first_tick).map(|place| place as usize) {
            Some(place) if place < self.counts.len() => self.counts[place] = counts,
            Some(place) if place == self.counts.len() => {
                if place == MAX_TICKS {
                    self.counts.pop_front();
                    self.first_tick += 1;
                }
                self.counts.push_back(counts);
            }
            _ => *self = Self { first_tick: tick, counts: [counts].into() },
        }
    }

    pub fn forget_after(&mut self, tick: u64) {
        self.counts.truncate((tick + 1).saturating_sub(self.first_tick) as usize);
    }

    pub fn at(&self, tick: u64) -> Option<&Census> {
        self.counts.get(tick.checked_sub(self.first_tick)? as usize)
    }
}
