//! What the end of a playout is worth to each seat, from 0 to 1.

use super::Scorer;
use super::scoring::result;
use crate::game::Runner;
use crate::ruleset::{Diagnostic, MAX_SEATS};
use crate::state::State;

/// What each ply takes from a result, so that wins come soon and losses late.
const PATIENCE: f32 = 0.999;

pub(super) type Rewards = [f32; MAX_SEATS];

pub(super) struct Rewarder {
    pub scorer: Scorer,
    /// Each seat's score at the root, and how far scores usually move from there.
    scores: [f32; MAX_SEATS],
    usual_change: f32,
}

impl Rewarder {
    pub fn new(scorer: Scorer) -> Self {
        Self { scorer, scores: [0.0; MAX_SEATS], usual_change: 0.0 }
    }

    pub fn begin(&mut self, runner: &mut Runner, root: &mut State) -> Result<(), Diagnostic> {
        for seat in runner.game().rules().seats() {
            self.scores[seat.index()] = self.scorer.estimate(runner, root, seat)? as f32;
        }
        self.usual_change = 0.0;
        Ok(())
    }

    /// Rewards a position by how its scores have moved, against how far they usually do. `number` counts the playouts.
    pub fn judge(&mut self, runner: &mut Runner, state: &mut State, number: u64) -> Result<Rewards, Diagnostic> {
        let mut rewards = [0.5; MAX_SEATS];
        for seat in runner.game().rules().seats() {
            let change = self.scorer.estimate(runner, state, seat)? as f32 - self.scores[seat.index()];
            // A score that stands for a win must not make all the others look small.
            let size = if self.usual_change > 0.0 { change.abs().min(4.0 * self.usual_change) } else { change.abs() };
            self.usual_change += (size - self.usual_change) / (number + 2).min(1000) as f32;
            rewards[seat.index()] += 0.5 * change / (change.abs() + 2.0 * self.usual_change + 1.0);
        }
        Ok(rewards)
    }

    /// Rewards the settled position that a playout has come to in so many plies. A `margin` of a finished game's comes from its scores.
    pub fn at_end(
        &mut self,
        runner: &mut Runner,
        state: &mut State,
        plies: u64,
        margin: f32,
        number: u64,
    ) -> Result<Rewards, Diagnostic> {
        let Some(outcome) = state.outcome() else { return self.judge(runner, state, number) };
        let margin = if self.scorer.is_scripted() { margin } else { 0.0 };
        let mut rewards = if margin > 0.0 { self.judge(runner, state, number)? } else { Rewards::default() };
        let weight = PATIENCE.powi(plies.min(500) as i32);
        for seat in runner.game().rules().seats() {
            let played = 0.5 + 0.5 * weight * result(outcome, seat) as f32;
            rewards[seat.index()] = margin * rewards[seat.index()] + (1.0 - margin) * played;
        }
        Ok(rewards)
    }
}
