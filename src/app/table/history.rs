//! Going back: looking at earlier positions move by move, and undo and redo turn by turn.

use super::{News, Table};
use crate::state::{Deed, Event};

impl Table {
    pub fn is_reviewing(&self) -> bool {
        self.review.is_some()
    }

    /// Shows the position after this many events. All of them is the game as it stands.
    pub fn look_at(&mut self, events: usize) {
        let was_reviewing = self.review.is_some();
        match (events < self.contest.events().len()).then(|| self.contest.as_of(events)).transpose() {
            Ok(review) => self.review = review,
            Err(error) => self.fault = Some(error.to_string()),
        }
        if was_reviewing || self.review.is_some() {
            self.pace.paused = self.has_pace();
            self.opening.replay &= self.review.is_some();
            self.refresh();
        }
    }

    /// One step of a review that plays itself.
    pub(super) fn review_next(&mut self) {
        let (next, all) = (self.displayed().events().len(), self.contest.events());
        match self.review.as_mut().filter(|_| next + 1 < all.len()).map(|it| it.enact(all[next])) {
            Some(Ok(())) => self.refresh(),
            _ => self.look_at(all.len()),
        }
    }

    /// Whether a person chose this, as they do not a tick of real time. With no people, every event counts.
    fn is_deliberate(&self, event: Event) -> bool {
        let (model, real_time) = (self.game().model(), self.game().rules().look.real_time.as_ref());
        let is_tick = matches!(event.deed, Deed::Move(mv) if real_time.is_some_and(|it| it.action.text == model.actions[mv.action()].name));
        !is_tick && (self.agent(event.seat).is_none() || self.people().is_empty())
    }

    /// How many events stay if the last turn that a person took is taken back.
    fn undo_point(&self) -> Option<usize> {
        let events = self.contest.events();
        let last = events.iter().rposition(|&it| self.is_deliberate(it))?;
        let is_alone = self.opening.players.len() == 1 || events[last].deed == Deed::Resignation;
        let same_turn = events[..last].iter().rev().take_while(|it| !is_alone && it.seat == events[last].seat).count();
        Some(last - same_turn)
    }

    pub fn can_undo(&self) -> bool {
        self.undo_point().is_some()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// The generator goes back too, so the same moves meet the same chance.
    pub fn undo(&mut self) {
        let Some(kept) = self.undo_point() else { return };
        match self.contest.as_of(kept) {
            Ok(earlier) => {
                self.undone.extend(self.contest.events()[kept..].iter().rev().map(|&it| self.contest.event_name(it)));
                (self.contest, self.was_cut) = (earlier, false);
                self.news.push(News::Line(format!("Back to move {kept}")));
                self.after_jump();
            }
            Err(error) => self.fault = Some(error.to_string()),
        }
    }

    /// Plays the turn that was taken back, and the replies to it.
    pub fn redo(&mut self) -> Result<(), String> {
        let (first, mut outcome) = (self.contest.events().len(), Ok(()));
        while let Some(name) = self.undone.last() {
            let is_tick = self.contest.tick().is_some_and(|it| self.game().model().move_name(it) == *name);
            let persons_turn =
                self.contest.turn().is_some_and(|it| self.agent(it).is_none() || self.people().is_empty());
            let goes_on =
                self.opening.players.len() > 1 && self.contest.events().last().map(|it| it.seat) == self.contest.turn();
            if self.contest.events().len() > first && persons_turn && !is_tick && !goes_on {
                break;
            }
            outcome = self.contest.enact_named(name).map_err(|_| name.clone());
            if outcome.is_err() {
                break;
            }
            self.undone.pop();
        }
        self.news.push(News::Line(format!("On to move {}", self.contest.events().len())));
        self.after_jump();
        outcome
    }

    pub(super) fn after_jump(&mut self) {
        (self.review, self.opening.clocks.turn_ms, self.opening.replay) = (None, 0, false);
        self.opening.rated = false;
        self.pace.paused = self.has_pace();
        self.changed();
    }
}
