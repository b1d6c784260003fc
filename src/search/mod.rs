//! Agents: the computer's ways of choosing a move.
//!
//! An agent gets a [`View`] and nothing else, so it cannot see a secret or foresee a draw. It
//! searches positions that it imagines from the view, with chance from its own stream.

mod advice;
mod alphabeta;
mod appraisal;
mod blueprint;
mod budget;
mod careful;
pub mod learned;
mod levels;
mod maximax;
mod mcts;
mod mixing;
mod outside;
mod rewards;
mod scoring;
mod settings;
mod simple;
mod threads;

pub use advice::{best_moves, rungs};
pub(crate) use alphabeta::is_quiet;
pub use appraisal::{Appraisal, Blunder, Moment, chances_now};
pub use blueprint::{Blueprint, HUMAN, OUTSIDE, UnknownAgent, methods, suits_ugi};
pub use budget::{Budget, Stop};
pub use levels::{LEVELS, TRAINED};
pub use scoring::{Scorer, UNKNOWN_DISTANCE, WIN};
pub use settings::{Limits, parse_duration};

use crate::game::{Game, Runner};
use crate::ruleset::Diagnostic;
use crate::state::{Chance, Move, State, View};

/// An agent's answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub best: Move,
    /// How good the move looks to the mover, if the agent scores positions.
    pub score: Option<i32>,
    /// The result that the mover can expect, in percent, if the agent averages playouts or has a network.
    pub outlook: Option<u8>,
    /// The plies searched in full, or 0.
    pub depth: u32,
    pub nodes: u64,
}

impl Choice {
    /// Whether the mover wins, if the search has seen the game to its end.
    pub fn forced(&self) -> Option<bool> {
        self.score.filter(|score| score.abs() >= scoring::MAX_ESTIMATE).map(|score| score > 0)
    }
}

impl From<Move> for Choice {
    fn from(best: Move) -> Self {
        Self { best, score: None, outlook: None, depth: 0, nodes: 0 }
    }
}

/// A player that is not a person.
pub trait Agent: Send {
    /// Chooses a move for the seat to move, whose view this must be, in a game that is not over.
    ///
    /// When `stop` is raised it soon returns the best move so far. Without a time limit, the same
    /// views and seed give the same moves.
    fn choose(&mut self, view: &View, stop: &Stop) -> Result<Choice, Diagnostic>;

    /// Replaces the limits that it was built with, for the moves to come. An agent that does not search has none.
    fn limit(&mut self, _limits: Limits) {}
}

/// What every agent has: a way to play the game, and a random stream of its own.
struct Mind {
    runner: Runner,
    seed: u64,
    chance: Chance,
}

impl Mind {
    fn new(game: &Game, seed: u64) -> Self {
        Self { runner: Runner::new(game), seed, chance: Chance::new(seed) }
    }

    /// Each move of a match has a stream of its own, so a saved game goes on as the unbroken one would.
    fn begin(&mut self, view: &View) {
        self.chance = Chance::new(Chance::derive(self.seed, view.events().len() as u64));
    }

    fn imagine(&mut self, view: &View) -> Result<State, Diagnostic> {
        let mut state = State::default();
        self.begin(view);
        self.runner.imagine(view, self.chance.draw(), &mut state)?;
        Ok(state)
    }

    /// The moves that a script function offers, legal or not.
    fn offered(&mut self, choose: crate::script::Routine, view: &View) -> Result<Vec<Move>, Diagnostic> {
        // The function sees the view itself, so that it cannot mistake a guess for a fact.
        let (mut seen, mut wanted) = (view.seen().clone(), Vec::new());
        seen.reseed(self.chance.draw());
        self.runner.offers(choose, seen.turn(), &mut seen)?.list(&mut wanted);
        Ok(wanted)
    }

    /// The legal ones among them, shuffled.
    fn wanted(&mut self, choose: crate::script::Routine, view: &View, legal: &[Move]) -> Result<Vec<Move>, Diagnostic> {
        let mut wanted = self.offered(choose, view)?;
        self.chance.shuffle(&mut wanted);
        let legal: std::collections::HashSet<&Move> = legal.iter().collect();
        wanted.retain(|mv| legal.contains(mv));
        Ok(wanted)
    }

    /// An imagined position and its moves, shuffled so that ties fall at random. There is at least one.
    fn root(&mut self, view: &View) -> Result<(State, Vec<Move>), Diagnostic> {
        let (mut state, mut moves) = (self.imagine(view)?, Vec::new());
        self.runner.legal_moves(&mut state, &mut moves)?;
        moves.retain(|mv| !view.barred().contains(mv));
        self.chance.shuffle(&mut moves);
        if moves.is_empty() { Err(self.lack_of_moves(view)) } else { Ok((state, moves)) }
    }

    /// Why an imagined position has no move, though the true one has.
    fn lack_of_moves(&mut self, view: &View) -> Diagnostic {
        let cause = self.imagine(view).and_then(|state| self.runner.check_legal_is_certain(&state));
        cause.err().unwrap_or_else(no_move)
    }
}

fn no_move() -> Diagnostic {
    Diagnostic::new("there is no move to choose")
}
