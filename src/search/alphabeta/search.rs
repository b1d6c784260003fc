//! One thread's search of one root to one depth.

use super::captures::{Worths, is_capture, prey};
use super::judge::Judge;
use super::ordering::{Ordering, tag, take_best};
use super::selective;
use super::table::{Bound, Entry, Key, Table};
use crate::game::Runner;
use crate::ruleset::{Diagnostic, Seat};
use crate::search::budget::Budget;
use crate::search::scoring::{MAX_ESTIMATE, result};
use crate::search::settings::MAX_DEPTH;
use crate::search::{Choice, WIN};
use crate::state::{Model, Move, PLY, State};

/// How many captures in a row are played beyond the horizon, where the depth is below zero.
pub(super) const MAX_CAPTURES: u32 = 6;

/// Within so many plies of the horizon, a position is not searched if it is too good by this much for each of them.
const SETTLED_DEPTH: i32 = 5;
const SETTLED_MARGIN: i32 = 300;

pub(super) enum Interrupted {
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
pub(super) struct Level {
    state: State,
    /// In a selective search: the seat to move has to answer a threat.
    is_pressed: bool,
    moves: Vec<Move>,
    ranks: Vec<u64>,
    tried: Vec<Move>,
}

/// How many plies less the `index`th move is searched at first. It is even, because scores from
/// the two sides' turns do not compare well.
#[inline]
fn reduction(depth: i32, index: usize) -> i32 {
    match (depth, index) {
        (7.., 8..) => 4,
        (3.., 3..) => 2,
        _ => 0,
    }
}

/// One search, from one root.
pub(super) struct Search<'a> {
    pub runner: &'a mut Runner,
    pub model: &'a Model,
    pub judge: &'a mut Judge,
    pub table: &'a Table,
    pub ordering: &'a mut Ordering,
    pub worths: Worths,
    pub budget: Budget,
    pub me: Seat,
    /// The seats that play for `me`. All others play against.
    pub team: crate::state::Seats,
    pub exact: bool,
    pub quiescence: bool,
    /// The judge is trusted to cut short the lines that look settled.
    pub prunes: bool,
    /// If the search is selective, about the most that a quiet move changes a score by.
    pub margin: Option<i32>,
    /// The rules have a `legal`, by which a threat is told.
    pub has_threats: bool,
    /// Lines of threats are searched deeper up to this ply.
    pub longest_extension: u32,
    pub with_ply: bool,
    /// The rules ask about repetitions, so a score may hold only for one way to a position.
    pub minds_way: bool,
    /// A position that has stood before is taken for a draw.
    pub repetition_draws: bool,
    /// Some line was cut short by the depth, so a deeper search could learn more.
    pub met_horizon: bool,
}

/// The scores between which the exact one matters, for the player who is choosing.
#[derive(Clone, Copy)]
struct Window {
    alpha: i32,
    beta: i32,
}

impl Window {
    /// Otherwise the only question is whether a score is above `alpha`.
    #[inline]
    fn is_open(self) -> bool {
        self.alpha + 1 < self.beta
    }
}

