//! A game in the window: who sits where, who may see what, and what happens by itself.
//!
//! Nothing here draws or blocks. The computer thinks on a thread of its own.

mod history;
mod opening;
mod pace;
mod reload;

use std::time::{Duration, Instant};

pub use opening::{Opening, Player};
pub use pace::Pace;
pub use reload::Reloaded;

use super::task::Task;
use crate::game::{Game, Match, PlayError, Reading, describe_outcome};
use crate::ruleset::Seat;
use crate::search::{Agent, Blueprint};
use crate::state::{Chance, Deed, Ending, Event, Move, State, View};
use crate::store::{Clocks, Save, Score, Verdict};
use pace::Thinking;

/// A chart keeps every other point once it has this many.
const MAX_SAMPLES: usize = 1200;

/// What the table has to tell.
pub enum News {
    /// A line of the record.
    Line(String),
    Printed(String),
    Reloaded(Reloaded),
    /// The game has just ended.
    Ended,
}

pub struct Table {
    pub opening: Opening,
    contest: Match,
    /// An earlier position that is being looked at. Nothing plays itself meanwhile.
    review: Option<Match>,
    /// What was taken back, or is not legal under new rules, with the next to be played last.
    undone: Vec<String>,
    /// Those moves were left out by a reload, and the next one tries them again.
    was_cut: bool,
    /// By seat. An agent is built when it is first needed, and is away while it thinks.
    agents: Vec<Option<Box<dyn Agent>>>,
    thinking: Option<Thinking>,
    hinting: Option<Thinking>,
    reloading: Option<Task<reload::Loaded>>,
    /// Among several people with secrets, the one who has the screen.
    holder: Option<Seat>,
    /// When the next move that plays itself is due, and when the clocks were last advanced.
    due: Instant,
    last_tick: Instant,
    /// One step has been asked for while paused.
    stepping: bool,
    revealed: bool,
    pub news: Vec<News>,
    pub pace: Pace,
    pub hint: Option<Move>,
    /// Counts the changes to the game itself.
    pub version: u64,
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
    pub fn new(mut opening: Opening) -> Result<Self, PlayError> {
        let mut contest = opening.start.begin(&opening.game, opening.seed)?;
        let mut news = vec![News::Line(format!("{} (seed {})", opening.game.rules().name, opening.seed))];
        news.extend(contest.take_printed().into_iter().map(News::Printed));
        contest.enact_all(&std::mem::take(&mut opening.played))?;
        contest.take_printed();
        let rules = opening.game.rules();
        let mut table = Self {
            review: opening.replay.then(|| contest.as_of(0)).transpose()?,
            undone: Vec::new(),
            was_cut: false,
            agents: rules.seats().map(|_| None).collect(),
            thinking: None,
            hinting: None,
            reloading: None,
            holder: None,
            due: Instant::now(),
            last_tick: Instant::now(),
            stepping: false,
            revealed: false,
            news,
            pace: Pace::new(rules, opening.replay || (rules.look.real_time.is_some() && !contest.events().is_empty())),
            hint: None,
            version: 0,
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
    pub fn rematch(&self) -> Opening {
        let old = self.opening.clone();
        Opening {
            clocks: Clocks { limit_seconds: old.clocks.limit_seconds, ..Clocks::default() },
            follows_files: old.follows_files,
            ..Opening::new(old.game, old.settings, old.start, Chance::derive(old.seed, 0), old.players)
        }
    }

    pub fn save(&self) -> Save {
        let Opening { settings, players, match_id, rated, clocks, .. } = &self.opening;
        let mut save = Save::of(&self.contest, settings, players.iter().map(Player::participant).collect());
        (save.match_id, save.rated, save.clocks) = (match_id.clone(), *rated, *clocks);
        save
    }

    /// What a finished game adds to the leaderboard.
    pub fn scores(&self) -> Vec<Score> {
        let score = |(seat, player): (Seat, &Player)| {
            let result = match self.contest.state().outcome()?.ending {
                Ending::Won(winners) if winners.contains(seat) => Verdict::Win,
                Ending::Won(_) => Verdict::Loss,
                Ending::Drawn => Verdict::Draw,
                Ending::CutOff => return None,
            };
            Some(Score {
                match_id: self.opening.match_id.clone(),
                game: self.game().rules().id.clone(),
                name: player.name.clone(),
                result,
            })
        };
        self.chairs().filter(|it| it.1.agent.is_none() && self.opening.rated).filter_map(score).collect()
    }

    pub fn game(&self) -> &Game {
        &self.opening.game
    }

    /// The game as it stands.
    pub fn contest(&self) -> &Match {
        &self.contest
    }

    /// The game as it is shown, which in a review is as it stood earlier.
    pub fn displayed(&self) -> &Match {
        self.review.as_ref().unwrap_or(&self.contest)
    }

    /// An event of the game as the viewer saw it.
    pub fn seen(&self, event: Event) -> Event {
        if self.contest.turn().is_none() { event } else { self.game().model().witness(event, self.viewer()) }
    }

    fn chairs(&self) -> impl Iterator<Item = (Seat, &Player)> {
        self.game().rules().moving_seats().zip(&self.opening.players)
    }

    pub fn chair(&self, seat: Seat) -> Option<&Player> {
        self.chairs().find(|it| it.0 == seat).map(|it| it.1)
    }

    /// The agent in a seat, if it has one.
    pub fn agent(&self, seat: Seat) -> Option<&Blueprint> {
        self.chair(seat)?.agent.as_ref()
    }

    pub fn people(&self) -> Vec<Seat> {
        self.chairs().filter(|it| it.1.agent.is_none()).map(|it| it.0).collect()
    }

    /// Gives a seat to an agent, or with `None` to a person, who gets this name if they have none.
    pub fn seat_player(&mut self, seat: Seat, agent: Option<Blueprint>, name: String) {
        let Some(place) = self.chairs().position(|it| it.0 == seat) else {
            return;
        };
        let player = &mut self.opening.players[place];
        if agent.is_none() && player.name.is_empty() {
            player.name = name;
        }
        (player.agent, self.agents[seat.index()]) = (agent, None);
        self.opening.rated &= self.contest.events().is_empty() && !self.game().rules().has_secrets();
        self.wake();
        self.changed();
    }

    /// The person whose move it is, if the screen is theirs and shows the game as it stands.
    pub fn person_to_move(&self) -> Option<Seat> {
        self.contest
            .turn()
            .filter(|&seat| self.agent(seat).is_none() && self.awaited().is_none() && self.review.is_none())
    }

    /// The person who must be given the screen before the game can go on.
    pub fn awaited(&self) -> Option<Seat> {
        let (people, secrets) = (self.people(), self.game().rules().has_secrets() && self.review.is_none());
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

    pub fn is_revealed(&self) -> bool {
        self.revealed
    }

    pub fn toggle_secrets(&mut self) {
        self.revealed = !self.revealed;
        self.unrate();
    }

    /// The person has had help, so the result will not count.
    fn unrate(&mut self) {
        self.version += u64::from(std::mem::take(&mut self.opening.rated));
    }

    /// The position to draw: the view, or everything if it is revealed or the game is over.
    pub fn shown(&self) -> &State {
        if self.revealed || self.contest.turn().is_none() { self.displayed().state() } else { self.view.seen() }
    }

    fn viewer(&self) -> Option<Seat> {
        match self.people()[..] {
            [only] => Some(only),
            _ if self.game().rules().has_secrets() => self.holder.filter(|&seat| self.agent(seat).is_none()),
            _ => None,
        }
    }

    /// Plays a person's move.
    pub fn play(&mut self, mv: Move) {
        if let Some(seat) = self.person_to_move() {
            self.wake();
            self.commit(Event { seat, deed: Deed::Move(mv) });
            self.due = Instant::now() + self.interval();
            self.changed();
        }
    }

    /// Makes random moves of one action for the person, for as long as they have any.
    pub fn play_at_random(&mut self, action: usize) {
        let (person, mut chance, deadline) =
            (self.person_to_move(), Chance::new(rand::random()), Instant::now() + Duration::from_secs(2));
        while self.fault.is_none() && person.is_some() && self.person_to_move() == person && Instant::now() < deadline {
            let moves: Vec<Move> =
                self.contest.legal_moves().iter().copied().filter(|mv| mv.action() == action).collect();
            match moves.get(chance.below(moves.len() as u64) as usize) {
                Some(&mv) => self.play(mv),
                None => break,
            }
        }
    }

    /// Who would give up: the only person, or the one whose move it is.
    pub fn resigner(&self) -> Option<Seat> {
        match self.people()[..] {
            [only] => self.contest.turn().map(|_| only),
            _ => self.person_to_move(),
        }
    }

    pub fn resign(&mut self) {
        if let Some(seat) = self.resigner() {
            self.review = None;
            self.commit(Event { seat, deed: Deed::Resignation });
            self.changed();
        }
    }

    fn commit(&mut self, event: Event) {
        let is_tick = self.contest.tick().map(Deed::Move) == Some(event.deed);
        let played = self.contest.enact(event);
        self.news.extend(self.contest.take_printed().into_iter().map(News::Printed));
        if let Err(error) = played {
            self.fault = Some(error.to_string());
            return;
        }
        (self.undone, self.was_cut) = (Vec::new(), false);
        if self.contest.turn() != Some(event.seat) || self.opening.players.len() == 1 || event.deed == Deed::Timeout {
            self.opening.clocks.turn_ms = 0;
        }
        let audience = self.viewer().filter(|_| self.people().len() == 1);
        self.news.extend(self.contest.last_line(audience).filter(|_| !is_tick).map(News::Line));
        if let Some(outcome) = self.contest.state().outcome() {
            let (result, reason) = describe_outcome(self.opening.game.model(), outcome);
            self.news.extend([News::Line(format!("{result} ({reason})")), News::Ended]);
        }
    }

    /// The game itself is different, so whatever was being thought about it is void.
    fn changed(&mut self) {
        (self.thinking, self.hinting, self.hint) = (None, None, None);
        self.version += 1;
        self.refresh();
    }

    fn refresh(&mut self) {
        self.revision += 1;
        self.view = self.displayed().view(self.viewer());
        let displayed = self.review.as_mut().unwrap_or(&mut self.contest);
        match displayed.readings(&self.view).and_then(|readings| Ok((readings, displayed.status(&self.view)?))) {
            Ok(shown) => (self.readings, self.status) = shown,
            Err(fault) => (self.readings, self.fault) = (Vec::new(), Some(fault.to_string())),
        }
        self.news.extend(displayed.take_printed().into_iter().map(News::Printed));
        self.history.retain(|it| it.0 <= self.contest.state().ply());
        let (ply, last) = (self.view.seen().ply(), self.history.last().map(|it| it.0));
        if last.is_none_or(|last| ply > last + ply / MAX_SAMPLES as u64) {
            self.history.push((ply, self.readings.clone()));
        }
        if self.history.len() > MAX_SAMPLES {
            self.history = self.history.drain(..).step_by(2).collect();
        }
    }
}
