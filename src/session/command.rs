//! What the people at a session can do.

use std::time::{Duration, Instant};

use super::{News, Pace, Player, Session};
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
    /// Takes back the last turn that a person took, and the replies to it.
    Undo,
    Redo,
    /// Asks the computer what it would play, knowing only what the person does.
    Hint,
    /// The only person gives up, or else the one whose move it is.
    Resign,
    /// Of the person whose turn it is, and of any other people at the screen. The computer answers for itself.
    OfferDraw,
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
    pub fn allows(&self, command: &Command) -> bool {
        match command {
            Command::Play(_) | Command::PlayAtRandom { .. } | Command::Hint => self.person_to_move().is_some(),
            Command::Undo => self.timeline.undo_point(&self.seating).is_some(),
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
        match command {
            Command::Play(mv) => self.play(mv),
            Command::PlayAtRandom { action } => self.play_at_random(action),
            Command::Undo => self.undo(),
            Command::Redo => self.redo(),
            Command::Hint => self.ask_for_hint(),
            Command::Resign => self.resign(),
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

    fn play(&mut self, mv: Move) {
        let Some(seat) = self.person_to_move() else { return };
        self.wake();
        self.commit(Event { seat, deed: Deed::Move(mv) });
        self.metronome.rest(self.interval());
        self.changed();
    }

    fn play_at_random(&mut self, action: usize) {
        let (person, mut chance) = (self.person_to_move(), Chance::new(rand::random()));
        let deadline = Instant::now() + RANDOM_TIME;
        while self.fault.is_none() && self.person_to_move() == person && Instant::now() < deadline {
            let legal = self.timeline.live.legal_moves();
            let moves: Vec<Move> = legal.iter().copied().filter(|mv| mv.action() == action).collect();
            let Some(&mv) = moves.get(chance.below(moves.len() as u64) as usize) else { break };
            self.play(mv);
        }
    }

    fn undo(&mut self) {
        let Some(kept) = self.timeline.undo_point(&self.seating) else { return };
        match self.timeline.undo_to(kept) {
            Ok(()) => {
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

    fn resign(&mut self) {
        let Some(seat) = self.resigner() else { return };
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
        self.rated &= self.timeline.live.events().is_empty() && !self.game().traits().secrets;
        self.wake();
        self.changed();
    }
}
