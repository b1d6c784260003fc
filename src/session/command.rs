//! What the people at a session can do.

use std::time::{Duration, Instant};

use super::{News, Pace, Player, Proposal, Session};
use crate::ruleset::Seat;
use crate::search::Blueprint;
use crate::state::{Chance, Deed, Event, Move};

const HINT_AGENT: &str = "hard:time=600ms";
/// How long random moves are made for a person.
const RANDOM_TIME: Duration = Duration::from_secs(2);

#[derive(Clone)]
pub enum Command {
    /// The move of the person whose turn it is.
    Play(Move),
    /// Makes random moves of one action for that person, for as long as they have any.
    PlayAtRandom {
        action: usize,
    },
    /// Takes back the last turn that a person took, and the replies to it. Guests are asked first.
    Undo,
    Redo,
    /// Asks the computer what it would play, knowing only what the person does.
    Hint,
    /// The only person gives up, or else the one whose move it is.
    Resign,
    /// Of the person whose turn it is, and of any other people at the screen. The computer answers for itself.
    OfferDraw,
    /// To what a guest has proposed, for everyone at the screen.
    Answer(bool),
    /// Displays the position after this many events. All of them is the game as it stands.
    LookAt(usize),
    /// The first covers the screen, and the second shows it to the next person.
    HandOver,
    ToggleSecrets,
    Seat(Seat, Box<Player>),
    SetPace(Pace),
    /// Pauses, and lets one move play itself.
    Step,
}

impl Session {
    /// What a command asks of the guests, if it needs their consent.
    fn proposal_in(&self, command: &Command) -> Option<Proposal> {
        match command {
            _ if !self.seating.has_guests() => None,
            Command::Undo => Some(Proposal::Undo),
            Command::OfferDraw => Some(Proposal::Draw),
            _ => None,
        }
    }

    fn spokesperson(&self) -> Option<Seat> {
        self.seating.people().first().copied()
    }

    fn undo_point(&self) -> Option<usize> {
        self.timeline.undo_point(&self.seating, |seat| self.seating.is_followed(seat))
    }

    pub fn allows(&self, command: &Command) -> bool {
        if let Some(proposal) = self.proposal_in(command) {
            return self.spokesperson().is_some_and(|seat| self.may_propose(seat, proposal));
        }
        match command {
            Command::Redo | Command::ToggleSecrets if self.seating.has_guests() => false,
            Command::Answer(_) => self.poll().zip(self.spokesperson()).is_some_and(|(poll, seat)| poll.awaits(seat)),
            Command::Play(_) | Command::PlayAtRandom { .. } | Command::Hint => self.person_to_move().is_some(),
            Command::Undo => self.undo_point().is_some(),
            Command::Redo => self.timeline.can_redo(),
            Command::Resign => self.resigner().is_some(),
            Command::OfferDraw => self.may_offer_draw(),
            Command::HandOver => self.awaited().is_some(),
            Command::ToggleSecrets => {
                self.game().rules().look.reveal && self.game().traits().secrets && self.seating.people().len() < 2
            }
            Command::Seat(seat, _) => self.seating.player(*seat).is_some(),
            Command::LookAt(_) | Command::SetPace(_) | Command::Step => true,
        }
    }

    /// A command that is not [allowed](Session::allows) does nothing.
    pub fn obey(&mut self, command: Command) {
        if !self.allows(&command) {
            return;
        }
        if let Some((proposal, seat)) = self.proposal_in(&command).zip(self.spokesperson()) {
            return self.propose(seat, proposal);
        }
        match command {
            Command::Play(mv) => self.turn().into_iter().for_each(|seat| self.play_as(seat, mv)),
            Command::PlayAtRandom { action } => {
                self.turn().into_iter().for_each(|seat| self.play_at_random(seat, action))
            }
            Command::Undo => self.undo_point().into_iter().for_each(|kept| self.undo_to(kept)),
            Command::Answer(agrees) => self.spokesperson().into_iter().for_each(|seat| self.answer(seat, agrees)),
            Command::Redo => self.redo(),
            Command::Hint => self.ask_for_hint(),
            Command::Resign => self.resigner().into_iter().for_each(|seat| self.resign_as(seat)),
            Command::OfferDraw => self.offer_draw(),
            Command::LookAt(events) => self.look_at(events),
            Command::HandOver => self.hand_over(),
            Command::ToggleSecrets => self.toggle_secrets(),
            Command::Seat(seat, player) => self.seat(seat, *player),
            Command::SetPace(pace) => self.metronome.pace = pace,
            Command::Step => {
                self.metronome.pace.paused = true;
                self.metronome.stepping = true;
            }
        }
    }

