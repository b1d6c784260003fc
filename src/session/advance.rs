//! What happens by itself: the computer's moves, the ticks of real time, the clocks and a replay.

use std::time::{Duration, Instant};

use super::thinker::Chosen;
use super::{News, Session};
use crate::ruleset::Seat;
use crate::search::Blueprint;
use crate::state::{Deed, Event, Move};

/// The most of a frame that a real-time game may use.
const SLICE: Duration = Duration::from_millis(14);
/// Real time catches up on a slow frame, but not on a longer wait.
const CATCH_UP: Duration = Duration::from_millis(120);
/// The computer is told to move when it has used this many percent of a turn's limit, and so never loses by the clock.
const HURRY_AT: u64 = 80;
const HINT_PATIENCE: Duration = Duration::from_secs(60);

impl Session {
    /// Whether [`Session::advance`] has something to do now.
    pub fn is_ready(&mut self) -> bool {
        let is_due = self.timeline.review.is_none() && self.metronome.is_due(Instant::now());
        let has_answer = (is_due && self.thinker.has_move()) || self.thinker.has_hint() || self.has_answer_to_offer();
        (has_answer && self.fault.is_none()) || self.reloading.as_mut().is_some_and(|task| task.peek().is_some())
    }

    /// Lets time pass without charging it to anyone.
    pub fn hold(&mut self, now: Instant) {
        self.clock.hold(now);
    }

    /// Does whatever is due, for a front that has frames.
    pub fn advance(&mut self, now: Instant) {
        self.finish_reload();
        self.run_clock(now);
        self.collect_hint(Duration::ZERO);
        self.hear_answer_to_offer();
        let (before, deadline) = (self.timeline.live.events().len(), Instant::now() + SLICE);
        while self.fault.is_none() && self.reloading.is_none() && Instant::now() < deadline {
            let is_allowed = self.metronome.stepping || self.metronome.is_due(now);
            if !self.play_one(is_allowed, deadline) {
                break;
            }
            let slack = if self.is_running() { CATCH_UP } else { Duration::ZERO };
            self.metronome.beat(now, self.interval(), slack);
        }
        if self.timeline.live.events().len() != before {
            self.moved_on();
        }
    }

    /// Has the agent whose turn it is move, for a front that has no frames. It blocks. The snapshot is brought up to
    /// date only when no agent is to move, so that a game between quick agents is not held up by it.
    pub fn await_agent(&mut self) {
        let Some((seat, blueprint)) = self.turn().and_then(|seat| Some((seat, self.seating.agent(seat)?))) else {
            return;
        };
        let chosen = self.thinker.choose_now(seat, blueprint, &self.timeline.live.view(Some(seat)));
        if let Some(mv) = self.accept(seat, chosen) {
            self.commit(Event { seat, deed: Deed::Move(mv) });
        }
        if self.turn().is_none_or(|next| self.seating.agent(next).is_none()) {
            self.changed();
        }
    }

    /// The hint that was asked for. It blocks.
    pub fn await_hint(&mut self) -> Option<Move> {
        self.collect_hint(HINT_PATIENCE);
        self.hint
    }

    fn collect_hint(&mut self, patience: Duration) {
        match self.thinker.take_hint(patience) {
            Some(Ok(mv)) => self.hint = Some(mv),
            Some(Err(fault)) => self.fault = Some(fault.into()),
            None => return,
        }
        self.snapshot.hint = self.hint;
        self.snapshot.hint_label = self.hint.and_then(|mv| self.label_at(self.timeline.live.events().len(), mv));
    }

    /// How long the last move stays on display before the next plays itself.
    pub(super) fn interval(&self) -> Duration {
        let as_seen = |event: Event| self.game().model().witness(event, self.seating.viewer());
        let last = self.timeline.last_displayed().filter(|_| self.turn().is_some());
        let was_unseen = last.is_some_and(|event| as_seen(event).deed == Deed::Hidden);
        if was_unseen || (self.pace().flat_out && self.has_pace()) {
            return Duration::ZERO;
        }
        Duration::from_secs(1) / if self.has_pace() { self.pace().per_second.max(1) } else { 2 }
    }

    fn run_clock(&mut self, now: Instant) {
        // A person's clock runs on while they look back over the game, but not in a replay.
        let is_paused = match self.timeline.review {
            Some(_) => self.is_replay || self.seating.humans().is_empty(),
            None => self.pace().paused,
        };
        let is_held = is_paused || self.awaited().is_some() || self.fault.is_some() || self.lacks_a_guest;
        let Some(seat) = self.turn().filter(|_| !is_held) else { return self.clock.hold(now) };
        // The computer does not pay for the pause in which the last move is shown.
        let payer = Some(seat).filter(|_| !self.thinker.has_move());
        self.clock.run(now, payer);
        self.snapshot.clocks = self.clock.times;
        if self.seating.agent(seat).is_some() {
            if self.clock.has_used(HURRY_AT) || self.clock.has_used_share(seat) {
                self.thinker.hurry();
            }
        } else if self.clock.has_used(100) || self.clock.has_flag_fallen(seat) {
            let deed = if self.clock.has_flag_fallen(seat) { Deed::FlagFall } else { Deed::Timeout };
            self.look_at(usize::MAX);
            self.commit(Event { seat, deed });
            self.changed();
        }
    }

    /// Returns whether a move has played itself, in the game or in a review.
    fn play_one(&mut self, is_allowed: bool, deadline: Instant) -> bool {
        if self.timeline.review.is_some() {
            if is_allowed && self.timeline.review_next() {
                self.refresh();
            } else if is_allowed {
                self.look_at(usize::MAX);
            }
            return is_allowed;
        }
        let Some(seat) = self.turn() else { return false };
        let Some(mv) = self.next_move(seat, is_allowed, deadline) else { return false };
        self.commit(Event { seat, deed: Deed::Move(mv) });
        true
    }

    /// The move that plays itself next, if it is ready and allowed. Thinking starts either way.
    fn next_move(&mut self, seat: Seat, is_allowed: bool, deadline: Instant) -> Option<Move> {
        let live = &self.timeline.live;
        let Some(blueprint) = self.seating.agent(seat) else {
            self.metronome.stepping &= live.tick().is_some();
            return live.tick().filter(|_| is_allowed && self.awaited().is_none() && !self.lacks_a_guest);
        };
        if let Err(fault) = self.thinker.begin(seat, blueprint, || live.view(Some(seat))) {
            self.fault = Some(fault.into());
        }
        if !is_allowed {
            return None;
        }
        let patience =
            if self.is_running() { deadline.saturating_duration_since(Instant::now()) } else { Duration::ZERO };
        let chosen = self.thinker.take_move(seat, patience)?;
        self.accept(seat, chosen)
    }

    /// Another program that fails loses the game. A fault of any other agent's is the rules'.
    fn accept(&mut self, seat: Seat, chosen: Chosen) -> Option<Move> {
        match chosen {
            Ok(mv) => return Some(mv),
            Err(fault) if self.seating.agent(seat).is_some_and(Blueprint::is_outside) => {
                self.news.push(News::Forfeited(fault.message.clone()));
                self.commit(Event { seat, deed: Deed::Resignation });
            }
            Err(fault) => self.fault = Some(fault.into()),
        }
        None
    }
}
