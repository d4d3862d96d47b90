//! When ticks are due.

use std::time::Duration;

use crate::model::Speed;

/// Ticks that are later than this are not made up for.
const MAX_LAG: Duration = Duration::from_millis(100);
const RATE_WINDOW: Duration = Duration::from_millis(500);

/// Whether ticks run, how fast, and up to which.
pub struct Pace {
    pub(crate) speed: Speed,
    pub(super) limit: Option<u64>,
    pause: Option<Pause>,
    /// Starts when a tick is first asked for.
    clock: Option<Clock>,
}

#[derive(Clone, Copy, PartialEq)]
enum Pause {
    Asked,
    AtLimit,
    /// The next tick cannot run.
    AtFault,
}

struct Clock {
    next_tick: Duration,
    window_start: Duration,
    ticks_in_window: u32,
    /// Ticks a second in the window before.
    rate: Option<f64>,
}

impl Pace {
    pub(crate) fn new(speed: Speed, limit: Option<u64>, is_paused: bool) -> Self {
        Self { speed, limit, pause: is_paused.then_some(Pause::Asked), clock: None }
    }

    /// Whether the person has paused the run, or it has reached its limit or failed.
    pub fn is_paused(&self) -> bool {
        self.pause.is_some()
    }

    /// Ticks a second, while running flat out.
    pub fn measured_rate(&self) -> Option<f64> {
        self.clock.as_ref()?.rate.filter(|_| self.speed == Speed::Max)
    }

    /// The clock starts afresh, so the change is felt at once.
    pub(super) fn set_speed(&mut self, speed: Speed) {
        (self.speed, self.clock) = (speed, None);
    }

    pub(super) fn nudge(&mut self, faster: bool) {
        self.set_speed(self.speed.nudged(faster));
    }

    pub(super) fn pause(&mut self) {
        self.pause = Some(Pause::Asked);
    }

    pub(super) fn resume(&mut self) {
        (self.pause, self.clock) = (None, None);
    }

    pub(super) fn pause_at_fault(&mut self) {
        self.pause.get_or_insert(Pause::AtFault);
    }

    /// A run that only a fault had paused tries again.
    pub(super) fn retry(&mut self) {
        if self.pause == Some(Pause::AtFault) {
            self.restart();
        }
    }

    pub(super) fn pause_or_resume(&mut self) {
        (self.pause, self.clock) = (self.pause.is_none().then_some(Pause::Asked), None);
    }

    /// A run that starts again goes on by itself, unless the person had paused it.
    pub(super) fn restart(&mut self) {
        (self.pause, self.clock) = (self.pause.filter(|&it| it == Pause::Asked), None);
    }

    /// `None` while no tick will fall due.
    pub(super) fn time_to_tick(&self, now: Duration) -> Option<Duration> {
        let next_tick = self.clock.as_ref().map_or(now, |clock| clock.next_tick);
        (!self.is_paused()).then(|| next_tick.saturating_sub(now))
    }

    /// Whether to run a tick now, which is then counted as run.
    pub(super) fn take_due_tick(&mut self, now: Duration) -> bool {
        if self.is_paused() {
            return false;
        }
        let next_tick = now + self.speed.interval();
        let started = Clock { next_tick, window_start: now, ticks_in_window: 0, rate: None };
        let clock = self.clock.get_or_insert(started);
        let Some(lag) = now.checked_sub(clock.next_tick) else { return false };
        clock.next_tick = if lag > MAX_LAG { next_tick } else { next_tick - lag };
        clock.ticks_in_window += 1;
        let elapsed = now.saturating_sub(clock.window_start);
        if elapsed >= RATE_WINDOW {
            clock.rate = Some(f64::from(clock.ticks_in_window) / elapsed.as_secs_f64());
            (clock.window_start, clock.ticks_in_window) = (now, 0);
        }
        true
    }

    pub(super) fn reached(&mut self, tick: u64) {
        if self.limit == Some(tick) {
            self.pause = Some(Pause::AtLimit);
        }
    }
}
