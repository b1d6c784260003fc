//! A game in the window: who sits where, who may see what, and what happens by itself.
//!
//! Nothing here draws or blocks. The computer thinks on a thread of its own.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use crate::game::Start;
use crate::game::{Game, Match, PlayError, Reading, describe_outcome};
use crate::ruleset::{Diagnostic, Seat};
use crate::script::DEEP_STACK;
use crate::search::{Agent, Blueprint, Choice, Stop};
use crate::state::{Chance, Deed, Move, State, View};

/// The least time between moves of a game of turns, so that a person can follow them.
const PAUSE: Duration = Duration::from_millis(450);
/// The most of a frame that a real-time game may use.
const SLICE: Duration = Duration::from_millis(14);
/// A chart keeps every other point once it has this many.
const MAX_SAMPLES: usize = 1200;

/// A game to play, and who plays it.
#[derive(Clone)]
pub struct Opening {
    pub game: Game,
    pub start: Start,
    pub seed: u64,
    /// For each seat that moves, an agent, or `None` for a person.
    pub players: Vec<Option<Blueprint>>,
}

/// How fast a real-time game runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pace {
    pub paused: bool,
    pub per_second: u32,
    pub flat_out: bool,
}

/// A search in progress. Dropping it stops the search.
struct Thinking {
    answer: Receiver<(Box<dyn Agent>, Result<Choice, Diagnostic>)>,
    stop: Stop,
}

impl Drop for Thinking {
    fn drop(&mut self) {
        self.stop.raise();
    }
}

pub struct Table {
    opening: Opening,
    contest: Match,
    /// By seat. An agent is built when it is first needed, and is away while it thinks.
    agents: Vec<Option<Box<dyn Agent>>>,
    thinking: Option<Thinking>,
    /// Among several people with secrets, the one who has the screen.
    holder: Option<Seat>,
    /// When the next move that plays itself is due.
    due: Instant,
    /// One step has been asked for while paused.
    stepping: bool,
    record: Vec<String>,
    pub pace: Pace,
    pub revealed: bool,
    /// Counts the changes to anything below, so that others can cache what they derive.
    pub revision: u64,
    pub view: View,
    pub readings: Vec<Reading>,
    /// The ply and the readings, over the game so far.
    pub history: Vec<(u64, Vec<Reading>)>,
    pub status: String,
    /// A fault in the script. Nothing plays itself until this is cleared.
    pub fault: Option<String>,
}

impl Table {
    pub fn new(opening: Opening) -> Result<Self, PlayError> {
        let contest = opening.start.begin(&opening.game, opening.seed)?;
        let rules = opening.game.rules();
        let mut table = Self {
            agents: rules.seats().map(|_| None).collect(),
            thinking: None,
            holder: None,
            due: Instant::now(),
            stepping: false,
            record: vec![format!("{} (seed {})", rules.name, opening.seed)],
            pace: Pace {
                paused: false,
                per_second: rules.look.real_time.as_ref().map_or(1, |it| it.speed),
                flat_out: false,
            },
            revealed: false,
            revision: 0,
            view: contest.view(None),
            readings: Vec::new(),
            history: Vec::new(),
            status: String::new(),
            fault: None,
            contest,
            opening,
        };
        table.refresh();
        Ok(table)
    }

    /// A new game with the same players, and other chance.
    pub fn restart(&mut self) {
        match Self::new(Opening { seed: Chance::derive(self.opening.seed, 0), ..self.opening.clone() }) {
            Ok(table) => {
                *self = Self { revision: self.revision + 1, pace: Pace { paused: false, ..self.pace }, ..table }
            }
            Err(error) => self.fault = Some(error.to_string()),
        }
    }

    pub fn game(&self) -> &Game {
        &self.opening.game
    }

    pub fn contest(&self) -> &Match {
        &self.contest
    }

    /// The lines of the record since this was last asked.
    pub fn take_record(&mut self) -> Vec<String> {
        std::mem::take(&mut self.record)
    }

    fn chairs(&self) -> impl Iterator<Item = (Seat, Option<&Blueprint>)> {
        self.game().rules().moving_seats().zip(self.opening.players.iter().map(Option::as_ref))
    }

