//! What an agent's name stands for: a ruleset's own agent, a level, or a trained network.

use std::sync::Arc;

use crate::game::{ChanceUse, Game};
use crate::network::Network;
use crate::ruleset::AgentSpec;
use crate::script::Hook;

/// The levels that every game has, weakest first.
pub const LEVELS: [&str; 4] = ["easy", "medium", "hard", "expert"];
/// The agent that plays with the latest network.
pub const TRAINED: &str = "trained";

/// The engine's levels for a game of two that alpha-beta can play and that has an `evaluate`,
const SCORING_LEVELS: [&str; 4] =
    ["greedy:mistakes=25", "alphabeta:depth=3", "alphabeta:time=500ms,memory=64", "alphabeta:time=3s,memory=64"];
/// for any other that has an `evaluate`, if random play never ends it,
const SHORT_SIGHTED_LEVELS: [&str; 4] = [
    "greedy:mistakes=25",
    "mcts:playouts=400,time=300ms,horizon=6,rave=0",
    "mcts:time=500ms,memory=64,horizon=6,rave=0",
    "mcts:time=3s,memory=64,horizon=6,rave=0",
];
/// and for the rest.
const SAMPLING_LEVELS: [&str; 4] = [
    "mcts:playouts=20,time=100ms",
    "mcts:playouts=400,time=300ms",
    "mcts:time=500ms,memory=64",
    "mcts:time=3s,memory=64",
];
/// The levels that an adopted network plays, unless the ruleset gives them another time.
const TRAINED_LEVELS: [(&str, &str); 2] =
    [("hard", "trained:time=500ms,memory=64"), ("expert", "trained:time=3s,memory=64")];
/// The settings of a ruleset's own level that still hold when a network takes it over.
const KEPT_SETTINGS: [&str; 5] = ["time", "memory", "restless", "threads", "mistakes"];

/// An agent's name, followed to its algorithm.
pub(super) struct Expansion {
    pub spec: AgentSpec,
    /// The names that it went through.
    pub names: Vec<String>,
    /// With one, the algorithm is [`TRAINED`].
    pub network: Option<Arc<Network>>,
}

impl Expansion {
    pub fn of(game: &Game, mut spec: AgentSpec) -> Result<Self, String> {
        let (mut names, mut strong_level) = (Vec::<String>::new(), None);
        // A name is expanded once, so `greedy = "greedy:mistakes=10"` means the algorithm.
        while let Some(base) = definition(game, &spec.name).filter(|_| !names.contains(&spec.name)) {
            if let Some((_, trained)) = TRAINED_LEVELS.iter().find(|level| level.0 == spec.name) {
                strong_level.get_or_insert((*trained, spec.clone()));
            }
            names.push(spec.name.clone());
            spec = refine(base?, spec);
        }
        let wants_network = |given: &AgentSpec| {
            spec.get("network") != Some("false") && given.get("evaluate").or(given.get("choose")).is_none()
        };
        let networks = game.networks();
        if let Some((trained, given)) =
            strong_level.filter(|level| networks.adopted.is_some() && wants_network(&level.1))
        {
            spec.settings.retain(|setting| KEPT_SETTINGS.contains(&setting.0.as_str()));
            let spec = refine(refine(trained.parse()?, spec), given);
            return Ok(Self { spec, names, network: networks.adopted.clone() });
        }
        if spec.name == TRAINED && networks.latest.is_none() && !names.is_empty() {
            // The ruleset's own agent must play on without its network.
            spec = refine(engine_level(game, "hard").unwrap_or_default().parse()?, spec);
        }
        let network = networks.latest.clone().filter(|_| spec.name == TRAINED);
        Ok(Self { spec, names, network })
    }

    /// Whether it is a level from `medium` up.
    pub fn is_serious(&self) -> bool {
        self.names.iter().find(|name| LEVELS.contains(&name.as_str())).is_some_and(|level| level != LEVELS[0])
    }
}

pub(super) fn suits_alphabeta(game: &Game) -> bool {
    let traits = game.traits();
    traits.movers >= 2 && !traits.secrets && traits.chance != ChanceUse::Shown
}

fn engine_level(game: &Game, name: &str) -> Option<&'static str> {
    let level = LEVELS.iter().position(|&it| it == name)?;
    let has_evaluation = game.program().hook(Hook::Evaluate).is_some();
    // Among more players, alpha-beta fears an alliance and plays for a draw. `mcts` weighs `evaluate` too, and wins more.
    let levels = if has_evaluation && suits_alphabeta(game) && game.traits().movers == 2 {
        SCORING_LEVELS
    } else if has_evaluation && game.wanders() {
        SHORT_SIGHTED_LEVELS
    } else {
        SAMPLING_LEVELS
    };
    Some(levels[level])
}

/// What the ruleset, or else the engine, says that a name stands for.
fn definition(game: &Game, name: &str) -> Option<Result<AgentSpec, String>> {
    let own = game.rules().agents.iter().find(|it| it.name.text.to_lowercase() == name);
    own.map(|it| Ok(it.spec.clone())).or_else(|| engine_level(game, name).map(str::parse))
}

/// `base` with the settings of `given` on top. A limit that can be reproduced replaces the clock.
fn refine(mut base: AgentSpec, given: AgentSpec) -> AgentSpec {
    let limits: &[&str] = match base.name.as_str() {
        "mcts" => &["nodes", "playouts"],
        TRAINED => &["nodes", "playouts", "depth"],
        _ => &["nodes", "depth"],
    };
    if limits.iter().any(|limit| given.get(limit).is_some()) {
        base.settings.retain(|it| it.0 != "time");
    }
    base.settings.extend(given.settings);
    base
}
