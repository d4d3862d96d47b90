//! When ticks are due.

use std::time::{Duration, Instant};

use crate::model::Speed;

/// Ticks that are later than this are not made up for.
const MAX_LAG: Duration = Duration::from_millis(100);
const RATE_WINDOW: Duration = Duration::from_millis(500);

pub(crate) struct Pace {
    speed: Speed,
    limit: Option<u64>,
    pause: Option<Pause>,
    next_tick: Instant,
    /// Ticks since a moment, and the rate that the window before gave.
    window: (u32, Instant),
    rate: Option<f64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Pause {
    Asked,
    AtLimit,
}

impl Pace {
    pub fn new(speed: Speed, limit: Option<u64>, is_paused: bool) -> Self {
        let now = Instant::now();
        let pause = is_paused.then_some(Pause::Asked);
        Self {
            speed,
            limit,
            pause,
            next_tick: now + speed.interval(),
            window: (0, now),
            rate: None,
        }
    }

    pub fn speed(&self) -> Speed {
        self.speed
    }

    /// The clock starts afresh, so the change is felt at once.
    pub fn set_speed(&mut self, speed: Speed) {
        *self = Self { pause: self.pause, ..Self::new(speed, self.limit, false) };
    }

    pub fn limit(&self) -> Option<u64> {
        self.limit
    }

    pub fn set_limit(&mut self, limit: Option<u64>) {
        self.limit = limit;
    }

    pub fn is_paused(&self) -> bool {
        self.pause.is_some()
    }

    pub fn pause(&mut self) {
        self.pause = Some(Pause::Asked);
    }

    pub fn pause_or_resume(&mut self) {
        *self = Self::new(self.speed, self.limit, !self.is_paused());
    }

    /// A run that starts again goes on by itself, unless the user had paused it.
    pub fn restart(&mut self) {
        *self = Self::new(self.speed, self.limit, self.pause == Some(Pause::Asked));
    }

    pub fn next_tick(&self) -> Instant {
        self.next_tick
    }

    /// Whether to run a tick now, which is then counted as run.
    pub fn take_due_tick(&mut self, deadline: Instant) -> bool {
        let now = Instant::now();
        if now < self.next_tick || now >= deadline {
            return false;
        }
        let due = if now - self.next_tick > MAX_LAG { now } else { self.next_tick };
        self.next_tick = due + self.speed.interval();
        let (ticks, elapsed) = (self.window.0 + 1, now - self.window.1);
        self.window.0 = ticks;
        if elapsed >= RATE_WINDOW {
            (self.rate, self.window) = (Some(f64::from(ticks) / elapsed.as_secs_f64()), (0, now));
        }
        true
    }

    pub fn reached(&mut self, tick: u64) {
        if self.limit == Some(tick) {
            self.pause = Some(Pause::AtLimit);
        }
    }

    /// Ticks a second, while running flat out.
    pub fn measured_rate(&self) -> Option<f64> {
        self.rate.filter(|_| self.speed == Speed::Max)
    }
}
