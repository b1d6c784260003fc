//! The game as it stands, an earlier position that is being looked at, and what was taken back.

use std::collections::BTreeMap;

use super::Seating;
use crate::game::{Chronicle, Contest, PlayError, Scoresheet, Start};
use crate::ruleset::Seat;
use crate::state::{Deed, Event};

pub(super) struct Timeline {
    pub live: Contest,
    /// Nothing plays itself while there is one.
    pub review: Option<Contest>,
    /// Of the game as it stands.
    pub chronicle: Chronicle,
    pub scoresheet: Scoresheet,
    /// Those of the viewers by link.
    pub guests_sheets: BTreeMap<Option<Seat>, Scoresheet>,
    /// Counts the times that the game has gone back, or changed its rules.
    pub jumps: u64,
    /// What was taken back, or is not legal under new rules, with the next to be played last.
    undone: Vec<String>,
    /// Those moves were left out by a reload, and the next one tries them again.
    pub was_cut: bool,
}

impl Timeline {
    pub fn new(live: Contest) -> Self {
        Self {
            chronicle: Chronicle::new(live.game()),
            scoresheet: Scoresheet::default(),
            guests_sheets: BTreeMap::new(),
            jumps: 0,
            live,
            review: None,
            undone: Vec::new(),
            was_cut: false,
        }
    }

    pub fn displayed(&mut self) -> &mut Contest {
        self.review.as_mut().unwrap_or(&mut self.live)
    }

    /// The last event that led to the position on display.
    pub fn last_displayed(&self) -> Option<Event> {
        self.review.as_ref().unwrap_or(&self.live).events().last().copied()
    }

    pub fn enact(&mut self, event: Event) -> Result<(), PlayError> {
        self.live.enact(event)?;
        self.undone.clear();
        self.was_cut = false;
        Ok(())
    }

    /// Displays the position after this many events. All of them is the game as it stands.
    pub fn look_at(&mut self, events: usize) -> Result<(), PlayError> {
        self.review = if events < self.live.events().len() { Some(self.live.as_of(events)?) } else { None };
        Ok(())
    }

    /// Takes a review one event on. Returns false if that would end it.
    pub fn review_next(&mut self) -> bool {
        let Some(review) = &mut self.review else { return false };
        let (next, all) = (review.events().len(), self.live.events());
        next + 1 < all.len() && review.enact(all[next]).is_ok()
    }

    /// How many events stay if the last turn of one of some seats is taken back.
    pub fn undo_point(&self, seating: &Seating, is_theirs: impl Fn(Seat) -> bool) -> Option<usize> {
        let events = self.live.events();
        let last =
            events.iter().rposition(|&event| !self.live.game().model().is_tick(event) && is_theirs(event.seat))?;
        if seating.is_solo() || matches!(events[last].deed, Deed::Resignation | Deed::Agreement | Deed::FlagFall) {
            return Some(last);
        }
        let same_turn = events[..last].iter().rev().take_while(|event| event.seat == events[last].seat).count();
        Some(last - same_turn)
    }

    /// The generator goes back too, so the same moves meet the same chance.
    pub fn undo_to(&mut self, kept: usize) -> Result<(), PlayError> {
        let earlier = self.live.as_of(kept)?;
        self.undone.extend(self.live.events()[kept..].iter().rev().map(|&event| self.live.event_name(event)));
        self.live = earlier;
        self.chronicle.forget_after(kept);
        self.jumps += 1;
        self.was_cut = false;
        Ok(())
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Plays the turn that was taken back, and the replies to it. The error is a move that is not legal now.
    pub fn redo(&mut self, seating: &Seating) -> Result<(), String> {
        let first = self.live.events().len();
        while let Some(name) = self.undone.last() {
            let (live, turn) = (&self.live, self.live.turn());
            let is_tick = live.tick().is_some_and(|tick| live.game().model().move_name(tick) == *name);
            let goes_on = !seating.is_solo() && live.events().last().map(|event| event.seat) == turn;
            let begins_a_turn = turn.is_some_and(|seat| seating.is_followed(seat)) && !is_tick && !goes_on;
            if live.events().len() > first && begins_a_turn {
                break;
            }
            self.live.enact_named(name).map_err(|_| name.clone())?;
            self.undone.pop();
        }
        Ok(())
    }

    /// The whole record, with what an earlier reload had to leave out.
    pub fn transcript(&self) -> Start {
        let mut transcript = self.live.transcript();
        if self.was_cut {
            transcript.moves.extend(self.undone.iter().rev().cloned());
        }
        transcript
    }

    /// Goes on with as much of the transcript as new rules could replay.
    pub fn adopt(&mut self, replayed: Contest, is_cut: bool) {
        let left_out = self.transcript().moves.into_iter().skip(replayed.events().len());
        if self.was_cut {
            self.undone.clear();
        }
        self.undone.extend(left_out.rev());
        self.chronicle = Chronicle::new(replayed.game());
        self.scoresheet = Scoresheet::default();
        self.guests_sheets.clear();
        self.jumps += 1;
        self.live = replayed;
        self.review = None;
        self.was_cut = is_cut;
    }
}
