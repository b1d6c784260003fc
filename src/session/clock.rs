//! The time that a turn and the game have taken.

use std::time::{Duration, Instant};

use crate::ruleset::Seat;
use crate::store::Clocks;

/// A longer gap between frames is a machine that slept, and is not charged to a clock.
const LONGEST_FRAME: Duration = Duration::from_secs(2);

/// The computer spreads its time over so many more turns.
const TURNS_AHEAD: u64 = 25;
/// What a player gets back when the loss of a game on time is undone.
const REPRIEVE_MS: u64 = 30_000;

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

    /// Charges the whole milliseconds that have passed, to the turn and to the `payer`'s time for the game.
    pub fn run(&mut self, now: Instant, payer: Option<Seat>) {
        let passed = Duration::from_millis(now.saturating_duration_since(self.last_tick).as_millis() as u64);
        self.last_tick += passed;
        let charged = passed.min(LONGEST_FRAME).as_millis() as u64;
        self.times.turn_ms = self.times.turn_ms.saturating_add(charged);
        self.times.total_ms = self.times.total_ms.saturating_add(charged);
        if let Some((clock, seat)) = self.times.game.as_mut().zip(payer) {
            clock.left_ms[seat.index()] = clock.left_ms[seat.index()].saturating_sub(charged);
        }
    }

    pub fn add_increment(&mut self, seat: Seat) {
        if let Some(clock) = &mut self.times.game {
            let increment = 1000 * u64::from(clock.increment_seconds);
            clock.left_ms[seat.index()] = clock.left_ms[seat.index()].saturating_add(increment).min(i64::MAX as u64);
        }
    }

    pub fn has_flag_fallen(&self, seat: Seat) -> bool {
        self.times.game.is_some_and(|clock| clock.left_ms[seat.index()] == 0)
    }

    pub fn raise_flags(&mut self) {
        if let Some(clock) = &mut self.times.game {
            let reprieve = REPRIEVE_MS.min(1000 * u64::from(clock.seconds));
            clock.left_ms.iter_mut().filter(|left| **left == 0).for_each(|left| *left = reprieve);
        }
    }

    /// Whether this turn has taken its share of a seat's time for the game.
    pub fn has_used_share(&self, seat: Seat) -> bool {
        self.times.game.is_some_and(|clock| {
            let left = clock.left_ms[seat.index()];
            self.times.turn_ms >= (left / TURNS_AHEAD + 500 * u64::from(clock.increment_seconds)).min(left / 2)
        })
    }

    pub fn begin_turn(&mut self) {
        self.times.turn_ms = 0;
    }

    /// Whether the turn has a limit, and has used so many percent of it.
    pub fn has_used(&self, percent: u64) -> bool {
        self.times.limit_seconds.is_some_and(|limit| self.times.turn_ms >= 10 * percent * u64::from(limit.max(1)))
    }
}
