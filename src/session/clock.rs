//! The time that a turn and the game have taken.

use std::time::{Duration, Instant};

use crate::store::Clocks;

/// A longer gap between frames is a machine that slept, and is not charged to a clock.
const LONGEST_FRAME: Duration = Duration::from_secs(2);

pub(super) struct Clock {
    pub times: Clocks,
    last_tick: Instant,
}

impl Clock {
    pub fn new(times: Clocks) -> Self {
        Self { times, last_tick: Instant::now() }
    }

    /// Lets time pass without charging it to anyone.
    pub fn hold(&mut self, now: Instant) {
        self.last_tick = now;
    }

    /// Charges the whole milliseconds that have passed.
    pub fn run(&mut self, now: Instant) {
        let passed = Duration::from_millis(now.saturating_duration_since(self.last_tick).as_millis() as u64);
        self.last_tick += passed;
        let charged = passed.min(LONGEST_FRAME).as_millis() as u64;
        self.times.turn_ms = self.times.turn_ms.saturating_add(charged);
        self.times.total_ms = self.times.total_ms.saturating_add(charged);
    }

    pub fn begin_turn(&mut self) {
        self.times.turn_ms = 0;
    }

    /// Whether the turn has a limit, and has used so many percent of it.
    pub fn has_used(&self, percent: u64) -> bool {
        self.times.limit_seconds.is_some_and(|limit| self.times.turn_ms >= 10 * percent * u64::from(limit.max(1)))
    }
}
