//! What people who play by link are told, and what they can do. They always see the game as it stands.

use super::{News, Pace, Proposal, Session, Sight, Snapshot};
use crate::ruleset::{RealTime, Seat};
use crate::state::Move;
use crate::store::Note;

#[derive(Clone, Debug)]
pub enum GuestCommand {
    Play(Move),
    PlayAtRandom {
        action: usize,
    },
    Resign,
    Propose(Proposal),
    /// To the open poll.
    Answer(bool),
    /// Of a game in real time.
    SetPace {
        paused: bool,
        per_second: u32,
    },
    Rename(String),
}

/// Why a guest's command has done nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Denial {
    Over,
    NotYourTurn,
    Illegal,
    NotNow,
}

impl Session {
    /// What a seat may know, or with `None` a spectator, whatever is going on at the screen.
    pub fn live_snapshot(&mut self, viewer: Option<Seat>) -> Snapshot {
        let sight = Sight::of(viewer);
        let log = self.log_up_to(self.timeline.live.events().len(), sight);
        let live = &mut self.timeline.live;
        let mut snapshot = Snapshot { log, clocks: self.clock.times, ..Snapshot::without_log(live, sight) };
        if live.turn().is_none() {
            snapshot.shown.clone_from(live.state());
        } else if live.turn() != viewer {
            snapshot.legal.clear();
        }
        if live.game().rules().look.captured {
            let reader = viewer.filter(|_| live.game().traits().secrets);
            snapshot.lines = self.timeline.guests_sheets.entry(reader).or_default().lines(live, reader);
        }
        snapshot
    }

    /// How often the game has gone back or changed its rules, and how many events it has. Together they name its position.
    pub fn milestone(&self) -> (u64, usize) {
        (self.timeline.jumps, self.timeline.live.events().len())
    }

    /// Stops the clocks and real time, or lets them go on.
    pub fn wait_for_a_guest(&mut self, is_lacking: bool) {
        self.lacks_a_guest = is_lacking;
    }

    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    pub fn add_note(&mut self, note: Note) {
        self.news.push(News::Noted(note.author()));
        self.notes.push(note);
        self.version += 1;
    }

    /// The move of this name, if it is legal for that seat now. No other seat learns whether it would be.
    pub fn parse_guests_move(&self, seat: Seat, name: &str) -> Result<Move, Denial> {
        self.check_turn(seat)?;
        self.timeline.live.parse_move(name).map_err(|_| Denial::Illegal)
    }

    pub fn check_turn(&self, seat: Seat) -> Result<(), Denial> {
        match self.turn() {
            None => Err(Denial::Over),
            Some(turn) if turn == seat => Ok(()),
            Some(_) => Err(Denial::NotYourTurn),
        }
    }

    fn check(&self, seat: Seat, command: &GuestCommand) -> Result<(), Denial> {
        let needs = |holds: bool, denial: Denial| if holds { Ok(()) } else { Err(denial) };
        needs(self.seating.is_guest(seat), Denial::NotNow)?;
        let live = &self.timeline.live;
        match *command {
            GuestCommand::Play(mv) => {
                self.check_turn(seat).and(needs(live.legal_moves().contains(&mv), Denial::Illegal))
            }
            GuestCommand::PlayAtRandom { action } => {
                let has_button = self.game().model().notes_on(action).is_some_and(|it| it.random_button.is_some());
                self.check_turn(seat).and(needs(has_button, Denial::Illegal))
            }
            GuestCommand::Resign => {
                needs(self.turn().is_some(), Denial::Over)?;
                needs(self.game().model().turns.is_in_play(live.state(), seat), Denial::NotNow)
            }
            GuestCommand::Propose(proposal) => needs(self.may_propose(seat, proposal), Denial::NotNow),
            GuestCommand::Answer(_) => needs(self.poll().is_some_and(|poll| poll.awaits(seat)), Denial::NotNow),
            GuestCommand::SetPace { per_second, .. } => {
                let is_real_time = self.game().rules().look.real_time.is_some();
                needs(is_real_time && (1..=RealTime::MAX_SPEED).contains(&per_second), Denial::NotNow)
            }
            GuestCommand::Rename(_) => Ok(()),
        }
    }

    pub fn obey_guest(&mut self, seat: Seat, command: GuestCommand) -> Result<(), Denial> {
        self.check(seat, &command)?;
        match command {
            GuestCommand::Play(mv) => self.play_as(seat, mv),
            GuestCommand::PlayAtRandom { action } => self.play_at_random(seat, action),
            GuestCommand::Resign => self.resign_as(seat),
            GuestCommand::Propose(proposal) => self.propose(seat, proposal),
            GuestCommand::Answer(agrees) => self.answer(seat, agrees),
            GuestCommand::SetPace { paused, per_second } => {
                self.metronome.pace = Pace { paused, per_second, flat_out: false };
            }
            GuestCommand::Rename(name) => {
                if let Some(player) = self.seating.player_mut(seat).filter(|player| player.name != name) {
                    player.name = name;
                    self.version += 1;
                }
            }
        }
        Ok(())
    }
}