    /// The agent in a seat, if it has one.
    pub fn player(&self, seat: Seat) -> Option<&Blueprint> {
        self.chairs().find(|it| it.0 == seat)?.1
    }

    pub fn people(&self) -> Vec<Seat> {
        self.chairs().filter(|it| it.1.is_none()).map(|it| it.0).collect()
    }

    pub fn seat_player(&mut self, seat: Seat, player: Option<Blueprint>) {
        let Some(place) = self.chairs().position(|it| it.0 == seat) else {
            return;
        };
        (self.opening.players[place], self.agents[seat.index()]) = (player, None);
        self.thinking.take_if(|_| self.contest.turn() == Some(seat));
        self.wake();
        self.refresh();
    }

    /// The person whose move it is, if the screen is theirs.
    pub fn person_to_move(&self) -> Option<Seat> {
        self.contest.turn().filter(|&seat| self.player(seat).is_none() && self.awaited().is_none())
    }

    /// The person who must be given the screen before the game can go on.
    pub fn awaited(&self) -> Option<Seat> {
        let (people, secrets) = (self.people(), self.game().rules().has_secrets());
        self.contest
            .turn()
            .filter(|seat| secrets && people.len() > 1 && people.contains(seat) && self.holder != Some(*seat))
    }

    /// Whether the boards must be hidden, because the screen is changing hands.
    pub fn is_covered(&self) -> bool {
        self.awaited().is_some() && self.holder.is_none()
    }

    /// The first call covers the screen, and the second shows it to the next person.
    pub fn hand_over(&mut self) {
        if let Some(next) = self.awaited() {
            (self.holder, self.revealed) = (self.holder.is_none().then_some(next), false);
            self.refresh();
        }
    }

    /// The position to draw: the view, or everything if it is revealed or the game is over.
    pub fn shown(&self) -> &State {
        if self.revealed || self.contest.turn().is_none() { self.contest.state() } else { self.view.seen() }
    }

    fn viewer(&self) -> Option<Seat> {
        match self.people()[..] {
            [only] => Some(only),
            _ if self.game().rules().has_secrets() => self.holder.filter(|&seat| self.player(seat).is_none()),
            _ => None,
        }
    }

    pub fn is_thinking(&self) -> bool {
        self.thinking.is_some()
    }

    /// Whether the game is changing by itself at the pace of real time.
    pub fn is_running(&self) -> bool {
        let by_itself =
            self.contest.tick().is_some() || self.contest.turn().is_some_and(|seat| self.player(seat).is_some());
        self.game().rules().look.real_time.is_some() && by_itself && !self.pace.paused && self.fault.is_none()
    }

    /// A game of turns is paused only by a fault, and has no button to go on with.
    fn wake(&mut self) {
        self.pace.paused &= self.game().rules().look.real_time.is_some();
    }

    /// Pauses, and lets one move play itself.
    pub fn step(&mut self) {
        (self.pace.paused, self.stepping) = (true, true);
    }

    /// Plays a person's move.
    pub fn play(&mut self, mv: Move) {
        if self.person_to_move().is_some() {
            self.wake();
            self.commit(mv);
            self.due = Instant::now() + self.interval();
            self.refresh();
        }
    }

    /// Makes random moves of one action for the person, for as long as they have any.
    pub fn play_at_random(&mut self, action: usize) {
        let (person, mut chance) = (self.person_to_move(), Chance::new(rand::random()));
        while self.fault.is_none() && person.is_some() && self.person_to_move() == person {
            let moves: Vec<Move> =
                self.contest.legal_moves().iter().copied().filter(|mv| mv.action() == action).collect();
            match moves.get(chance.below(moves.len() as u64) as usize) {
                Some(&mv) => self.play(mv),
                None => break,
            }
        }
    }

    fn interval(&self) -> Duration {
        let unseen = self.contest.view(self.viewer()).events().last().is_some_and(|it| it.deed == Deed::Hidden);
        match &self.game().rules().look.real_time {
            Some(_) if self.pace.flat_out => Duration::ZERO,
            Some(_) => Duration::from_secs(1) / self.pace.per_second.max(1),
            None if unseen => Duration::ZERO,
            None => PAUSE,
        }
    }

