//! Asking the other people at the table, and doing what they all agree to.

use super::{News, Poll, Proposal, Session};
use crate::ruleset::Seat;

impl Session {
    pub fn poll(&self) -> Option<&Poll> {
        self.poll.as_ref()
    }

    /// The people at the screen speak with one voice.
    fn party_of(&self, seat: Seat) -> Vec<Seat> {
        if self.seating.is_guest(seat) { vec![seat] } else { self.seating.people() }
    }

    fn undo_point_of(&self, seat: Seat) -> Option<usize> {
        let party = self.party_of(seat);
        self.timeline.undo_point(&self.seating, |mover| party.contains(&mover))
    }

    /// Nobody can ask again for what has just been declined.
    pub fn may_propose(&self, seat: Seat, proposal: Proposal) -> bool {
        let is_in_the_way = |poll: &Poll| !poll.is_declined || (poll.by, poll.proposal) == (seat, proposal);
        let is_possible = match proposal {
            Proposal::Undo => self.undo_point_of(seat).is_some(),
            Proposal::Draw => self.turn().is_some() && !self.seating.is_solo() && !self.has_computer(),
            Proposal::Rematch => self.turn().is_none(),
        };
        is_possible && !self.poll.as_ref().is_some_and(is_in_the_way)
    }

    pub(super) fn propose(&mut self, by: Seat, proposal: Proposal) {
        self.poll = Some(Poll { proposal, by, waiting: self.seating.humans(), is_declined: false });
        self.answer(by, true);
    }

    pub(super) fn answer(&mut self, seat: Seat, agrees: bool) {
        let party = self.party_of(seat);
        let Some(poll) = &mut self.poll else { return };
        poll.waiting.retain(|other| !party.contains(other));
        poll.is_declined = !agrees;
        let Some(Poll { proposal, by, .. }) = self.poll.take_if(|poll| agrees && poll.waiting.is_empty()) else {
            return;
        };
        match proposal {
            Proposal::Undo => self.undo_point_of(by).into_iter().for_each(|kept| self.undo_to(kept)),
            Proposal::Draw => self.agree_to_draw(),
            Proposal::Rematch => self.news.push(News::RematchAgreed),
        }
    }
}
