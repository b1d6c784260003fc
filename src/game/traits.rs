//! What kind of game a ruleset is. Agents, the lab and the fronts decide from this how to treat it.

use crate::script::Program;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Traits {
    /// How many seats take turns.
    pub movers: usize,
    pub chance: ChanceUse,
    /// Two games may begin from different positions.
    pub random_start: bool,
    /// Some part of the state is hidden from some player.
    pub secrets: bool,
    /// Some moves are seen only by their player.
    pub secret_moves: bool,
    /// Some moves are sealed, and played together.
    pub simultaneous: bool,
    /// The rules may ask how many moves have been played.
    pub reads_ply: bool,
    pub history: History,
}

/// Whether moves draw at random.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChanceUse {
    Never,
    /// A script builds the name of a function that it calls, so nothing can be proved.
    Possible,
    Shown,
}

/// Whether the rules ask how often a position has stood before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum History {
    Unused,
    /// All that can come of asking is a draw.
    Draws,
    Matters,
}

impl Traits {
    pub(super) fn of(program: &Program) -> Self {
        let (model, facts) = (program.model(), program.facts());
        let chance = if facts.shows_chance {
            ChanceUse::Shown
        } else if facts.chance {
            ChanceUse::Possible
        } else {
            ChanceUse::Never
        };
        let history = if !facts.repetitions {
            History::Unused
        } else if facts.repetition_draws {
            History::Draws
        } else {
            History::Matters
        };
        let is_shuffled = model.rules.card_zones.iter().any(|zone| zone.is_shuffled);
        Self {
            movers: model.turns.movers().len(),
            chance,
            random_start: (facts.random_setup || is_shuffled) && model.rules.position.is_none(),
            simultaneous: model.rules.has_simultaneous_moves(),
            secrets: model.rules.has_secrets(),
            secret_moves: model.actions.iter().any(|action| action.secret || action.simultaneous)
                || model.rules.fog.is_some(),
            reads_ply: facts.reads_ply,
            history,
        }
    }

    pub fn has_chance(self) -> bool {
        self.chance != ChanceUse::Never
    }

    /// Every player sees the whole position, and knows what each move will do to it.
    pub fn is_certain(self) -> bool {
        !self.has_chance() && !self.secrets
    }

    /// Games differ even if the players always choose alike.
    pub fn varies_by_itself(self) -> bool {
        !self.is_certain() || self.random_start
    }
}
