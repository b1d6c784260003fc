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

use crate::ruleset::{Catalog, Diagnostics, Draft, Named, Ruleset, Setting};
use crate::script::{Program, Tier};
use crate::state::{Model, State};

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
        let model = program.model();
        let read = |it: &Named| {
            model.read_position(&it.text).map_err(|bad| model.rules.sources.error(it.span, bad.to_string()))
        };
        let start = model.rules.position.as_ref().map(read).transpose()?.map(Arc::new);
        let game = Self { program, start };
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
        &self.program
    }

    #[inline]
    pub fn model(&self) -> &Model {
        self.program.model()
    }

    pub(crate) fn has_random_start(&self) -> bool {
        self.start.is_none() && self.program.facts().random_setup
    }

    pub fn rules(&self) -> &Ruleset {
        &self.model().rules
    }
}