impl Search<'_> {
    /// Searches every move, and keeps the best at the front of `moves` and in `choice`.
    pub fn root(
        &mut self,
        root: &State,
        moves: &mut [(Move, i32)],
        depth: i32,
        levels: &mut [Level],
        choice: &mut Choice,
    ) -> Result<(), Interrupted> {
        let mut window = Window { alpha: -WIN - 1, beta: WIN + 1 };
        self.longest_extension = (2 * depth as u32).min(MAX_DEPTH - depth as u32);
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
        depth: i32,
        ply: u32,
        levels: &mut [Level],
    ) -> Result<i32, Interrupted> {
        if index > 0 && depth > 1 {
            let narrow = Window { beta: window.alpha + 1, ..window };
            let reduction = if self.exact || is_capture(prey(self.model, state), mv) {
                0
            } else if self.margin.is_some() {
                selective::reduction(depth, index, window.is_open())
            } else {
                reduction(depth, index)
            };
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
        depth: i32,
        ply: u32,
        levels: &mut [Level],
    ) -> Result<i32, Interrupted> {
        // 1. Play the move, if the budget allows.
        let (Some((level, deeper)), true) = (levels.split_first_mut(), self.budget.take()) else {
            return Err(Interrupted::Budget);
        };
        level.state.clone_from(parent);
        self.runner.apply(&mut level.state, mv)?;
        self.arrive(parent.turn(), level, window, depth, ply, deeper)
    }

    /// The score, for `mover`, of the unsettled position that its move has led to.
    #[inline(always)]
    fn arrive(
        &mut self,
        mover: Seat,
        level: &mut Level,
        window: Window,
        mut depth: i32,
        ply: u32,
        deeper: &mut [Level],
    ) -> Result<i32, Interrupted> {
        self.runner.settle(&mut level.state)?;

        // 2. Score a finished game. A position that has come round once can be brought round again, for a draw.
        if let Some(outcome) = level.state.outcome() {
            let score = result(outcome, self.me) * (WIN - ply as i32);
            return Ok(if self.team.contains(mover) { score } else { -score });
        } else if self.repetition_draws && depth >= 0 && self.runner.is_repeated(&level.state) {
            self.met_horizon = true;
            return Ok(0);
        }

        level.is_pressed = self.margin.is_some() && selective::is_pressed(self.runner, &mut level.state);
        if level.is_pressed && depth >= 0 && ply < self.longest_extension {
            depth += 1;
        }

        // 3. Otherwise search on, from the other side if the turn has gone to it.
        let (sign, window) = if self.team.contains(level.state.turn()) == self.team.contains(mover) {
            (1, window)
        } else {
            (-1, Window { alpha: -window.beta, beta: -window.alpha })
        };
        Ok(sign
            * if depth <= 0 {
                self.horizon(level, window, depth, ply, deeper)?
            } else {
                self.node(level, window, depth, ply, deeper)?
            })
    }

    /// The score of a settled position at the horizon: its estimate, unless a capture does better.
    #[inline]
    fn horizon(
        &mut self,
        level: &mut Level,
        mut window: Window,
        depth: i32,
        ply: u32,
        deeper: &mut [Level],
    ) -> Result<i32, Interrupted> {
        let Level { state, is_pressed, moves, ranks, .. } = level;
        self.met_horizon = true;
        let is_last = !self.quiescence || depth <= -(MAX_CAPTURES as i32);
        let must_move = *is_pressed && !is_last;
        let standing = if must_move { -WIN - 1 } else { self.estimate(state)? };
        if is_last || standing >= window.beta {
            return Ok(standing);
        }
        let mut best = standing;
        moves.clear();
        if must_move {
            self.runner.last_offers().list(moves);
        } else {
            self.runner.last_offers().list_onto(prey(self.model, state), moves);
        }
        ranks.clear();
        ranks.extend(
            moves.iter().zip(0..).map(|(&mv, index): (_, u64)| u64::from(self.worths.promise(state, mv)) << 32 | index),
        );
        for _ in 0..moves.len() {
            window.alpha = window.alpha.max(best);
            let mv = moves[take_best(ranks)];
            if let Some(margin) = self.margin.filter(|_| !must_move) {
                let hope = standing.saturating_add(self.worths.gain(state, mv) + 2 * margin);
                if hope <= window.alpha {
                    best = best.max(hope);
                    continue;
                }
            }
            if best < window.beta && self.runner.allows(state, mv)? {
                best = best.max(self.after(state, mv, window, depth - 1, ply + 1, deeper)?);
            }
        }
        Ok(best)
    }

    /// The score of a settled position, for the seat to move.
    fn node(
        &mut self,
        level: &mut Level,
        mut window: Window,
        mut depth: i32,
        ply: u32,
        deeper: &mut [Level],
    ) -> Result<i32, Interrupted> {
        let Level { state, is_pressed, moves, ranks, tried } = level;

        // 4. Use what the table knows, except next to the horizon, where asking costs more than it
        // saves. Scores are for `me`, so that is part of the key.
        let consultations = self.runner.consultations();
        let key = (depth > 1 || self.margin.is_some()).then(|| self.key(state, 0));
        let key_with_way = key.filter(|_| self.minds_way).map(|_| self.key(state, self.runner.way_key(state)));
        let known_by_way = key_with_way.and_then(|key| self.table.get(key, ply));
        let known = known_by_way.or_else(|| self.table.get(key?, ply));
        if let Some(entry) = known.filter(|it| if self.exact { it.depth == depth } else { it.depth >= depth }) {
            let settles = match entry.bound {
                Bound::Exact => true,
                Bound::Lower => entry.score >= window.beta,
                Bound::Upper => entry.score <= window.alpha,
            };
            if settles {
                self.met_horizon = true;
                if known_by_way.is_some() {
                    self.runner.consult();
                }
                return Ok(entry.score);
            }
        }

        // 5. Stop if the position is too good as it stands, or even after a pass.
        let bets = self.margin.filter(|_| !*is_pressed && !window.is_open() && window.beta.abs() < MAX_ESTIMATE);
        let settled_margin = match self.margin {
            Some(_) => bets,
            None => (self.prunes && ply >= 2 && window.beta > -MAX_ESTIMATE).then_some(SETTLED_MARGIN),
        };
        let settled_margin = settled_margin.filter(|_| depth <= SETTLED_DEPTH);
        let standing = if bets.or(settled_margin).is_some() { self.estimate(state)? } else { 0 };
        if settled_margin.is_some_and(|margin| standing - margin * depth >= window.beta) {
            self.met_horizon = true;
            return Ok(standing);
        }
        moves.clear();
        self.runner.last_offers().list(moves);
        let may_pass = depth >= 2 && standing >= window.beta && moves.len() >= selective::LEAST_OFFERS_TO_PASS;
        if bets.is_some() && may_pass && self.holds_after_pass(state, window, depth, ply, deeper)? {
            self.met_horizon = true;
            return Ok(window.beta);
        }
        if self.margin.is_some() && known.is_none() && depth >= 4 {
            // With no move to try first, a shallower search finds one for the next round.
            depth -= 1;
        }

        // 6. Try the moves, most promising first, until one is too good for the other side to allow.
        let (seat, remembered) = (state.turn(), known.map(|it| it.best));
        let (prey, worths) = (if self.quiescence { prey(self.model, state) } else { &[] }, &self.worths);
        self.ordering.rank(
            seat,
            ply,
            remembered,
            moves,
            |mv| if is_capture(prey, mv) { worths.promise(state, mv) } else { 0 },
            ranks,
        );
        tried.clear();
        let mut best = Entry { score: -WIN - 1, bound: Bound::Upper, depth, best: remembered.unwrap_or(0) };
        for _ in 0..moves.len() {
            let mv = moves[take_best(ranks)];
            if let Some(margin) = bets.filter(|_| best.score > -MAX_ESTIMATE)
                && selective::is_hopeless(depth, tried.len(), window.alpha - standing, margin)
                && !is_capture(prey, mv)
            {
                // Captures come first, so only quiet moves are left. Of those, a threat may still turn the game.
                self.met_horizon = true;
                let Some(next) = deeper.first_mut().filter(|_| self.has_threats) else { break };
                if !selective::is_sharp(self.runner, &self.worths, state, mv, &mut next.state) {
                    continue;
                }
            }
            if !self.runner.allows(state, mv)? {
                continue;
            }
            best.score = best.score.max(self.try_move(state, mv, tried.len(), window, depth, ply, deeper)?);
            tried.push(mv);
            if best.score > window.alpha {
                (window.alpha, best.bound, best.best) = (best.score, Bound::Exact, tag(mv));
            }
            if best.score >= window.beta {
                best.bound = Bound::Lower;
                self.ordering.reward(seat, ply, depth, tried);
                break;
            }
        }

        // 7. Remember the result: for this way here alone, if the rules have asked about it.
        if let Some(key) = key_with_way.filter(|_| self.runner.consultations() != consultations).or(key) {
            self.table.put(key, ply, best);
        }
        Ok(best.score)
    }

    /// Whether a position would reach `beta` even if its player let the turn go by.
    fn holds_after_pass(
        &mut self,
        state: &State,
        window: Window,
        depth: i32,
        ply: u32,
        levels: &mut [Level],
    ) -> Result<bool, Interrupted> {
        let Some((level, deeper)) = levels.split_first_mut() else { return Ok(false) };
        level.state.clone_from(state);
        level.state.words[PLY] += 1;
        self.model.turns.pass(&mut level.state);
        let depth = (depth - 1 - selective::pass_reduction(depth)).max(0);
        match self.arrive(state.turn(), level, window, depth, ply + 1, deeper) {
            Ok(score) => Ok(score >= window.beta),
            // The rules need not be written for a position that only a pass leads to.
            Err(Interrupted::Script(_)) => Ok(false),
            Err(Interrupted::Budget) => Err(Interrupted::Budget),
        }
    }

    /// For the seat to move.
    #[inline]
    fn estimate(&mut self, state: &mut State) -> Result<i32, Diagnostic> {
        let estimate = self.judge.estimate(self.runner, state, self.me)?;
        Ok(if self.team.contains(state.turn()) { estimate } else { -estimate })
    }

    #[inline]
    fn key(&self, state: &State, way: u64) -> Key {
        let hash = self.model.search_key(state) ^ way ^ self.me.index() as u64;
        Key::new(hash, if self.with_ply { state.ply() + 1 } else { 0 })
    }
}