    /// A game that has no button to go on with is paused only until a person acts.
    fn wake(&mut self) {
        self.metronome.pace.paused &= self.has_pace();
    }

    pub(super) fn play_as(&mut self, seat: Seat, mv: Move) {
        self.wake();
        self.commit(Event { seat, deed: Deed::Move(mv) });
        self.metronome.rest(self.interval());
        self.changed();
    }

    pub(super) fn play_at_random(&mut self, seat: Seat, action: usize) {
        let (mut chance, deadline) = (Chance::new(rand::random()), Instant::now() + RANDOM_TIME);
        while self.fault.is_none() && self.turn() == Some(seat) && Instant::now() < deadline {
            let legal = self.timeline.live.legal_moves();
            let moves: Vec<Move> = legal.iter().copied().filter(|mv| mv.action() == action).collect();
            let Some(&mv) = moves.get(chance.below(moves.len() as u64) as usize) else { break };
            self.play_as(seat, mv);
        }
    }

    pub(super) fn undo_to(&mut self, kept: usize) {
        match self.timeline.undo_to(kept) {
            Ok(()) => {
                self.notes.iter_mut().for_each(|note| note.number = note.number.min(kept));
                self.news.push(News::WentBack(kept));
                self.after_jump();
            }
            Err(fault) => self.fault = Some(fault),
        }
    }

    fn redo(&mut self) {
        let redone = self.timeline.redo(&self.seating);
        self.news.push(News::WentOn(self.timeline.live.events().len()));
        self.news.extend(redone.err().map(News::CannotRedo));
        self.after_jump();
    }

    fn after_jump(&mut self) {
        self.timeline.review = None;
        self.clock.begin_turn();
        self.clock.raise_flags();
        self.is_replay = false;
        self.rated = false;
        self.metronome.pace.paused = self.has_pace();
        self.changed();
    }

    fn ask_for_hint(&mut self) {
        let Ok(blueprint) = Blueprint::new(self.game(), HINT_AGENT) else { return };
        self.unrate();
        self.metronome.pace.paused |= self.has_pace();
        if let Err(fault) = self.thinker.begin_hint(blueprint, self.timeline.live.view(self.turn())) {
            self.fault = Some(fault.into());
        }
    }

    fn resigner(&self) -> Option<Seat> {
        self.turn().and(self.seating.lone_person()).or(self.person_to_move())
    }

    pub(super) fn resign_as(&mut self, seat: Seat) {
        self.timeline.review = None;
        self.commit(Event { seat, deed: Deed::Resignation });
        self.changed();
    }

    pub(super) fn look_at(&mut self, events: usize) {
        let was_reviewing = self.timeline.review.is_some();
        if let Err(fault) = self.timeline.look_at(events) {
            self.fault = Some(fault);
        }
        let is_reviewing = self.timeline.review.is_some();
        if was_reviewing || is_reviewing {
            self.metronome.pace.paused = self.has_pace();
            self.is_replay &= is_reviewing;
            self.refresh();
        }
    }

    fn hand_over(&mut self) {
        let Some(next) = self.awaited() else { return };
        self.seating.hand_over(next);
        self.revealed = false;
        self.refresh();
    }

    fn toggle_secrets(&mut self) {
        self.revealed = !self.revealed;
        self.unrate();
        self.refresh();
    }

    fn seat(&mut self, seat: Seat, player: Player) {
        self.seating.seat(seat, player);
        self.thinker.dismiss(seat);
        self.poll = None;
        self.revealed &= !self.seating.has_guests();
        self.rated &= self.timeline.live.events().is_empty() && !self.game().traits().secrets;
        self.wake();
        self.changed();
    }
}
