//! Numbering the positions of a hosted game, so that a move which answers an old one can be refused.
//!
//! A number follows from the events alone, which everyone can count, and so tells nothing of a secret.

use crate::session::Session;

#[derive(Default)]
pub struct Numbering {
    match_id: String,
    jumps: u64,
    /// The number of the first position since the game last went back or began again, and how many events that had.
    first: u64,
    events_at_first: usize,
    pub current: u64,
}

impl Numbering {
    pub fn follow(&mut self, session: &Session) {
        let (jumps, events) = session.milestone();
        if self.match_id != session.match_id() || self.jumps != jumps {
            let first = self.current.max(events as u64) + 1;
            *self =
                Self { match_id: session.match_id().to_owned(), jumps, first, events_at_first: events, current: first };
        }
        self.current = self.first + events.saturating_sub(self.events_at_first) as u64;
    }

    /// Real time does not wait for an answer, so there an earlier position of the same game will do.
    pub fn accepts(&self, number: u64, session: &Session) -> bool {
        let is_real_time = session.game().rules().look.real_time.is_some();
        number == self.current || (is_real_time && (self.first..self.current).contains(&number))
    }
}
