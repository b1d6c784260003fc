//! Doing what a page asks. A request that is refused changes nothing.

use emath::pos2;
use serde_json::json;

use super::audience::Audience;
use super::limits;
use super::protocol::{Gesture, Letter, Look, Reason, Request, Topic};
use crate::ruleset::{ENGLISH, Seat, plain_text};
use crate::session::{GuestCommand, Session};
use crate::store::Note;
use crate::words::Words;

/// One line of at most so many letters, in which nothing can act on a terminal.
fn tidied(text: &str, most_letters: usize) -> Result<String, Reason> {
    let line = plain_text(&text.split_whitespace().collect::<Vec<_>>().join(" "));
    if line.chars().count() <= most_letters { Ok(line) } else { Err(Reason::TooLong) }
}

impl Audience {
    /// `place` is the visitor's.
    pub fn obey(&mut self, place: usize, request: Request, session: &mut Session) -> Result<(), Reason> {
        let seat = self.visitors[place].seat(session);
        let command = match request {
            Request::Look(look) => {
                let look = Look { language: self.words(Some(&look)).language.clone(), ..look };
                let visitor = &mut self.visitors[place];
                (visitor.look, visitor.is_stale, visitor.hand.grip.card) = (Some(look), true, None);
                return Ok(());
            }
            Request::Rules => {
                self.visitors[place].wants_rules = true;
                return Ok(());
            }
            Request::Note { on, text } => return self.take_note(place, on, &text, session),
            Request::Point { gesture, x, y, number } => return self.point(place, gesture, [x, y], number, session),
            Request::Rotate | Request::LetGo => {
                seat.ok_or(Reason::Spectator)?;
                self.with_hand(place, session, |hand, table| match request {
                    Request::Rotate => table.offered().iter().for_each(|offered| hand.grip.selection.rotate(offered)),
                    _ => hand.let_go(),
                });
                (self.visitors[place].is_stale, self.visitors[place].hand.refusal) = (true, None);
                return Ok(());
            }
            Request::Name { name } if seat.is_none() => {
                self.visitors[place].name = tidied(&name, limits::NAME_LETTERS)?;
                return Ok(());
            }
            Request::Name { name } => GuestCommand::Rename(tidied(&name, limits::NAME_LETTERS)?),
            Request::Move { name, number } => {
                GuestCommand::Play(session.parse_guests_move(self.mover(seat, number, session)?, &name)?)
            }
            Request::Random { action, number } => {
                self.mover(seat, number, session).map(|_| GuestCommand::PlayAtRandom { action })?
            }
            Request::Resign => GuestCommand::Resign,
            Request::Propose { proposal } => GuestCommand::Propose(proposal),
            Request::Answer { agrees } => GuestCommand::Answer(agrees),
            Request::Pace { paused, speed } => GuestCommand::SetPace { paused, per_second: speed },
        };
        Ok(session.obey_guest(seat.ok_or(Reason::Spectator)?, command)?)
    }

    /// The seat, if it can answer the position with this number.
    fn mover(&self, seat: Option<Seat>, number: u64, session: &Session) -> Result<Seat, Reason> {
        let seat = seat.ok_or(Reason::Spectator)?;
        session.check_turn(seat)?;
        if self.numbering.accepts(number, session) { Ok(seat) } else { Err(Reason::Stale) }
    }

    fn point(
        &mut self,
        place: usize,
        gesture: Gesture,
        [x, y]: [f32; 2],
        number: u64,
        session: &mut Session,
    ) -> Result<(), Reason> {
        let (visitor, game) = (&self.visitors[place], session.game().clone());
        let (mover, words) = (self.mover(visitor.seat(session), number, session), self.words(visitor.look.as_ref()));
        let pointing = self.with_hand(place, session, |hand, mut table| {
            let pointed = hand.locate(&table, pos2(x, y));
            let tip = pointed.map(|pointed| table.describe(pointed, &words.of(game.rules()))).unwrap_or_default();
            match mover {
                Ok(_) if gesture == Gesture::Hover => (tip, hand.hover(pointed, &mut table), Vec::new()),
                Ok(_) => (tip, true, hand.press(gesture, pointed, &mut table)),
                Err(_) => (tip, false, Vec::new()),
            }
        });
        let (tip, has_changed, moves) = pointing.ok_or(Reason::NotNow)?;
        let (visitor, is_told) = (&mut self.visitors[place], !tip.is_empty());
        visitor.is_stale |= has_changed;
        visitor.update(&Letter::new(Topic::Tip, &if moves.is_empty() { tip } else { String::new() }));
        let seat = match mover {
            // Whoever only points at something to read of it has asked for no move.
            Err(reason) if reason != Reason::Stale && is_told => return Ok(()),
            Err(_) if matches!(gesture, Gesture::Hover | Gesture::Drop) => return Ok(()),
            other => other?,
        };
        if !moves.is_empty() {
            visitor.hand.let_go();
        }
        Ok(moves.into_iter().try_for_each(|mv| session.obey_guest(seat, GuestCommand::Play(mv)))?)
    }

    /// Only the designer reads it, so a note cannot tell another player a secret.
    fn take_note(&mut self, place: usize, number: usize, text: &str, session: &mut Session) -> Result<(), Reason> {
        let (visitor, text, rules) =
            (&self.visitors[place], tidied(text, limits::NOTE_LETTERS)?, session.game().rules());
        let (name, role) = match visitor.seat(session) {
            Some(seat) => (
                session.seating().player(seat).map(|it| it.name.clone()).unwrap_or_default(),
                rules.player(seat).name.text.clone(),
            ),
            None => (visitor.name.clone(), Words::new(ENGLISH).say("spectator")),
        };
        if text.is_empty() || number > session.milestone().1 {
            return Err(Reason::Malformed);
        } else if session.notes().iter().filter(|note| note.side == role).count() >= limits::NOTES {
            return Err(Reason::Full);
        }
        session.add_note(Note { number, side: role, name, text });
        let thanks = self.words(visitor.look.as_ref()).say("page-noted");
        visitor.mailbox.post(Letter::new(Topic::Notice, &json!(thanks)));
        Ok(())
    }
}
