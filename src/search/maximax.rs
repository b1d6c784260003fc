//! Maximax: each player takes the move that is best by their own score. At depth 1 it is `greedy`.

use super::budget::Budget;
use super::settings::Settings;
use super::{Agent, Choice, Mind, Scorer, Stop};
use crate::ruleset::Diagnostic;
use crate::state::{Move, State, View};

const DEFAULT_DEPTH: u32 = 2;

pub(super) struct Maximax {
    mind: Mind,
    scorer: Scorer,
    settings: Settings,
}

/// The end of the line that follows a move, and its score for the mover.
struct Line {
    first: Move,
    end: State,
    plies: u32,
    score: i32,
}

impl Maximax {
    pub fn new(mind: Mind, scorer: Scorer, settings: Settings) -> Self {
        Self { mind, scorer, settings }
    }

    /// The best line for the seat to move. The first of equals wins, so `moves` must be shuffled.
    fn best_line(
        &mut self,
        state: &State,
        moves: &[Move],
        ply: u32,
        depth: u32,
        budget: &mut Budget,
    ) -> Result<Option<Line>, Diagnostic> {
        let mut best: Option<Line> = None;
        let mut replies = Vec::new();
        for &first in moves {
            if !budget.take() {
                break;
            }
            let (mut end, mut plies) = (state.clone(), ply + 1);
            self.mind.runner.apply(&mut end, first)?;
            // Whoever chose after a sealed order would see it.
            self.mind.runner.finish_round(&mut end, state.turn(), &mut self.mind.chance)?;
            if plies < depth {
                self.mind.runner.legal_moves(&mut end, &mut replies)?;
                self.mind.chance.shuffle(&mut replies);
                if let Some(line) = self.best_line(&end, &replies, plies, depth, budget)? {
                    (end, plies) = (line.end, line.plies);
                }
            } else {
                self.mind.runner.settle(&mut end)?;
            }
            let (runner, mover) = (&mut self.mind.runner, state.turn());
            let score = if self.settings.results {
                self.scorer.score(runner, &mut end, mover, plies)?
            } else {
                self.scorer.estimate(runner, &mut end, mover)?
            };
            if best.as_ref().is_none_or(|best| score > best.score) {
                best = Some(Line { first, end, plies, score });
            }
        }
        Ok(best)
    }
}

impl Agent for Maximax {
    fn limit(&mut self, limits: super::Limits) {
        (self.settings.time, self.settings.nodes) = (limits.time, limits.nodes);
    }

    fn choose(&mut self, view: &View, stop: &Stop) -> Result<Choice, Diagnostic> {
        let mut budget = Budget::new(self.settings.time, self.settings.nodes, stop);
        let (state, moves) = self.mind.root(view)?;
        let deepest = self.settings.depth.unwrap_or(DEFAULT_DEPTH);
        // A search that a limit cuts short has not seen every move, so shallower ones go first, to fall back on.
        let is_limited = self.settings.time.is_some() || self.settings.nodes.is_some();
        let mut choice = Choice::from(moves[0]);
        for depth in if is_limited { 1 } else { deepest }..=deepest {
            let Some(line) = self.best_line(&state, &moves, 0, depth, &mut budget)? else { break };
            if !budget.is_spent() || choice.score.is_none() {
                let depth = if budget.is_spent() { 0 } else { line.plies };
                choice = Choice { score: Some(line.score), depth, ..line.first.into() };
            }
        }
        Ok(Choice { nodes: budget.nodes, ..choice })
    }
}
