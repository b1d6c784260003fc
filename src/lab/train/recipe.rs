//! How a network practises and learns. Most games suit one recipe, and tactical ones another.

use super::survey::Survey;
use crate::game::Game;
use crate::network::Method;
use crate::script::Hook;
use crate::search::methods;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Teacher {
    /// A few rounds of best-first search. Every position is learned from.
    BestFirst,
    /// A selective alpha-beta, with this limit. Only quiet positions are learned from.
    AlphaBeta(&'static str),
}

impl Teacher {
    /// A search like its own, and the limit for that.
    pub fn quick_search(self) -> (Method, &'static str) {
        match self {
            Self::BestFirst => (Method::BestFirst, "playouts=2"),
            Self::AlphaBeta(limit) => (Method::Selective, limit),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Recipe {
    pub teacher: Teacher,
    /// How much of a position's target comes from the next one's.
    pub hindsight: f32,
    /// The share of moves that are random, in percent.
    pub mistakes: u64,
    /// How many times a sample is studied, on average.
    pub reuse: usize,
    /// The rate of learning falls from this to nothing.
    pub first_rate: f32,
    /// While it has fewer samples than about this, the weights are drawn strongly to zero.
    pub scarce_samples: f32,
    /// The size of the random weights that the heads start with.
    pub first_head: f32,
    /// What the script's `evaluate` counts for at first.
    pub first_trust: f32,
    /// With so many seconds of all threads together, the network is twice as wide.
    pub wide_seconds: u64,
}

/// Many cheap games, whose results say much.
const USUAL: Recipe = Recipe {
    teacher: Teacher::BestFirst,
    hindsight: 0.8,
    mistakes: 5,
    reuse: 8,
    first_rate: 0.0015,
    scarce_samples: 0.0,
    first_head: 0.3,
    first_trust: 0.3,
    wide_seconds: 400,
};

/// Where careless play seldom wins, it takes a search to see what an exchange is worth. Such games are few and dear,
/// and a network would learn their results by heart. So it starts as the script's `evaluate`, and leaves that slowly.
const TACTICAL: Recipe = Recipe {
    teacher: Teacher::AlphaBeta("nodes=250"),
    hindsight: 0.5,
    mistakes: 1,
    reuse: 4,
    first_rate: 0.001,
    scarce_samples: 60_000.0,
    first_head: 0.05,
    first_trust: 1.0,
    wide_seconds: 4000,
};

impl Recipe {
    pub fn suiting(game: &Game, survey: &Survey) -> Self {
        let is_duel = game.traits().movers == 2 && survey.is_zero_sum();
        let has_evaluate = game.program().hook(Hook::Evaluate).is_some();
        let is_tactical =
            is_duel && has_evaluate && survey.is_mostly_drawn() && methods(game).contains(&Method::Selective);
        if is_tactical { TACTICAL } else { USUAL }
    }
}
