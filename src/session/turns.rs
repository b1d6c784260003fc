//! A record as people read it: in whole turns, round by round, with runs of waiting folded up.

use std::ops::Range;

use crate::ruleset::Seat;
use crate::state::{Deed, Event, Model};

/// The events that one seat caused in a row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    pub seat: Seat,
    pub events: Range<usize>,
    /// All of them are the same move with no cell.
    pub is_wait: bool,
}

/// One row of a move list, with at most one turn for each seat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    pub turns: Vec<Turn>,
}

#[derive(Default)]
pub struct Turns {
    pub rounds: Vec<Round>,
    /// The last event that has been taken in.
    last: Option<Event>,
}

impl Turns {
    /// Among more players than this, each turn is a round by itself.
    pub const MAX_COLUMNS: usize = 4;

    fn len(&self) -> usize {
        self.rounds.last().and_then(|round| round.turns.last()).map_or(0, |turn| turn.events.end)
    }

    /// Takes in what a record has gained, or starts again if it is no longer the same one.
    pub fn catch_up(&mut self, model: &Model, record: &[Event]) {
        if record.get(self.len().wrapping_sub(1)).copied() != self.last {
            *self = Self::default();
        }
        for (index, &event) in record.iter().enumerate().skip(self.len()) {
            self.add(model, index, event);
        }
    }

    fn add(&mut self, model: &Model, index: usize, event: Event) {
        let plain_move = if let Deed::Move(mv) = event.deed { Some(mv).filter(|mv| mv.to().is_none()) } else { None };
        let previous = self.last.replace(event);
        let repeats = previous.is_some_and(|previous| previous.deed == event.deed);
        let (is_tick, was_tick) = (model.is_tick(event), previous.is_some_and(|previous| model.is_tick(previous)));
        let is_played = matches!(event.deed, Deed::Move(_) | Deed::Hidden);
        let turn = Turn { seat: event.seat, events: index..index + 1, is_wait: plain_move.is_some() };
        let Some(round) = self.rounds.last_mut() else { return self.rounds.push(Round { turns: vec![turn] }) };
        let Some(open) = round.turns.last_mut() else { return };
        let is_same_seat = open.seat == event.seat;
        if open.is_wait && repeats && (is_same_seat || is_tick) {
            open.events.end += 1;
        } else if is_same_seat && is_played && !is_tick && model.turns.movers().len() > 1 && !was_tick {
            open.events.end += 1;
            open.is_wait = false;
        } else if open.seat < event.seat && model.turns.movers().len() <= Self::MAX_COLUMNS {
            round.turns.push(turn);
        } else {
            self.rounds.push(Round { turns: vec![turn] });
        }
    }

    /// The index of the round that the last of so many events is in.
    pub fn round_of(&self, events: usize) -> usize {
        self.rounds.partition_point(|round| round.turns.last().is_some_and(|turn| turn.events.end < events))
    }
}
