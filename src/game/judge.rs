//! What decides on a move in place of `legal` alone, in a game with rules for a whole turn.

use crate::ruleset::Diagnostic;
use crate::script::Trail;
use crate::state::{Move, State};

pub(super) trait Judge: Send + Sync {
    /// Whether an offered move is legal. `trail` is the way to the state.
    fn allows(&mut self, state: &State, mv: Move, trail: &mut Trail) -> Result<bool, Diagnostic>;
}
