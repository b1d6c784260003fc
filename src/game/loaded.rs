//! A game that is ready to be played.

use std::sync::{Arc, OnceLock};

use super::Traits;
use crate::network::Networks;
use crate::ruleset::Ruleset;
use crate::script::{Lookahead, Program};
use crate::state::{Model, Seats, State, Thing};

/// A loaded game. Cloning it is cheap.
#[derive(Clone)]
pub struct Game {
    pub(super) program: Arc<Program>,
    pub(super) traits: Traits,
    /// The position that the TOML gives in place of a set-up.
    pub(super) start: Option<Arc<State>>,
    pub(super) networks: Arc<Networks>,
    /// For scripts that ask `has_move`.
    pub(super) lookahead: Option<MakeLookahead>,
    pub(super) judge: MakeJudge,
    pub(super) ban: Option<Ban>,
    /// The answer of [`Game::wanders`], once that has been asked.
    pub(super) wanders: Arc<OnceLock<bool>>,
}

/// Some seats may use a thing only when they have no other move.
#[derive(Clone, Copy, Debug)]
pub struct Ban {
    pub seats: Seats,
    pub thing: Thing,
}

pub(super) type MakeLookahead = fn(&Game) -> Box<dyn Lookahead>;
pub(super) type MakeJudge = fn(&Game) -> Option<Box<dyn super::judge::Judge>>;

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

    /// The trained networks that its agents can use.
    pub fn networks(&self) -> &Networks {
        &self.networks
    }

    /// They must fit its model.
    #[must_use]
    pub fn with_networks(self, networks: Networks) -> Self {
        Self { networks: Arc::new(networks), ..self }
    }

    /// The same game with one more rule, which its agents know of as they do of the others.
    #[must_use]
    pub fn with_ban(self, ban: Ban) -> Self {
        Self { ban: Some(ban), ..self }
    }

    #[inline]
    pub fn traits(&self) -> Traits {
        self.traits
    }
}
