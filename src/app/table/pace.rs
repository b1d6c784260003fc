//! What happens by itself: the computer's moves, the ticks of real time, the clocks and a replay.

use std::time::{Duration, Instant};

use super::Table;
use crate::app::task::Task;
use crate::ruleset::{Diagnostic, Ruleset, Seat};
use crate::search::{Agent, Blueprint, Choice, Stop};
use crate::state::{Chance, Deed, Event, Move};

/// The most of a frame that a real-time game may use.
const SLICE: Duration = Duration::from_millis(14);
/// A longer gap between frames is a machine that slept, and is not charged to a clock.
const LONGEST_FRAME: Duration = Duration::from_secs(2);
const MAX_THREADS: usize = 8;
const HINT_AGENT: &str = "hard:time=600ms";

/// How fast moves play themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pace {
    pub paused: bool,
    pub per_second: u32,
    pub flat_out: bool,
}

impl Pace {
    pub(super) fn new(rules: &Ruleset, paused: bool) -> Self {
        Self { paused, per_second: rules.look.real_time.as_ref().map_or(2, |it| it.speed), flat_out: false }
    }
}

/// A search in progress. Dropping it stops the search.
pub(super) struct Thinking {
    task: Task<(Box<dyn Agent>, Result<Choice, Diagnostic>)>,
    stop: Stop,
}

impl Drop for Thinking {
    fn drop(&mut self) {
        self.stop.raise();
    }
}

impl Table {
    pub fn is_thinking(&self) -> bool {
        self.thinking.is_some() || self.hinting.is_some()
    }

    /// Whether moves follow each other with no person's doing, so that they can be paused and paced.
    pub fn has_pace(&self) -> bool {
        self.game().rules().look.real_time.is_some() || self.people().is_empty() || self.review.is_some()
    }

    /// Whether the game is changing by itself too fast for its moves to be shown one by one.
    pub fn is_running(&self) -> bool {
        let by_itself =
            self.contest.tick().is_some() || self.contest.turn().is_some_and(|seat| self.agent(seat).is_some());
        let is_fast = self.game().rules().look.real_time.is_some()
            || (self.has_pace() && (self.pace.flat_out || self.pace.per_second > 4));
        is_fast && (by_itself || self.review.is_some()) && !self.pace.paused && self.fault.is_none()
    }

    /// Whether [`Table::advance`] has something to do now.
    pub fn is_ready(&mut self) -> bool {
        let is_due = !self.pace.paused && self.review.is_none() && Instant::now() >= self.due;
        let answered = |it: &mut Option<Thinking>| it.as_mut().is_some_and(|it| it.task.peek().is_some());
        self.fault.is_none() && ((is_due && answered(&mut self.thinking)) || answered(&mut self.hinting))
            || self.reloading.as_mut().is_some_and(|it| it.peek().is_some())
    }

    /// A game that has no button to go on with is paused only until a person acts.
    pub(super) fn wake(&mut self) {
        self.pace.paused &= self.has_pace();
    }

    /// Pauses, and lets one move play itself.
    pub fn step(&mut self) {
        (self.pace.paused, self.stepping) = (true, true);
    }

    pub(super) fn interval(&self) -> Duration {
        let unseen = self.displayed().events().last().is_some_and(|&it| self.seen(it).deed == Deed::Hidden);
        if unseen || (self.pace.flat_out && self.has_pace()) {
            return Duration::ZERO;
        }
        Duration::from_secs(1) / if self.has_pace() { self.pace.per_second.max(1) } else { 2 }
    }

    /// Does whatever is due.
    pub fn advance(&mut self, now: Instant) {
        self.finish_reload();
        self.advance_clocks(now);
        if let Some((_, choice)) = self.hinting.as_mut().and_then(|it| it.task.take()) {
            (self.hinting, self.hint) =
                (None, choice.map(|it| it.best).map_err(|fault| self.fault = Some(fault.to_string())).ok());
        }
        let (before, deadline) = (self.contest.events().len(), Instant::now() + SLICE);
        while self.fault.is_none() && self.reloading.is_none() && Instant::now() < deadline {
            let allowed = self.stepping || (!self.pace.paused && now >= self.due);
            if self.review.is_some() {
                if !allowed {
                    break;
                }
                self.review_next();
            } else if let Some((seat, mv)) = self.contest.turn().zip(self.next_move(allowed, deadline)) {
                self.commit(Event { seat, deed: Deed::Move(mv) });
            } else {
                break;
            }
            // Real time catches up on a slow frame, but not on a long wait.
            let behind = if self.is_running() { Duration::from_millis(120) } else { Duration::ZERO };
            self.due = self.due.max(now.checked_sub(behind).unwrap_or(now)) + self.interval();
            self.stepping = false;
        }
        if self.contest.events().len() != before {
            // The next agent may be thinking already.
            let thinking = self.thinking.take();
            self.changed();
            self.thinking = thinking;
        }
    }

