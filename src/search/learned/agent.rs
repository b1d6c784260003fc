//! The agent that searches best first.

use super::tree::result_of;
use super::{BestFirst, Effort, Evaluator, WHOLE};
use crate::ruleset::Diagnostic;
use crate::search::budget::Budget;
use crate::search::settings::Settings;
use crate::search::{Agent, Choice, Limits, Mind, Stop, UNKNOWN_DISTANCE, WIN};
use crate::state::View;

/// In hundredths of a win.
const USUAL_CURIOSITY: u32 = 15;

pub(in crate::search) struct BestFirstAgent {
    mind: Mind,
    search: BestFirst,
    as_built: Settings,
    /// Under the present limits.
    settings: Settings,
}

impl BestFirstAgent {
    pub fn new(mind: Mind, evaluator: Evaluator, settings: Settings) -> Self {
        Self { mind, search: BestFirst::new(evaluator), as_built: settings, settings }
    }
}

impl Agent for BestFirstAgent {
    fn choose(&mut self, view: &View, stop: &Stop) -> Result<Choice, Diagnostic> {
        let Self { mind, search, settings, .. } = self;
        let mut budget = Budget::new(settings.time, settings.nodes, stop);
        let ((root, moves), rounds) = (mind.root(view)?, settings.playouts.unwrap_or(u64::MAX));
        if moves.len() == 1 && view.barred().is_empty() {
            return Ok(moves[0].into());
        }
        let verdict = if mind.runner.game().traits().secrets {
            search.sample(&mut mind.runner, (view, &moves), &mut mind.chance, rounds, &mut budget)?
        } else {
            let curiosity = settings.explore.unwrap_or(USUAL_CURIOSITY) as f32 / 100.0;
            let effort = Effort { rounds, curiosity, bytes: settings.memory };
            search.search(&mut mind.runner, &root, &moves, effort, &mut budget)?
        };
        let value = i32::from(verdict.values[root.turn().index()]);
        Ok(Choice {
            score: verdict.is_solved.then(|| result_of(verdict.values[root.turn().index()]) * (WIN - UNKNOWN_DISTANCE)),
            outlook: Some((50 + 50 * value / i32::from(WHOLE)) as u8),
            nodes: budget.nodes,
            ..verdict.best.into()
        })
    }

    fn limit(&mut self, limits: Limits) {
        self.settings = self.as_built.limited_without_depth(limits);
    }
}
