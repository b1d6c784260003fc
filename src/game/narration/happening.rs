//! What one reader is told of one event.

use super::changes::Changes;
use super::sentence::{Sentence, Value};
use crate::board::bits;
use crate::ruleset::{Seat, Viewers};
use crate::script::{Hook, Logged};
use crate::state::{Deed, Event, Model, Order, State};

/// Whom a log is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reader {
    Seat(Seat),
    Spectator,
    /// Someone who may know every secret.
    Omniscient,
}

/// A line with no readers of its own is for the `witnesses` of its move.
pub(super) fn may_read(reader: Reader, line: &Logged, witnesses: Viewers) -> bool {
    match (reader, line.readers) {
        (Reader::Omniscient, _) => true,
        (Reader::Seat(seat), Some(readers)) => readers.contains(seat),
        (Reader::Seat(seat), None) => witnesses.contains(Some(seat)),
        (Reader::Spectator, readers) => readers.is_none() && witnesses.contains(None),
    }
}

/// Whether a line comes from what the player did, and not from what the rules made of it afterwards.
fn tells_deed(line: &Logged) -> bool {
    [Hook::AfterMove, Hook::Stuck, Hook::Verdict].iter().all(|hook| hook.name() != line.hook)
}

/// All that is true of one event.
pub(super) struct Happening<'a> {
    pub model: &'a Model,
    pub event: Event,
    pub is_tick: bool,
    pub before: &'a State,
    pub after: &'a State,
    pub written: &'a [Logged],
}

impl Happening<'_> {
    fn is_sealed(&self) -> bool {
        matches!(self.event.deed, Deed::Move(mv) if self.model.actions[mv.action()].simultaneous)
    }

    /// What was done, in order: the event, unless it is sealed, and each sealed order that it has had played.
    fn played(&self) -> Vec<Event> {
        let (model, mut events) = (self.model, Vec::new());
        events.extend((!self.is_sealed()).then_some(self.event));
        for seat in model.rules.seats().filter(|&seat| model.order(self.after, seat).is_none()) {
            match model.order(self.before, seat) {
                Some(Order::Known(mv)) => events.push(Event { seat, deed: Deed::Move(mv) }),
                _ if seat == self.event.seat && self.is_sealed() => events.push(self.event),
                _ => {}
            }
        }
        events
    }

    /// Who sees the move that a line belongs to. What follows from a whole round of orders is for everyone.
    fn witnesses(&self, line: &Logged, played: &[Event]) -> Viewers {
        let cause = match played.iter().find(|event| event.seat == line.author && tells_deed(line)) {
            Some(&own) => own,
            None if self.is_sealed() => return Viewers::ALL,
            None => self.event,
        };
        let sees = |viewer: &Option<Seat>| self.model.witness_opened(cause, *viewer).deed != Deed::Hidden;
        self.model
            .rules
            .seats()
            .map(Some)
            .chain([None])
            .filter(sees)
            .fold(Viewers::NONE, |all, viewer| all | Viewers::only(viewer))
    }

    pub fn tell(&self, reader: Reader) -> Vec<Sentence> {
        let (model, mut played) = (self.model, self.played());
        if played.is_empty() {
            return vec![Sentence::stock("sealed").with("seat", Value::Seat(self.event.seat))];
        }
        let heard: Vec<&Logged> =
            self.written.iter().filter(|line| may_read(reader, line, self.witnesses(line, &played))).collect();
        let own = heard.iter().map(|line| Sentence::Written(line.text.clone()));
        if self.is_tick || heard.iter().any(|line| tells_deed(line)) {
            return own.collect();
        }
        let (mut before, mut after) = (self.before.clone(), self.after.clone());
        if reader != Reader::Omniscient {
            let viewer = if let Reader::Seat(seat) = reader { Some(seat) } else { None };
            played.iter_mut().for_each(|event| *event = model.witness_opened(*event, viewer));
            self.conceal([&mut before, &mut after], viewer);
        }
        let has_used_chance = self.before.seed() != self.after.seed();
        let changes: Vec<Changes<'_>> = played
            .iter()
            .map(|&event| Changes { model, event, before: &before, after: &after, has_used_chance })
            .collect();
        let effects = if heard.is_empty() { changes[0].effects(&changes[1..]) } else { own.collect() };
        changes.iter().map(Changes::deed).chain(effects).collect()
    }

    /// Where the fog has come or gone, what lies there has not changed, and is left out.
    fn conceal(&self, states: [&mut State; 2], viewer: Option<Seat>) {
        let model = self.model;
        let mut unseen = model.unseen(self.before, viewer);
        bits::unite(&mut unseen, &model.unseen(self.after, viewer));
        for state in states {
            model.conceal(state, viewer);
            for sheet in model.fogged_sheets() {
                let mut strangers = unseen.clone();
                if let Some(own) = sheet.owner_set(viewer).filter(|_| viewer.is_some()) {
                    bits::subtract(&mut strangers, sheet.set(state, own));
                }
                sheet.remove_all(state, &strangers);
            }
        }
    }
}
