//! Alpha-beta with iterative deepening, for two players with no secrets and no chance.
//!
//! Positions are scored for the seat at the root, and the sign flips only when the seat to move
//! changes. With a `depth`, the value is exactly plain minimax's. Without one, late moves are
//! searched less deeply and deeper results are reused, which is stronger but not exact.

use super::budget::Budget;
use super::ordering::{Ordering, tag, take_best};
use super::scoring::MAX_ESTIMATE;
use super::settings::{MAX_DEPTH, Settings};
use super::table::{Bound, Entry, Key, Table};
use super::{Agent, Choice, Mind, Scorer, Stop, WIN};
use crate::ruleset::{Diagnostic, Seat};
use crate::state::{Deed, Move, State, View};

/// How far back a restless agent looks, in plies.
const REMEMBERED: usize = 200;

enum Interrupted {
    Budget,
    Script(Diagnostic),
}

impl From<Diagnostic> for Interrupted {
    fn from(fault: Diagnostic) -> Self {
        Self::Script(fault)
    }
}

/// The memory of one ply of the search, which is reused.
#[derive(Default)]
struct Level {
    state: State,
    moves: Vec<Move>,
    ranks: Vec<u64>,
    tried: Vec<Move>,
}

pub(super) struct AlphaBeta {
    mind: Mind,
    scorer: Scorer,
    settings: Settings,
    table: Table,
    ordering: Ordering,
    levels: Vec<Level>,
}

impl AlphaBeta {
    pub fn new(mind: Mind, scorer: Scorer, settings: Settings) -> Self {
        // A shallow search cannot fill a large table.
        let memory =
            settings.depth.filter(|&depth| depth < 7).map_or(settings.memory, |_| settings.memory.min(1 << 20));
        let levels = (0..=MAX_DEPTH).map(|_| Level::default()).collect();
        Self { mind, scorer, settings, table: Table::new(memory), ordering: Ordering::new(), levels }
    }
}

impl Agent for AlphaBeta {
    fn choose(&mut self, view: &View, stop: &Stop) -> Result<Choice, Diagnostic> {
        let budget = Budget::new(self.settings.time, self.settings.nodes, stop);
        let (root, moves) = self.mind.root(view)?;
        let exact = self.settings.depth.is_some();
        let mut choice = Choice::from(moves[0]);
        if moves.len() == 1 && !exact {
            return Ok(choice);
        }
        let mut moves = handicaps(view, &moves, self.settings.restless);
        self.ordering.age();
        let game = self.mind.runner.game();
        let near_limit = root.ply() + u64::from(MAX_DEPTH) >= game.rules().ply_limit;
        let mut search = Search {
            with_ply: game.program().facts().reads_ply || near_limit,
            mind: &mut self.mind,
            scorer: self.scorer,
            table: &mut self.table,
            ordering: &mut self.ordering,
            budget,
            me: root.turn(),
            exact,
            met_horizon: false,
        };
        for depth in 1..=self.settings.depth.unwrap_or(MAX_DEPTH) {
            search.met_horizon = false;
            match search.root(&root, &mut moves, depth, &mut self.levels, &mut choice) {
                Ok(()) => choice.depth = depth,
                Err(Interrupted::Budget) => break,
                Err(Interrupted::Script(fault)) => return Err(fault),
            }
            // A result well within the depth searched will not change.
            let decided =
                choice.score.is_some_and(|score| score.abs() > MAX_ESTIMATE && 2 * (WIN - score.abs()) <= depth as i32);
            if decided || !search.met_horizon {
                break;
            }
        }
        Ok(Choice { nodes: search.budget.nodes, ..choice })
    }
}

/// Each move with what it loses for having been played before. An agent that would shuffle to and
/// fro in a safe position tries something new instead, which gives the other side more to get wrong.
fn handicaps(view: &View, moves: &[Move], restless: u64) -> Vec<(Move, i32)> {
    let recent = || view.events().iter().rev().take(if restless == 0 { 0 } else { REMEMBERED });
    let times = |mv| recent().filter(|it| it.seat == view.seen().turn() && it.deed == Deed::Move(mv)).count();
    moves.iter().map(|&mv| (mv, (restless * times(mv) as u64) as i32)).collect()
}

/// How many plies less the `index`th move is searched at first. It is even, because scores from
/// the two sides' turns do not compare well.
#[inline]
fn reduction(depth: u32, index: usize) -> u32 {
    match (depth, index) {
        (7.., 8..) => 4,
        (3.., 3..) => 2,
        _ => 0,
    }
}

/// One search, from one root.
struct Search<'a> {
    mind: &'a mut Mind,
    scorer: Scorer,
    table: &'a mut Table,
    ordering: &'a mut Ordering,
    budget: Budget,
    me: Seat,
    exact: bool,
    with_ply: bool,
    /// Some line was cut short by the depth, so a deeper search could learn more.
    met_horizon: bool,
}

/// The scores between which the exact one matters, for the player who is choosing.
#[derive(Clone, Copy)]
struct Window {
    alpha: i32,
    beta: i32,
}

