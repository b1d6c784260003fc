//! Playing by the rules: legal moves, a move's life, and a match in progress.
//!
//! A [`Game`] is shared and never changes. Each thread plays it through a [`Runner`], which is all
//! that agents and the lab see. The window and the terminal drive a [`Match`].

mod contest;
mod display;
mod runner;

use std::sync::Arc;

pub use contest::{Match, PlayError};
pub use display::{Change, Reading, describe_outcome};
pub use runner::Runner;

use crate::ruleset::{Diagnostics, Ruleset};
use crate::script::{Program, Tier};
use crate::state::Model;

/// A loaded game. Cloning it is cheap.
#[derive(Clone)]
pub struct Game(Arc<Program>);

impl Game {
    /// Checks and compiles a ruleset's scripts, and runs its `validate`.
    pub fn new(rules: Ruleset, tier: Tier) -> Result<Self, Diagnostics> {
        let game = Self(Arc::new(Program::load(rules, tier)?));
        Runner::new(&game).validate()?;
        Ok(game)
    }

    #[inline]
    pub fn program(&self) -> &Program {
        &self.0
    }

    #[inline]
    pub fn model(&self) -> &Model {
        self.0.model()
    }

    pub fn rules(&self) -> &Ruleset {
        &self.model().rules
    }
}
