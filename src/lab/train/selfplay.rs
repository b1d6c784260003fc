//! One game of a network against itself, and what there is to learn from it.
//!
//! Many cheap games teach more than a few good ones. A position's target is what a short search made of it, blended
//! with how the game went on.

use std::sync::Arc;

use super::samples::{Sample, Samples};
use crate::game::{Game, Runner};
use crate::network::Network;
use crate::ruleset::{Diagnostic, MAX_SEATS, Seat};
use crate::search::learned::{BestFirst, Effort, Evaluator, Values, Verdict, WHOLE, result_values};
use crate::search::{Budget, Stop};
use crate::state::{Chance, Move, State, View};

/// What each ply takes from a result.
const PATIENCE: f32 = 0.998;
/// How much of a position's target comes from the next one's.
const HINDSIGHT: f32 = 0.8;
/// The share of moves that are random, in percent.
const MISTAKES: u64 = 5;
const CURIOSITY: f32 = 0.15;

/// How the games are played.
#[derive(Clone, Copy)]
pub(super) struct Habits {
    /// Of the search, for each move.
    pub rounds: u64,
    /// The most random moves that open a game.
    pub opening: u64,
    /// A game is left unfinished after this many moves.
    pub longest: usize,
}

/// One position of the game.
struct Moment {
    /// Its samples, one for each seat that has looked at it.
    samples: std::ops::Range<usize>,
    values: Values,
    /// What followed says nothing of it: the move was random, or the search had the answer.
    stands_alone: bool,
}

pub(super) struct Player {
    runner: Runner,
    search: BestFirst,
    habits: Habits,
    chance: Chance,
    stop: Stop,
    moves: Vec<Move>,
    pub samples: Samples,
}

impl Player {
    pub fn new(game: &Game, network: &Arc<Network>, habits: Habits, seed: u64) -> Self {
        Self {
            runner: Runner::new(game),
            search: BestFirst::new(Evaluator::new(game, Arc::clone(network))),
            habits,
            chance: Chance::new(seed),
            stop: Stop::default(),
            moves: Vec::new(),
            samples: Samples::new(network.layout.words()),
        }
    }

    /// Plays a game, for as long as `goes_on` says so. Returns how many moves it had.
    pub fn play(&mut self, network: &Arc<Network>, goes_on: impl Fn() -> bool) -> Result<usize, Diagnostic> {
        self.search.evaluator.renew(network);
        let mut state = self.runner.start(self.chance.draw())?;
        let opening = self.chance.below(self.habits.opening + 1);
        self.runner.play_until(&mut state, &mut self.chance, opening, |_, _| {})?;
        let mut moments = Vec::new();
        loop {
            self.runner.legal_moves(&mut state, &mut self.moves)?;
            if state.is_over() || moments.len() >= self.habits.longest || !goes_on() {
                break;
            }
            let (samples, verdict) = (self.note(&mut state), self.think(&state)?);
            let is_random = self.chance.below(100) < MISTAKES;
            let mv =
                if is_random { self.moves[self.chance.below(self.moves.len() as u64) as usize] } else { verdict.best };
            moments.push(Moment {
                samples,
                values: verdict.values,
                stands_alone: mv != verdict.best || verdict.is_solved,
            });
            self.runner.apply(&mut state, mv)?;
        }
        self.look_back(&moments, &state);
        Ok(moments.len())
    }

    fn think(&mut self, state: &State) -> Result<Verdict, Diagnostic> {
        let (game, mut budget) = (self.runner.game().clone(), Budget::unlimited(&self.stop));
        self.chance.shuffle(&mut self.moves);
        if game.traits().secrets {
            let earlier = self.runner.earlier(state).to_vec();
            let view = View::new(game.model(), state, Some(state.turn()), Arc::default(), earlier);
            let choice = (&view, &self.moves[..]);
            return self.search.sample(&mut self.runner, choice, &mut self.chance, self.habits.rounds, &mut budget);
        }
        // The search must not foresee the game's own draws.
        let mut root = state.clone();
        root.reseed(self.chance.draw());
        let effort = Effort { rounds: self.habits.rounds, curiosity: CURIOSITY, bytes: usize::MAX };
        self.search.search(&mut self.runner, &root, &self.moves, effort, &mut budget)
    }

    /// Adds the samples of a position whose offers the runner has, with no targets yet. With secrets, each seat sees it differently.
    fn note(&mut self, state: &mut State) -> std::ops::Range<usize> {
        let (first, game, mover) = (self.samples.total, self.runner.game(), [state.turn()]);
        for &viewer in if game.traits().secrets { game.model().turns.movers() } else { &mover } {
            let (bits, reading) = self.search.evaluator.look(state, self.runner.last_offers(), viewer);
            self.samples
                .push(Sample { viewer, phase: reading.phase as u8, evaluation: 0, targets: [0.0; MAX_SEATS] }, bits);
            let evaluation = self.search.evaluator.network().layout.in_thousandths(reading.evaluation);
            self.samples.get_mut(self.samples.total - 1).evaluation = evaluation as i16;
        }
        first..self.samples.total
    }

    /// Gives the positions their targets, from the last to the first.
    fn look_back(&mut self, moments: &[Moment], end: &State) {
        let mut later = end.outcome().map(result_values).map(in_wins);
        for moment in moments.iter().rev() {
            let mut targets = in_wins(moment.values);
            for (target, later) in targets.iter_mut().zip(later.filter(|_| !moment.stands_alone).into_iter().flatten())
            {
                *target += HINDSIGHT * (PATIENCE * later - *target);
            }
            for number in moment.samples.clone() {
                let sample = self.samples.get_mut(number);
                sample.targets = by_side(self.search.evaluator.seats(sample.viewer), targets);
            }
            later = Some(targets);
        }
    }
}

fn in_wins(values: Values) -> [f32; MAX_SEATS] {
    values.map(|value| f32::from(value) / f32::from(WHOLE))
}

fn by_side(seats: &[Seat], by_seat: [f32; MAX_SEATS]) -> [f32; MAX_SEATS] {
    std::array::from_fn(|side| seats.get(side).map_or(0.0, |seat| by_seat[seat.index()]))
}
