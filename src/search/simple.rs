//! Agents that do not search.

use super::{Agent, Choice, Mind, Stop};
use crate::ruleset::Diagnostic;
use crate::script::Routine;
use crate::state::View;

/// Every legal move is as likely as any other.
pub(super) struct Random(pub Mind);

impl Agent for Random {
    fn choose(&mut self, view: &View, _: &Stop) -> Result<Choice, Diagnostic> {
        let mut state = self.0.imagine(view)?;
        let Mind { runner, chance, .. } = &mut self.0;
        let drawn = runner.random_move(&mut state, chance)?;
        drawn.map(Choice::from).ok_or_else(|| self.0.lack_of_moves(view))
    }
}

/// Draws among the legal moves that a script function offers, or among all if it offers none.
pub(super) struct Scripted {
    pub mind: Mind,
    pub choose: Routine,
}

impl Agent for Scripted {
    fn choose(&mut self, view: &View, _: &Stop) -> Result<Choice, Diagnostic> {
        let (mut state, mut wanted) = (self.mind.imagine(view)?, self.mind.offered(self.choose, view)?);
        let Mind { runner, chance, .. } = &mut self.mind;
        let drawn = runner.random_move_among(&mut state, &mut wanted, chance)?;
        drawn.map(Choice::from).ok_or_else(|| self.mind.lack_of_moves(view))
    }
}

/// Another agent, with a share of its moves made at random.
pub(super) struct Fallible {
    pub agent: Box<dyn Agent>,
    pub percent: u64,
    pub random: Random,
}

impl Agent for Fallible {
    fn limit(&mut self, limits: super::Limits) {
        self.agent.limit(limits);
    }

    fn choose(&mut self, view: &View, stop: &Stop) -> Result<Choice, Diagnostic> {
        self.random.0.begin(view);
        if self.random.0.chance.below(100) < self.percent {
            self.random.choose(view, stop)
        } else {
            self.agent.choose(view, stop)
        }
    }
}