impl Search<'_> {
    /// Searches every move, and keeps the best at the front of `moves` and in `choice`.
    fn root(
        &mut self,
        root: &State,
        moves: &mut [(Move, i32)],
        depth: u32,
        levels: &mut [Level],
        choice: &mut Choice,
    ) -> Result<(), Interrupted> {
        let mut window = Window { alpha: -WIN - 1, beta: WIN + 1 };
        for index in 0..moves.len() {
            // A handicap changes an estimate, but never a result.
            let (mv, handicap) = moves[index];
            let raised = |score: i32| if score.abs() < MAX_ESTIMATE / 2 { score + handicap } else { score };
            let score =
                self.try_move(root, mv, index, Window { alpha: raised(window.alpha), ..window }, depth, 0, levels)?;
            let score = 2 * score - raised(score);
            if score > window.alpha {
                window.alpha = score;
                moves[..=index].rotate_right(1);
                (choice.best, choice.score) = (mv, Some(score));
            }
        }
        Ok(())
    }

    /// The score of the `index`th move tried: the first in full, the others first only as far as
    /// it takes to show that they are no better.
    #[expect(clippy::too_many_arguments, reason = "this is the state of one node")]
    #[inline]
    fn try_move(
        &mut self,
        state: &State,
        mv: Move,
        index: usize,
        window: Window,
        depth: u32,
        ply: u32,
        levels: &mut [Level],
    ) -> Result<i32, Interrupted> {
        if index > 0 && depth > 1 {
            let narrow = Window { beta: window.alpha + 1, ..window };
            let reduction = if self.exact { 0 } else { reduction(depth, index) };
            let mut score = self.after(state, mv, narrow, depth - 1 - reduction, ply + 1, levels)?;
            if score > window.alpha && reduction > 0 {
                score = self.after(state, mv, narrow, depth - 1, ply + 1, levels)?;
            }
            if score <= window.alpha || score >= window.beta {
                return Ok(score);
            }
        }
        self.after(state, mv, window, depth - 1, ply + 1, levels)
    }

    /// The score, for whoever moves in `parent`, of the position after `mv`.
    fn after(
        &mut self,
        parent: &State,
        mv: Move,
        window: Window,
        depth: u32,
        ply: u32,
        levels: &mut [Level],
    ) -> Result<i32, Interrupted> {
        // 1. Play the move, if the budget allows.
        let (Some((level, deeper)), true) = (levels.split_first_mut(), self.budget.take()) else {
            return Err(Interrupted::Budget);
        };
        let runner = &mut self.mind.runner;
        level.state.clone_from(parent);
        runner.apply(&mut level.state, mv)?;

        // 2. Score a finished game, or a position at the horizon.
        if depth == 0 {
            runner.settle(&mut level.state)?;
        } else {
            runner.legal_moves(&mut level.state, &mut level.moves)?;
        }
        if depth == 0 || level.state.is_over() {
            self.met_horizon |= !level.state.is_over();
            let score = self.scorer.score(runner, &mut level.state, self.me, ply)?;
            return Ok(if parent.turn() == self.me { score } else { -score });
        }

        // 3. Otherwise search on, from the other side unless the same seat moves again.
        if level.state.turn() == parent.turn() {
            return self.node(level, window, depth, ply, deeper);
        }
        Ok(-self.node(level, Window { alpha: -window.beta, beta: -window.alpha }, depth, ply, deeper)?)
    }

    /// The score of a position whose moves are listed, for the seat to move.
    fn node(
        &mut self,
        level: &mut Level,
        mut window: Window,
        depth: u32,
        ply: u32,
        deeper: &mut [Level],
    ) -> Result<i32, Interrupted> {
        let Level { state, moves, ranks, tried } = level;

        // 4. Use what the table knows, except next to the horizon, where asking costs more than it
        // saves. Scores are for `me`, so that is part of the key.
        let key = (depth > 1).then(|| {
            let hash = self.mind.runner.game().model().search_key(state) ^ self.me.index() as u64;
            Key::new(hash, if self.with_ply { state.ply() + 1 } else { 0 })
        });
        let known = key.and_then(|key| self.table.get(key, ply));
        if let Some(entry) = known.filter(|it| if self.exact { it.depth == depth } else { it.depth >= depth }) {
            let settles = match entry.bound {
                Bound::Exact => true,
                Bound::Lower => entry.score >= window.beta,
                Bound::Upper => entry.score <= window.alpha,
            };
            if settles {
                self.met_horizon = true;
                return Ok(entry.score);
            }
        }

        // 5. Try the moves, most promising first, until one is too good for the other side to allow.
        let (seat, remembered) = (state.turn(), known.map(|it| it.best));
        self.ordering.rank(seat, ply, remembered, moves, ranks);
        tried.clear();
        let mut best = Entry { score: -WIN - 1, bound: Bound::Upper, depth, best: remembered.unwrap_or(0) };
        for index in 0..moves.len() {
            let mv = moves[take_best(ranks)];
            tried.push(mv);
            best.score = best.score.max(self.try_move(state, mv, index, window, depth, ply, deeper)?);
            if best.score > window.alpha {
                (window.alpha, best.bound, best.best) = (best.score, Bound::Exact, tag(mv));
            }
            if best.score >= window.beta {
                best.bound = Bound::Lower;
                self.ordering.reward(seat, ply, depth, tried);
                break;
            }
        }

        // 6. Remember the result.
        key.into_iter().for_each(|key| self.table.put(key, ply, best));
        Ok(best.score)
    }
}
