//! A game that is ready to be played.

use std::sync::Arc;

use super::Traits;
use crate::ruleset::Ruleset;
use crate::script::{Lookahead, Program};
use crate::state::{Model, State};

/// A loaded game. Cloning it is cheap.
#[derive(Clone)]
pub struct Game {
    pub(super) program: Arc<Program>,
    pub(super) traits: Traits,
    /// The position that the TOML gives in place of a set-up.
    pub(super) start: Option<Arc<State>>,
    /// For scripts that ask `has_move`.
    pub(super) lookahead: Option<MakeLookahead>,
}

pub(super) type MakeLookahead = fn(&Game) -> Box<dyn Lookahead>;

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
