//! Noticing that nothing random is left and the state repeats.
//!
//! A bounded table of hashes finds a likely repeat. Running the history again, and comparing whole
//! states, then confirms it and finds the first tick of the cycle.

use std::{collections::HashMap, ops::ControlFlow};

use super::{Run, history::History};
use crate::{error::Result, model::GroundState, random::mix, sim::Simulation};

/// Past this many hashes, only every second one is kept, then every fourth, and so on.
const MAX_HASHES: usize = 1 << 17;

/// From tick `since`, the state repeats every `period` ticks for ever.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Settled {
    pub since: u64,
    pub period: u64,
    pub is_empty: bool,
}

impl Settled {
    /// `tick` is what to write before the tick's number.
    pub fn describe(self, tick: &str) -> String {
        match self {
            Self { since, period: 1, is_empty: true } => format!("died out at {tick}{since}"),
            Self { since, period: 1, .. } => format!("still since {tick}{since}"),
            Self { since, period, .. } => format!("period {period} since {tick}{since}"),
        }
    }
}

#[derive(Default)]
pub(crate) struct SettlingWatch {
    /// The tick of each hash.
    seen: HashMap<u64, u64>,
    thinnings: u32,
    last_tick: u64,
    /// Known until the next edit or intervention, which starts the watch afresh.
    follows_the_clock: Option<bool>,
}

impl SettlingWatch {
    /// To be called at every tick.
    pub fn observe(&mut self, run: &Run) -> Option<Confirmation> {
        let (state, tick) = (&run.simulation, run.tick());
        if state.calm_since() == tick || self.last_tick + 1 != tick {
            *self = Self::default();
        }
        self.last_tick = tick;
        if state.has_animals() || !run.edits_due().is_empty() || self.follows_the_clock(state) {
            return None;
        }
        let stays_bare = stays_bare(state);
        if state.pending_changes().may_disturb(stays_bare) {
            return None;
        }
        let (period, seen_by) =
            if stays_bare { (1, tick + 1) } else { (self.repeat(state)?, tick) };
        Some(Confirmation::new(run.history.clone(), state.calm_since(), period, seen_by))
    }

    fn follows_the_clock(&mut self, state: &Simulation) -> bool {
        *self.follows_the_clock.get_or_insert_with(|| state.rules().settings.follows_the_clock())
    }

    /// How long ago the same hash was seen.
    fn repeat(&mut self, state: &Simulation) -> Option<u64> {
        let (hash, tick) = (fingerprint(&state.ground().state()), state.tick());
        let period = self.seen.remove(&hash).map(|earlier| tick - earlier);
        if self.seen.len() == MAX_HASHES {
            self.thinnings += 1;
            self.seen.retain(|_, tick| tick.trailing_zeros() >= self.thinnings);
        }
        if tick.trailing_zeros() >= self.thinnings {
            self.seen.insert(hash, tick);
        }
        period
    }
}

/// Known a tick sooner than a repeat could show it.
fn stays_bare(state: &Simulation) -> bool {
    let (all, settings) = (&state.rules().settings, &state.rules().settings.grass);
    !state.ground().has_grass()
        && all.layers.len() + all.globals.len() == 0
        && !all.any_species(|species| species.arrivals.is_possible())
        && !settings.springs_up()
}

fn fingerprint(ground: &GroundState) -> u64 {
    let planes = ground.planes().zip(0u64..).filter(|(plane, _)| !plane.is_empty());
    let words = planes.flat_map(|(plane, number)| plane.words().iter().zip((number << 32) + 1..));
    let numbers = ground.numbers().flatten().map(|number| number.to_bits()).zip(1 << 63..);
    let add = |sum: u64, (word, place): (u64, u64)| sum.wrapping_add(mix(word ^ mix(place)));
    words.map(|(&word, place)| (word, place)).chain(numbers).fold(0, add)
}

/// The check of a likely cycle, which may take as many steps as the run has taken.
pub(crate) struct Confirmation {
    behind: Run,
    /// A period ahead of the other, once that has reached `calm_since`.
    ahead: Option<Simulation>,
    calm_since: u64,
    period: u64,
    seen_by: u64,
}

impl Confirmation {
    fn new(mut history: History, calm_since: u64, period: u64, seen_by: u64) -> Self {
        history.set_memory_cap(0);
        let behind = Run::restored(history, calm_since);
        Self { behind, ahead: None, calm_since, period, seen_by }
    }

    /// Runs a tick or two. It breaks with the answer, which is `None` if there is no such cycle.
    pub fn step(&mut self) -> Result<ControlFlow<Option<Settled>>> {
        if self.behind.tick() < self.calm_since {
            return self.behind.step().map(ControlFlow::Continue);
        }
        let earlier = &self.behind.simulation;
        let ahead = self.ahead.get_or_insert_with(|| Simulation::resume(earlier.snapshot()));
        if ahead.tick() == earlier.tick() + self.period {
            if ahead.tick() > self.seen_by || ahead.calm_since() != self.calm_since {
                return Ok(ControlFlow::Break(None));
            }
            if !earlier.has_animals() && earlier.ground().state() == ahead.ground().state() {
                let ground = earlier.ground();
                let is_empty =
                    !ground.has_grass() && ground.zombie_count() + ground.layers.len() == 0;
                let settled = Settled { since: earlier.tick(), period: self.period, is_empty };
                return Ok(ControlFlow::Break(Some(settled)));
            }
            self.behind.step()?;
        }
        ahead.step().map(ControlFlow::Continue)
    }

    /// Takes every step that is left.
    pub fn finish(mut self) -> Result<Option<Settled>> {
        loop {
            if let ControlFlow::Break(settled) = self.step()? {
                return Ok(settled);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Cell, Scenario, Size};

    fn glider(size: Size) -> Run {
        let cells = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].map(|(x, y)| Cell::new(x, y));
        Run::new(Scenario::new(size).with_grass(cells).unwrap()).unwrap()
    }

    #[test]
    fn a_false_match_is_not_confirmed() {
        let history = glider(Size::default()).history;
        let repeat = Confirmation::new(history, 0, 4, 100);
        assert_eq!(repeat.finish(), Ok(None));
    }

    #[test]
    fn a_period_longer_than_the_table_is_found_exactly() {
        let (mut run, mut watch) = (glider(Size::new(191, 173).unwrap()), SettlingWatch::default());
        let repeat = loop {
            match watch.observe(&run) {
                Some(repeat) => break repeat,
                None => run.step().unwrap(),
            }
            assert!(watch.seen.len() <= MAX_HASHES);
        };
        let expected = Settled { since: 0, period: 4 * 191 * 173, is_empty: false };
        assert!(watch.thinnings > 0);
        assert_eq!(repeat.finish(), Ok(Some(expected)));
    }
}
