//! What alpha-beta asks about a position that it does not search.

use crate::game::Runner;
use crate::ruleset::{Diagnostic, Seat};
use crate::search::Scorer;
use crate::search::learned::Evaluator;
use crate::state::State;

pub(super) enum Judge {
    Script(Scorer),
    Network(Box<Evaluator>),
}

impl Judge {
    /// The score of the position that the runner has last settled.
    #[inline]
    pub fn estimate(&mut self, runner: &mut Runner, state: &mut State, seat: Seat) -> Result<i32, Diagnostic> {
        match self {
            Self::Script(scorer) => scorer.estimate(runner, state, seat),
            Self::Network(evaluator) => Ok(evaluator.score(state, runner.last_offers(), seat)),
        }
    }

    /// Whether its scores stand for chances of winning, and so mean the same in every game and on both sides' turns.
    pub fn is_calibrated(&self) -> bool {
        matches!(self, Self::Network(_))
    }
}