    /// Lets time pass without charging it to anyone.
    pub fn hold(&mut self, now: Instant) {
        self.last_tick = now;
    }

    fn advance_clocks(&mut self, now: Instant) {
        let passed = Duration::from_millis(now.saturating_duration_since(self.last_tick).as_millis() as u64);
        self.last_tick += passed;
        // A person's clock runs on while they look back over the game, but not in a replay.
        let is_held =
            if self.review.is_some() { self.opening.replay || self.people().is_empty() } else { self.pace.paused };
        let Some(seat) = self.contest.turn().filter(|_| !is_held && self.awaited().is_none() && self.fault.is_none())
        else {
            return;
        };
        let (clocks, passed) = (&mut self.opening.clocks, passed.min(LONGEST_FRAME).as_millis() as u64);
        (clocks.turn_ms, clocks.total_ms) =
            (clocks.turn_ms.saturating_add(passed), clocks.total_ms.saturating_add(passed));
        let Some(limit) = clocks.limit_seconds.map(|it| 1000 * u64::from(it.max(1))) else { return };
        let used = clocks.turn_ms;
        // The computer is told to move in time, and so never loses by the clock.
        if self.agent(seat).is_some() {
            self.thinking.iter().filter(|_| used >= limit / 5 * 4).for_each(|it| it.stop.raise());
        } else if used >= limit {
            self.look_at(self.contest.events().len());
            self.commit(Event { seat, deed: Deed::Timeout });
            self.changed();
        }
    }

    /// The move that plays itself next, if it is ready and `allowed`. Thinking starts either way.
    fn next_move(&mut self, allowed: bool, deadline: Instant) -> Option<Move> {
        let seat = self.contest.turn()?;
        let Some(blueprint) = self.agent(seat).cloned() else {
            self.stepping &= self.contest.tick().is_some();
            return self.contest.tick().filter(|_| allowed && self.awaited().is_none());
        };
        if self.thinking.is_none() {
            let (kept, seed) =
                (self.agents[seat.index()].take(), Chance::derive(self.opening.seed, seat.number() as u64));
            // One core is left to the window.
            let threads = std::thread::available_parallelism().map_or(1, |it| it.get() - 1).min(MAX_THREADS);
            self.thinking =
                self.think(seat, move || kept.unwrap_or_else(|| blueprint.with_threads(threads).build(seed)));
        }
        let patience =
            if self.is_running() { deadline.saturating_duration_since(Instant::now()) } else { Duration::ZERO };
        let task = &mut self.thinking.as_mut().filter(|_| allowed)?.task;
        task.wait(patience)?;
        let (agent, choice) = task.take()?;
        (self.thinking, self.agents[seat.index()]) = (None, Some(agent));
        if let (Err(fault), true) = (&choice, self.agent(seat).is_some_and(Blueprint::is_outside)) {
            self.news.push(super::News::Printed(fault.message.clone()));
            self.commit(Event { seat, deed: Deed::Resignation });
            return None;
        }
        choice.map(|choice| choice.best).map_err(|fault| self.fault = Some(fault.to_string())).ok()
    }

    fn think(&mut self, seat: Seat, agent: impl FnOnce() -> Box<dyn Agent> + Send + 'static) -> Option<Thinking> {
        let (view, stop) = (self.contest.view(Some(seat)), Stop::default());
        let own_stop = stop.clone();
        let task = Task::new(move || {
            let mut agent = agent();
            let choice = agent.choose(&view, &own_stop);
            (agent, choice)
        });
        task.map(|task| Thinking { task, stop })
            .map_err(|error| self.fault = Some(format!("cannot start a thread: {error}")))
            .ok()
    }

    /// Asks the computer what it would play, knowing only what the person does.
    pub fn ask_for_hint(&mut self) {
        if let (Some(seat), Ok(blueprint), None) =
            (self.person_to_move(), Blueprint::new(self.game(), HINT_AGENT), &self.hinting)
        {
            self.unrate();
            self.pace.paused |= self.has_pace();
            self.hinting = self.think(seat, move || blueprint.build(rand::random()));
        }
    }
}
