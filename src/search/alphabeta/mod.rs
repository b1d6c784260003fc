//! Alpha-beta with iterative deepening, for games with no secrets and no chance.
//!
//! Positions are scored for the seat at the root, and all but its allies are taken to be
//! against it. With a `depth`, the value is exactly plain minimax's. Without one, late moves are
//! searched less deeply, captures are played out beyond the horizon, and deeper results are
//! reused, which is stronger but not exact. Threads each search the whole tree, in orders of
//! their own, and help each other only through the table.

mod captures;
mod judge;
mod ordering;
mod search;
mod selective;
mod table;

use std::sync::Arc;

pub(super) use captures::can_capture;
pub(crate) use selective::is_quiet;

use super::budget::Budget;
use super::learned::{Evaluator, squash};
use super::scoring::MAX_ESTIMATE;
use super::settings::{MAX_DEPTH, Settings};
use super::threads::together;
use super::{Agent, Choice, Limits, Mind, Scorer, Stop, WIN};
use crate::game::Game;
use crate::game::History;
use crate::network::Network;
use crate::ruleset::Diagnostic;
use crate::script::Hook;
use crate::state::{Chance, Deed, Move, View};
use captures::Worths;
use judge::Judge;
use ordering::Ordering;
use search::{Interrupted, Level, MAX_CAPTURES, Search};
use table::Table;

/// How far back a restless agent looks, in plies.
const REMEMBERED: usize = 200;
/// About how much of a table one thread fills in a second. A larger one would only be slower.
const BYTES_A_SECOND: f64 = 24e6;

/// What one thread keeps from move to move.
struct Worker {
    mind: Mind,
    judge: Judge,
    ordering: Ordering,
    levels: Vec<Level>,
}

pub(super) struct AlphaBeta {
    workers: Vec<Worker>,
    as_built: Settings,
    /// Under the present limits.
    settings: Settings,
    table: Table,
}

fn table_bytes(settings: &Settings) -> usize {
    let by_time = settings
        .time
        .map(|it| (it.as_secs_f64() * BYTES_A_SECOND) as usize)
        .map(|it| it.saturating_mul(settings.workers()));
    let by_nodes = settings.nodes.map(|it| it.saturating_mul(8) as usize);
    let by_depth = settings.depth.filter(|&depth| depth < 7).map(|_| 0);
    [by_time, by_nodes, by_depth]
        .into_iter()
        .flatten()
        .min()
        .map_or(settings.memory, |it| it.max(1 << 20).min(settings.memory))
}

impl AlphaBeta {
    pub fn new(game: &Game, seed: u64, scorer: Scorer, network: Option<&Arc<Network>>, settings: Settings) -> Self {
        let worker = |place: usize| Worker {
            mind: Mind::new(game, if place == 0 { seed } else { Chance::derive(seed, place as u64) }),
            judge: network
                .map_or(Judge::Script(scorer), |it| Judge::Network(Box::new(Evaluator::new(game, Arc::clone(it))))),
            ordering: Ordering::new(),
            levels: (0..=MAX_DEPTH + MAX_CAPTURES).map(|_| Level::default()).collect(),
        };
        Self {
            workers: (0..settings.workers()).map(worker).collect(),
            as_built: settings,
            settings,
            table: Table::new(table_bytes(&settings)),
        }
    }
}

impl Agent for AlphaBeta {
    fn choose(&mut self, view: &View, stop: &Stop) -> Result<Choice, Diagnostic> {
        let Self { workers, settings, table, .. } = self;
        let results = together(&mut workers[..settings.workers()], stop, |worker, place, stop| {
            worker.deepen(view, settings, table, place, stop)
        });
        let choices = results.into_iter().collect::<Result<Vec<_>, _>>()?;
        let deepest = choices.iter().rev().max_by_key(|it| it.depth).unwrap_or(&choices[0]);
        Ok(Choice { nodes: choices.iter().map(|it| it.nodes).sum(), ..*deepest })
    }

    fn limit(&mut self, limits: Limits) {
        self.settings = self.as_built.limited(limits);
        if table_bytes(&self.settings) > 2 * self.table.bytes() {
            self.table = Table::new(table_bytes(&self.settings));
        }
    }
}

impl Worker {
    fn deepen(
        &mut self,
        view: &View,
        settings: &Settings,
        table: &Table,
        place: usize,
        stop: &Stop,
    ) -> Result<Choice, Diagnostic> {
        let budget = Budget::new(settings.time, settings.nodes, stop);
        let ((root, moves), exact) = (self.mind.root(view)?, settings.depth.is_some());
        let mut choice = Choice::from(moves[0]);
        if moves.len() == 1 && !exact && view.barred().is_empty() {
            return Ok(choice);
        }
        let mut moves = handicaps(view, &moves, settings.restless);
        self.ordering.age();
        let game = self.mind.runner.game().clone();
        let near_limit = root.ply() + u64::from(MAX_DEPTH) >= game.rules().ply_limit;
        let traits = game.traits();
        let repetition_draws = traits.history == History::Draws && !exact;
        let mut search = Search {
            with_ply: traits.reads_ply || near_limit,
            minds_way: traits.history != History::Unused && !repetition_draws,
            repetition_draws,
            worths: Worths::measure(&mut self.mind.runner, &mut self.judge, &root),
            runner: &mut self.mind.runner,
            model: game.model(),
            ordering: &mut self.ordering,
            quiescence: settings.quiescence && !exact,
            me: root.turn(),
            team: game.rules().allies(root.turn()).collect(),
            met_horizon: false,
            prunes: self.judge.is_calibrated() && !exact,
            margin: settings.selective.filter(|_| !exact),
            has_threats: game.program().hook(Hook::Legal).is_some(),
            longest_extension: 0,
            judge: &mut self.judge,
            table,
            budget,
            exact,
        };
        // Every other helper keeps a ply ahead.
        let ahead = place as u32 % 2;
        for depth in (1 + ahead..=settings.depth.unwrap_or(MAX_DEPTH)).step_by(1 + ahead as usize) {
            search.met_horizon = false;
            match search.root(&root, &mut moves, depth as i32, &mut self.levels, &mut choice) {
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
        let outlook = choice.score.filter(|_| search.judge.is_calibrated()).map(outlook);
        Ok(Choice { nodes: search.budget.nodes, outlook, ..choice })
    }
}

/// The result that a network's score stands for, in percent.
fn outlook(score: i32) -> u8 {
    (50.0 + 50.0 * squash(score as f32 / 1000.0)).round() as u8
}

/// Each move with what it loses for having been played before. An agent that would shuffle to and
/// fro in a safe position tries something new instead, which gives the other side more to get wrong.
fn handicaps(view: &View, moves: &[Move], restless: u64) -> Vec<(Move, i32)> {
    let recent = || view.events().iter().rev().take(if restless == 0 { 0 } else { REMEMBERED });
    let times = |mv| recent().filter(|it| it.seat == view.seen().turn() && it.deed == Deed::Move(mv)).count();
    moves.iter().map(|&mv| (mv, (restless * times(mv) as u64) as i32)).collect()
}
