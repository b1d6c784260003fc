//! A computer player.

use std::fmt::{self, Debug};

use super::error::{Error, error};
use super::playing::Match;
use crate::game::Game;
use crate::search::{self, Stop};

/// A computer player. It sees only what the seat to move does.
pub struct Agent {
    pub(super) game: Game,
    pub(super) inner: Box<dyn search::Agent>,
}

impl Agent {
    /// A move for the seat to move. The match must come from the same [`Game`](crate::Game) as the agent: from a clone
    /// of it, or from it before or after training.
    pub fn choose(&mut self, playing: &Match) -> Result<String, Error> {
        if !std::ptr::eq(self.game.program(), playing.0.game().program()) {
            return Err(error("this agent was made for another game"));
        }
        let seat = playing.0.turn().ok_or_else(|| error("the game is over"))?;
        let choice = self.inner.choose(&playing.0.view(Some(seat)), &Stop::default()).map_err(error)?;
        Ok(self.game.model().move_name(choice.best))
    }
}

impl Debug for Agent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Agent").finish_non_exhaustive()
    }
}