    /// Plays whatever is due: the computer's moves, and the ticks of real time.
    pub fn advance(&mut self, now: Instant) {
        let (before, deadline) = (self.contest.events().len(), Instant::now() + SLICE);
        while self.fault.is_none() && Instant::now() < deadline {
            let allowed = self.stepping || (!self.pace.paused && now >= self.due);
            let Some(mv) = self.next_move(allowed, deadline) else {
                break;
            };
            self.commit(mv);
            // Real time catches up on a slow frame, but not on a long wait.
            let behind = if self.is_running() { Duration::from_millis(120) } else { Duration::ZERO };
            self.due = self.due.max(now.checked_sub(behind).unwrap_or(now)) + self.interval();
            self.stepping = false;
        }
        if self.contest.events().len() != before {
            self.refresh();
        }
    }

    /// The move that plays itself next, if it is ready and `allowed`. Thinking starts either way.
    fn next_move(&mut self, allowed: bool, deadline: Instant) -> Option<Move> {
        let seat = self.contest.turn()?;
        if self.player(seat).is_none() {
            self.stepping &= self.contest.tick().is_some();
            return self.contest.tick().filter(|_| allowed && self.awaited().is_none());
        }
        if self.thinking.is_none() {
            self.thinking =
                self.think(seat).map_err(|error| self.fault = Some(format!("cannot start a thread: {error}"))).ok();
        }
        let patience =
            if self.is_running() { deadline.saturating_duration_since(Instant::now()) } else { Duration::ZERO };
        let answer = self.thinking.as_ref().filter(|_| allowed)?.answer.recv_timeout(patience);
        let choice = match answer {
            Err(RecvTimeoutError::Timeout) => return None,
            Err(RecvTimeoutError::Disconnected) => Err("the computer has stopped thinking".to_owned()),
            Ok((agent, choice)) => {
                self.agents[seat.index()] = Some(agent);
                choice.map_err(|fault| fault.to_string())
            }
        };
        self.thinking = None;
        choice.map(|choice| choice.best).map_err(|fault| self.fault = Some(fault)).ok()
    }

    fn think(&mut self, seat: Seat) -> std::io::Result<Thinking> {
        let (kept, seed) = (self.agents[seat.index()].take(), Chance::derive(self.opening.seed, seat.number() as u64));
        let agent = kept.or_else(|| self.player(seat).map(|blueprint| blueprint.build(seed)));
        let (view, stop, (sender, answer)) = (self.contest.view(Some(seat)), Stop::default(), mpsc::channel());
        let thinking = Thinking { answer, stop: stop.clone() };
        std::thread::Builder::new().stack_size(DEEP_STACK).spawn(move || {
            if let Some(mut agent) = agent {
                let choice = agent.choose(&view, &stop);
                drop(view);
                // Nobody is listening if the game was restarted or the seat changed hands.
                let _ = sender.send((agent, choice));
            }
        })?;
        Ok(thinking)
    }

    fn commit(&mut self, mv: Move) {
        let is_tick = self.contest.tick() == Some(mv);
        if let Err(error) = self.contest.play(mv) {
            self.fault = Some(error.to_string());
            return;
        }
        self.record.extend(self.contest.take_printed());
        let audience = self.viewer().filter(|_| self.people().len() == 1);
        self.record.extend(self.contest.last_line(audience).filter(|_| !is_tick));
        let result = self.contest.state().outcome().map(|outcome| describe_outcome(self.opening.game.model(), outcome));
        self.record.extend(result.map(|(result, reason)| format!("{result} ({reason})")));
    }

    fn refresh(&mut self) {
        self.revision += 1;
        self.view = self.contest.view(self.viewer());
        match self.contest.readings(&self.view).and_then(|readings| Ok((readings, self.contest.status(&self.view)?))) {
            Ok(shown) => (self.readings, self.status) = shown,
            Err(fault) => self.fault = Some(fault.to_string()),
        }
        let (ply, last) = (self.contest.state().ply(), self.history.last().map(|it| it.0));
        if last.is_none_or(|last| ply > last + ply / MAX_SAMPLES as u64) {
            self.history.push((ply, self.readings.clone()));
        }
        if self.history.len() > MAX_SAMPLES {
            self.history = self.history.drain(..).step_by(2).collect();
        }
    }
}
