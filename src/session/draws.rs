//! Offers of a draw, and the computer's answer.

use std::time::Duration;

use super::{News, Session, Task};
use crate::ruleset::Diagnostic;
use crate::search::chances_now;
use crate::state::{Deed, Event};

const THINKING_TIME: Duration = Duration::from_millis(500);
/// The computer takes a draw at any time if the person's chances are this much better than even.
const CLEAR_LEAD: f32 = 0.15;
/// After this many moves for each player, it takes one unless they are this much worse.
const OPENING_MOVES: usize = 10;
const LEVEL: f32 = 0.03;

impl Session {
    pub(super) fn has_computer(&self) -> bool {
        self.seating.players().iter().any(|player| player.agent.is_some())
    }

    /// In a game with secrets, the computer could not answer without either guessing or giving something away.
    pub(super) fn may_offer_draw(&self) -> bool {
        let can_be_answered = !(self.has_computer() && (self.game().traits().secrets || self.seating.has_guests()));
        self.person_to_move().is_some() && !self.seating.is_solo() && can_be_answered && self.offer.is_none()
    }

    pub(super) fn offer_draw(&mut self) {
        if !self.has_computer() {
            return self.agree_to_draw();
        }
        let (game, view) = (self.game().clone(), self.timeline.live.view(self.turn()));
        match Task::new(move || chances_now(&game, &view, THINKING_TIME)) {
            Ok(task) => self.offer = Some(task),
            Err(error) => self.report(Diagnostic::new(format!("cannot start a thread: {error}"))),
        }
    }

    pub(super) fn has_answer_to_offer(&mut self) -> bool {
        self.offer.as_mut().is_some_and(|task| task.peek().is_some())
    }

    pub(super) fn hear_answer_to_offer(&mut self) {
        let Some(answer) = self.offer.as_mut().and_then(Task::take) else { return };
        self.offer = None;
        let movers = self.game().traits().movers;
        let is_opening = self.timeline.live.events().len() < OPENING_MOVES * movers;
        let least = 1.0 / movers as f32 + if is_opening { CLEAR_LEAD } else { -LEVEL };
        match answer {
            Ok(chances) if chances >= least => self.agree_to_draw(),
            Ok(_) => self.news.push(News::DrawDeclined),
            Err(fault) => self.report(fault),
        }
    }

    pub(super) fn agree_to_draw(&mut self) {
        let Some(seat) = self.turn() else { return };
        self.timeline.review = None;
        self.commit(Event { seat, deed: Deed::Agreement });
        self.changed();
    }
}
