//! A first look at a game, in random play: how long and wide it is, and whether there is anything to learn.

use std::time::{Duration, Instant};

use crate::board::Cell;
use crate::game::{Game, Runner};
use crate::lab::LabError;
use crate::network::MAX_CELLS;
use crate::search::Stop;
use crate::search::learned::{Values, result_values};
use crate::state::{Chance, Move, State};

/// Enough games and moves, if their results have varied.
const GAMES: u64 = 200;
const MOVES: u64 = 20_000;
/// A game whose results never vary is given up after this many moves.
const MOST_MOVES: u64 = 2_000_000;
const LONGEST_GAME: u64 = 2000;
const KEPT_POSITIONS: usize = 2000;

#[derive(Default)]
pub(super) struct Survey {
    /// Settled positions, drawn evenly from those of all the games.
    pub positions: Vec<State>,
    /// That of one of the games.
    pub start: State,
    /// The last position of some games that ended.
    pub ends: Vec<State>,
    /// The different results that games had.
    results: Vec<Values>,
    games: u64,
    moves: u64,
    offers: u64,
    has_choices: bool,
    /// Some of the moves that were played from one cell to another.
    pub journeys: Vec<(Cell, Cell)>,
    took: Duration,
}

fn refusal(game: &Game, reason: impl std::fmt::Display) -> LabError {
    LabError::Refused(format!("{} cannot be learned: {reason}", game.rules().name))
}

impl Survey {
    pub fn take(game: &Game, seed: u64, time: Duration, stop: &Stop) -> Result<Self, LabError> {
        let cells = game.model().board().geometry().area();
        if cells > MAX_CELLS {
            return Err(refusal(game, format!("its board is too large, with {cells} cells; the most is {MAX_CELLS}")));
        }
        let (mut survey, began) = (Self::default(), Instant::now());
        let (mut runner, mut chance) = (Runner::new(game), Chance::new(seed));
        let has_time = || began.elapsed() < time && !stop.is_raised();
        while survey.games == 0 || (has_time() && !survey.is_enough()) {
            survey.play(&mut runner, &mut chance, has_time)?;
        }
        survey.took = began.elapsed();
        match survey.flaw().filter(|_| !stop.is_raised()) {
            Some(reason) => Err(refusal(game, reason)),
            None => Ok(survey),
        }
    }

    fn is_enough(&self) -> bool {
        let has_seen_much = self.games >= GAMES && (self.moves >= MOVES || self.games >= 20 * GAMES);
        has_seen_much && (self.results.len() > 1 || !self.has_choices) || self.moves >= MOST_MOVES
    }

    fn play(&mut self, runner: &mut Runner, chance: &mut Chance, has_time: impl Fn() -> bool) -> Result<(), LabError> {
        let mut state = runner.start(chance.draw())?;
        // Where random play finds no result, the players take a win when they see one.
        let is_alert = self.games >= GAMES && self.results.len() < 2 && self.games % 2 == 1;
        self.games += 1;
        self.start.clone_from(&state);
        while let Some(mv) = runner.random_move(&mut state, chance)? {
            if state.ply() >= LONGEST_GAME || (self.moves % 16 == 15 && !has_time()) {
                return Ok(());
            }
            self.note(&state, runner.last_offers().len(), chance);
            if self.journeys.len() < KEPT_POSITIONS {
                self.journeys.extend(mv.from().zip(mv.to()));
            }
            let win = if is_alert { winning_move(runner, &state)? } else { None };
            runner.apply(&mut state, win.unwrap_or(mv))?;
        }
        let movers = runner.game().model().turns.movers();
        if let Some(values) = state.outcome().map(result_values) {
            let result = std::array::from_fn(|side| movers.get(side).map_or(0, |seat| values[seat.index()]));
            if !self.results.contains(&result) {
                self.results.push(result);
            }
        }
        if self.ends.len() < KEPT_POSITIONS {
            self.ends.push(state);
        }
        Ok(())
    }

    fn note(&mut self, state: &State, offers: u64, chance: &mut Chance) {
        self.moves += 1;
        self.offers += offers;
        self.has_choices |= offers > 1;
        if self.positions.len() < KEPT_POSITIONS {
            self.positions.push(state.clone());
        } else if let Some(kept) = self.positions.get_mut(chance.below(self.moves) as usize) {
            kept.clone_from(state);
        }
    }

    fn flaw(&self) -> Option<String> {
        let (games, moves) = (self.games, self.moves);
        Some(match &self.results[..] {
            _ if !self.has_choices && moves >= games => "its players never have a choice".to_owned(),
            [] if games == 1 => format!("it is too slow: one game had made only {moves} moves in {:.1?}", self.took),
            [] => format!(
                "none of {games} trial games ended within {LONGEST_GAME} moves; give it a move limit with a winner"
            ),
            // A few games may end alike by luck.
            [_] if games < GAMES / 4 && moves > 0 => return None,
            [only] if *only == Values::default() => {
                format!("all of {games} trial games were drawn, so no move is better than another")
            }
            [_] => format!("all of {games} trial games had the same result, so no move is better than another"),
            _ => return None,
        })
    }

    /// Whether two players' results are always opposite.
    pub fn is_zero_sum(&self) -> bool {
        self.results.iter().all(|result| result[0] == -result[1])
    }

    pub fn is_mostly_drawn(&self) -> bool {
        let is_won = |end: &&State| end.outcome().is_some_and(|outcome| result_values(outcome) != Values::default());
        2 * self.ends.iter().filter(is_won).count() < self.ends.len()
    }

    pub fn length(&self) -> f64 {
        self.moves.max(1) as f64 / self.games as f64
    }

    /// The moves that a position usually offers.
    pub fn width(&self) -> f64 {
        self.offers.max(1) as f64 / self.moves.max(1) as f64
    }

    /// Fails if too few games of self-play would fit in so much processor time.
    pub fn check_speed(&self, game: &Game, rounds: u64, time: Duration) -> Result<(), LabError> {
        const LEAST_GAMES: f64 = 10.0;
        let each_game = self.took.as_secs_f64() / self.games as f64 * self.width() * rounds as f64;
        if each_game * LEAST_GAMES <= time.as_secs_f64() {
            return Ok(());
        }
        let help =
            if game.program().is_native() { "give it more time" } else { "`rulesmith check` says what is interpreted" };
        Err(refusal(game, format!("it is too slow, at about {each_game:.1} seconds for each game of practice; {help}")))
    }
}

fn winning_move(runner: &mut Runner, state: &State) -> Result<Option<Move>, LabError> {
    let (mut after, mut moves) = (state.clone(), Vec::new());
    runner.legal_moves(&mut after, &mut moves)?;
    for mv in moves {
        after.clone_from(state);
        runner.apply(&mut after, mv)?;
        runner.settle(&mut after)?;
        if after.outcome().is_some_and(|outcome| outcome.winners().contains(state.turn())) {
            return Ok(Some(mv));
        }
    }
    Ok(None)
}
