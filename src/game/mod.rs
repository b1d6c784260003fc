//! Playing by the rules: legal moves, a move's life, and a match in progress.
//!
//! A [`Game`] is shared and never changes. Each thread plays it through a [`Runner`], which is all
//! that agents and the lab see. The window and the terminal drive a [`Match`].

mod checkpoints;
mod contest;
mod display;
mod runner;
mod start;

use std::sync::Arc;

pub use contest::{Match, PlayError};
pub use display::{Change, Reading, describe_outcome};
pub use runner::Runner;
pub use start::Start;

use crate::ruleset::{Catalog, Diagnostics, Draft, Ruleset, Setting};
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

    /// Finds a game and compiles it. The error holds the faults of the TOML and of the scripts together.
    pub fn load(catalog: &Catalog, id: &str, settings: &[Setting], tier: Tier) -> Result<Self, Diagnostics> {
        let Draft { rules, mut faults } = catalog.draft(id, settings)?;
        if faults.is_empty() {
            return Self::new(rules, tier);
        }
        faults.extend(Program::load(rules, Tier::Interpreted).err().into_iter().flat_map(|it| it.0));
        Err(Diagnostics(faults))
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
