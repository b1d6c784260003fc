//! Playing by the rules: legal moves, a move's life, and a match in progress.
//!
//! A [`Game`] is shared and never changes. Each thread plays it through a [`Runner`], which is all
//! that agents and the lab see. The window and the terminal drive a [`Match`].

mod certainty;
mod checkpoints;
mod contest;
mod display;
mod names;
mod runner;
mod start;

use std::sync::Arc;

pub use contest::{Match, PlayError};
pub use display::{Change, Reading, describe_outcome};
pub use runner::Runner;
pub use start::Start;

use crate::ruleset::{Catalog, Diagnostics, Draft, Ruleset, Setting};
use crate::script::{Program, Tier};
use crate::state::{BadPosition, Model, State};

/// A loaded game. Cloning it is cheap.
#[derive(Clone)]
pub struct Game {
    program: Arc<Program>,
    /// The position that the TOML gives in place of a set-up.
    start: Option<Arc<State>>,
}

impl Game {
    /// Checks and compiles a ruleset's scripts, and runs its `validate`.
    pub fn new(rules: Ruleset, tier: Tier) -> Result<Self, Diagnostics> {
        let program = Arc::new(Program::load(rules, tier)?);
        let mut game = Self { program, start: None };
        Runner::new(&game).validate()?;
        if let Some(position) = &game.rules().position {
            let start = game.read_position(&position.text).map_err(|error| match error {
                PlayError::Script(fault) => fault,
                refusal => game.rules().sources.error(position.span, refusal.to_string()),
            })?;
            game.start = Some(Arc::new(start));
        }
        Ok(game)
    }

    /// Finds a game and compiles it. The error holds the faults of the TOML and of the scripts together.
    pub fn load(catalog: &Catalog, id: &str, settings: &[Setting], tier: Tier) -> Result<Self, Diagnostics> {
        Self::from_draft(catalog.draft(id, settings)?, tier)
    }

    pub fn from_draft(Draft { rules, mut faults }: Draft, tier: Tier) -> Result<Self, Diagnostics> {
        if faults.is_empty() {
            return Self::new(rules, tier);
        }
        faults.extend(Program::load(rules, Tier::Interpreted).err().into_iter().flat_map(|it| it.0));
        Err(Diagnostics(faults))
    }

    #[inline]
    pub fn program(&self) -> &Program {
        &self.program
    }

    #[inline]
    pub fn model(&self) -> &Model {
        self.program.model()
    }

    /// Reads a position that was typed or painted, and lets the rules tidy it or refuse it.
    pub fn read_position(&self, text: &str) -> Result<State, PlayError> {
        let mut state = self.model().read_position(text)?;
        match Runner::new(self).tidy(&mut state) {
            Ok(()) => Ok(state),
            Err(fault) if fault.is_thrown() => Err(BadPosition(fault.message.clone()).into()),
            Err(fault) => Err(fault.into()),
        }
    }

    pub(crate) fn has_random_start(&self) -> bool {
        self.start.is_none() && self.program.facts().random_setup
    }

    pub fn rules(&self) -> &Ruleset {
        &self.model().rules
    }
}
