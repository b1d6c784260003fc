//! A game that is ready to be played.

use std::sync::Arc;

use super::Traits;
use crate::ruleset::Ruleset;
use crate::script::Program;
use crate::state::{Model, State};

/// A loaded game. Cloning it is cheap.
#[derive(Clone)]
pub struct Game {
    pub(super) program: Arc<Program>,
    pub(super) traits: Traits,
    /// The position that the TOML gives in place of a set-up.
    pub(super) start: Option<Arc<State>>,
}

impl Game {
    #[inline]
    pub fn program(&self) -> &Program {
        &self.program
    }

    #[inline]
    pub fn model(&self) -> &Model {
        self.program.model()
    }

    pub fn rules(&self) -> &Ruleset {
        &self.model().rules
    }

    #[inline]
    pub fn traits(&self) -> Traits {
        self.traits
    }
}
