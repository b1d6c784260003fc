//! `[turns] minimise`: a move is legal only if it begins one of the ways to play the turn that leave some number least.

use super::Game;
use super::judge::Judge;
use super::runner::{Runner, Scripted};
use crate::script::{Hook, Routine, Trail};
use crate::state::{Move, State};

/// The most moves that are tried to judge one position, and the most of one turn.
const MAX_TRIED: u32 = 200_000;
const MAX_DEPTH: usize = 64;

/// Room to play one move of a turn, and to list those that may follow it.
#[derive(Default)]
struct Level {
    state: State,
    moves: Vec<Move>,
}

/// It has a runner of its own, since the one that asks is going through its offers.
struct Planner {
    runner: Runner,
    rules: Rules,
    levels: Vec<Level>,
    /// The position that was last judged, and the least that a turn can leave there.
    judged: Level,
    least: Option<i64>,
    tried: u32,
}

#[derive(Clone, Copy)]
struct Rules {
    moves: Routine,
    legal: Routine,
    minimised: Routine,
}

pub(super) fn judge(game: &Game) -> Option<Box<dyn Judge>> {
    let program = game.program();
    let rules =
        Rules { minimised: program.minimised()?, moves: program.hook(Hook::Moves)?, legal: program.hook(Hook::Legal)? };
    let runner = Runner::with_lookahead(game, game.lookahead.map(|make| make(game)));
    Some(Box::new(Planner { runner, rules, levels: Vec::new(), judged: Level::default(), least: None, tried: 0 }))
}

impl Judge for Planner {
    fn allows(&mut self, state: &State, mv: Move, trail: &mut Trail) -> Scripted<bool> {
        std::mem::swap(trail, self.runner.workspace.trail_mut());
        let verdict = self.is_among_least(state, mv);
        self.runner.note(state, false);
        std::mem::swap(trail, self.runner.workspace.trail_mut());
        verdict
    }
}

impl Planner {
    /// Whether an offered move passes `legal`, and no other leads to less.
    fn is_among_least(&mut self, state: &State, mv: Move) -> Scripted<bool> {
        self.tried = 0;
        let Some(own) = self.least_after(state, mv, 0)? else { return Ok(false) };
        if own == 0 {
            return Ok(true);
        }
        if let Some(least) = self.least.take().filter(|_| self.judged.state == *state) {
            self.least = Some(least);
            return Ok(own <= least);
        }
        let mut root = std::mem::take(&mut self.judged);
        root.state.clone_from(state);
        let least = self.least_from(&mut root, 0)?.unwrap_or(own);
        (self.judged, self.least) = (root, Some(least));
        Ok(own <= least)
    }

    /// The least over a position's legal moves, if it has any.
    fn least_from(&mut self, level: &mut Level, depth: usize) -> Scripted<Option<i64>> {
        level.moves.clear();
        self.runner.note(&level.state, false);
        self.runner.offers(self.rules.moves, level.state.turn(), &mut level.state)?.list(&mut level.moves);
        let mut least: Option<i64> = None;
        for &mv in &level.moves {
            least = self.least_after(&level.state, mv, depth)?.into_iter().chain(least).min();
            if least == Some(0) {
                break;
            }
        }
        Ok(least)
    }

    /// The least that the turn can leave if it goes on with this move, unless `legal` refuses that.
    fn least_after(&mut self, state: &State, mv: Move, depth: usize) -> Scripted<Option<i64>> {
        self.tried += 1;
        if self.tried > MAX_TRIED || depth == MAX_DEPTH {
            let message = format!(
                "to find the least of this, more than {MAX_TRIED} moves would be tried, or {MAX_DEPTH} in one turn"
            );
            return Err(self.runner.game().program().blame(self.rules.minimised, message));
        }
        self.levels.resize_with(self.levels.len().max(depth + 1), Level::default);
        let mut level = std::mem::take(&mut self.levels[depth]);
        level.state.clone_from(state);
        let least = self.play_on(&mut level, mv, depth);
        self.levels[depth] = level;
        least
    }

    fn play_on(&mut self, level: &mut Level, mv: Move, depth: usize) -> Scripted<Option<i64>> {
        let (mover, Rules { legal, minimised, .. }) = (level.state.turn(), self.rules);
        self.runner.note(&level.state, true);
        self.runner.act(&mut level.state, mv)?;
        let is_exempt = self.runner.game().model().actions[mv.action()].always_legal;
        if !is_exempt && self.runner.call(legal, mover, &mut level.state)? == 0 {
            return Ok(None);
        }
        // Nothing is less than nothing, so the search can stop there.
        let left = self.runner.call(minimised, mover, &mut level.state)?.max(0);
        if left == 0 || !self.runner.goes_on(&mut level.state)? {
            return Ok(Some(left));
        }
        Ok(Some(self.least_from(level, depth + 1)?.unwrap_or(left)))
    }
}
