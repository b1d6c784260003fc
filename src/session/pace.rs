//! How fast moves play themselves.

use std::time::{Duration, Instant};

use crate::ruleset::Ruleset;

/// What a person can set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pace {
    pub paused: bool,
    pub per_second: u32,
    pub flat_out: bool,
}

/// Says when the next move that plays itself is due.
pub(super) struct Metronome {
    pub pace: Pace,
    due: Instant,
    /// One step has been asked for while paused.
    pub stepping: bool,
}

impl Metronome {
    pub fn new(rules: &Ruleset, paused: bool) -> Self {
        let per_second = rules.look.real_time.as_ref().map_or(2, |real_time| real_time.speed);
        Self { pace: Pace { paused, per_second, flat_out: false }, due: Instant::now(), stepping: false }
    }

    pub fn is_due(&self, now: Instant) -> bool {
        !self.pace.paused && now >= self.due
    }

    /// Waits from now.
    pub fn rest(&mut self, interval: Duration) {
        self.due = Instant::now() + interval;
    }

    /// Waits from when the last move was due, if that is no more than `slack` ago.
    pub fn beat(&mut self, now: Instant, interval: Duration, slack: Duration) {
        self.due = self.due.max(now.checked_sub(slack).unwrap_or(now)) + interval;
        self.stepping = false;
    }
}
