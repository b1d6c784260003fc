//! One game of a network against itself, and what there is to learn from it.
//!
//! Many cheap games teach more than a few good ones. A position's target is what a short search made of it, blended
//! with how the game went on.

use std::ops::Range;
use std::sync::Arc;

use super::recipe::{Recipe, Teacher};
use super::samples::{Sample, Samples};
use crate::game::{Game, Runner};
use crate::network::{Method, Network};
use crate::ruleset::{Diagnostic, MAX_SEATS, Seat};
use crate::search::learned::{BestFirst, Effort, Evaluator, Values, Verdict, WHOLE, result_values, squash};
use crate::search::{Agent, Blueprint, Budget, Stop, is_quiet};
use crate::state::{Chance, Move, State, View};

/// What each ply takes from a result.
const PATIENCE: f32 = 0.998;
const CURIOSITY: f32 = 0.15;

/// How the games are played.
#[derive(Clone, Copy)]
pub(super) struct Habits {
    /// Of a best-first search, for each move.
    pub rounds: u64,
    /// The most random moves that open a game.
    pub opening: u64,
    /// A game is left unfinished after this many moves.
    pub longest: usize,
    pub recipe: Recipe,
}

/// One position of the game.
struct Moment {
    /// Its samples, one for each seat that has looked at it.
    samples: Range<usize>,
    /// Missing if the search gave no score, as for a forced move.
    values: Option<Values>,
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
        let mut tactician = self.tactician(network)?;
        let mut moments = Vec::new();
        loop {
            self.runner.legal_moves(&mut state, &mut self.moves)?;
            if state.is_over() || moments.len() >= self.habits.longest || !goes_on() {
                break;
            }
            let (best, mut moment) = match &mut tactician {
                Some(agent) => self.consult(agent.as_mut(), &mut state)?,
                None => {
                    let (samples, verdict) = (self.note(&mut state), self.think(&state)?);
                    (verdict.best, Moment { samples, values: Some(verdict.values), stands_alone: verdict.is_solved })
                }
            };
            let is_random = self.chance.below(100) < self.habits.recipe.mistakes;
            let mv = if is_random { self.moves[self.chance.below(self.moves.len() as u64) as usize] } else { best };
            moment.stands_alone |= mv != best;
            moments.push(moment);
            self.runner.apply(&mut state, mv)?;
        }
        self.look_back(&moments, &state);
        Ok(moments.len())
    }

    fn tactician(&mut self, network: &Arc<Network>) -> Result<Option<Box<dyn Agent>>, Diagnostic> {
        let Teacher::AlphaBeta(limit) = self.habits.recipe.teacher else { return Ok(None) };
        let blueprint = Blueprint::with_network(self.runner.game(), network, Method::Selective, limit);
        Ok(Some(blueprint.map_err(|refusal| Diagnostic::new(refusal.0))?.build(self.chance.draw())))
    }

    /// Asks alpha-beta about a position of a game for two, and notes the position if it is quiet. Returns the best move too.
    fn consult(&mut self, agent: &mut dyn Agent, state: &mut State) -> Result<(Move, Moment), Diagnostic> {
        let (game, mover) = (self.runner.game().clone(), state.turn());
        let earlier = self.runner.earlier(state).to_vec();
        let choice = agent.choose(&View::new(game.model(), state, Some(mover), Arc::default(), earlier), &self.stop)?;
        let values = choice.score.map(|score| {
            let (mut values, value) = (Values::default(), (squash(score as f32 / 1000.0) * f32::from(WHOLE)) as i16);
            values[mover.index()] = value;
            values[game.model().turns.next(mover).index()] = -value;
            values
        });
        let is_quiet = values.is_some() && is_quiet(&mut self.runner, state, choice.best);
        let samples = if is_quiet { self.note(state) } else { 0..0 };
        Ok((choice.best, Moment { samples, values, stands_alone: false }))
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
    fn note(&mut self, state: &mut State) -> Range<usize> {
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
        let hindsight = self.habits.recipe.hindsight;
        for moment in moments.iter().rev() {
            let Some(mut targets) = moment.values.map(in_wins) else { continue };
            for (target, later) in targets.iter_mut().zip(later.filter(|_| !moment.stands_alone).into_iter().flatten())
            {
                *target += hindsight * (PATIENCE * later - *target);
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
