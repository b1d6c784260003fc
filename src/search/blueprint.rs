//! From an agent's name to an agent: the ruleset's own, a level, or an algorithm.

use std::time::Duration;

use super::alphabeta::AlphaBeta;
use super::maximax::Maximax;
use super::mcts::Mcts;
use super::outside::{Invocation, Outside};
use super::settings::Settings;
use super::simple::{Fallible, Random, Scripted};
use super::{Agent, Mind, Scorer};
use crate::game::{ChanceUse, Game};
use crate::ruleset::{AgentSpec, Diagnostic, suggestion};
use crate::script::Hook;
use crate::state::Chance;

/// What stands for a person where an agent could be named.
pub const HUMAN: &str = "human";

/// What an agent that is another program begins with.
pub const OUTSIDE: &str = "ugi:";
/// The levels that every game has, weakest first.
pub const LEVELS: [&str; 4] = ["easy", "medium", "hard", "expert"];

/// The engine's levels for a game that alpha-beta can play and that has an `evaluate`,
const SCORING_LEVELS: [&str; 4] =
    ["greedy:mistakes=25", "alphabeta:depth=3", "alphabeta:time=500ms,memory=64", "alphabeta:time=3s,memory=64"];
/// and for any other.
const SAMPLING_LEVELS: [&str; 4] = [
    "mcts:playouts=20,time=100ms",
    "mcts:playouts=400,time=300ms",
    "mcts:time=500ms,memory=64",
    "mcts:time=3s,memory=64",
];

/// How long a search with no limit takes.
const DEFAULT_TIME: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Algorithm {
    Random,
    Greedy,
    AlphaBeta,
    Maximax,
    Mcts,
    Script,
}

const ALGORITHMS: [(&str, Algorithm); 6] = [
    ("random", Algorithm::Random),
    ("greedy", Algorithm::Greedy),
    ("alphabeta", Algorithm::AlphaBeta),
    ("maximax", Algorithm::Maximax),
    ("mcts", Algorithm::Mcts),
    ("script", Algorithm::Script),
];

/// An agent that cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct UnknownAgent(pub String);

/// A checked description of an agent for one game, from which any number can be built.
#[derive(Clone)]
pub struct Blueprint {
    name: String,
    game: Game,
    pub(super) algorithm: Algorithm,
    pub(super) settings: Settings,
    /// If it is another program.
    invocation: Option<Invocation>,
}

impl Blueprint {
    /// Reads an agent such as `hard`, `alphabeta:depth=6` or `expert:time=100ms`.
    pub fn new(game: &Game, text: &str) -> Result<Self, UnknownAgent> {
        Self::read(game, text).map_err(UnknownAgent)
    }

    /// As [`Blueprint::new`], and also `ugi:COMMAND`, which runs a program. So the text must be the
    /// user's own, and never come from a ruleset or a save.
    pub fn trusted(game: &Game, text: &str) -> Result<Self, UnknownAgent> {
        let Some(command) = text.trim_start().strip_prefix(OUTSIDE) else {
            return Self::new(game, text);
        };
        suits_ugi(game)?;
        let invocation = Some(Invocation::read(command).map_err(UnknownAgent)?);
        Ok(Self { name: text.trim().to_owned(), invocation, ..Self::new(game, "random")? })
    }

    /// Whether it is another program, whose every failure is its own and forfeits the game.
    pub fn is_outside(&self) -> bool {
        self.invocation.is_some()
    }

    /// Starts the other program, if it is one, to see that it answers.
    pub fn try_out(&self) -> Result<(), UnknownAgent> {
        self.invocation.clone().map_or(Ok(()), |it| Outside::new(&self.game, it).try_out().map_err(UnknownAgent))
    }

    /// The same agent, with this many threads unless it names a number itself.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.settings.threads.get_or_insert(threads.max(1));
        self
    }

    /// Reads who plays a seat: an agent, or `None` for [`HUMAN`].
    pub fn player(game: &Game, text: &str) -> Result<Option<Self>, UnknownAgent> {
        (!text.trim().eq_ignore_ascii_case(HUMAN)).then(|| Self::new(game, text)).transpose()
    }

    /// Checks the agents that a ruleset defines.
    pub fn check_own(game: &Game) -> Result<(), Diagnostic> {
        let rules = game.rules();
        let mut named = rules
            .agents
            .iter()
            .map(|it| (&it.name, it.span))
            .chain(rules.default_agent.as_ref().map(|it| (it, it.span)));
        named.try_for_each(|(name, span)| {
            Self::read(game, &name.text).map(drop).map_err(|cause| rules.sources.error(span, cause))
        })
    }

    /// Who plays the `place`th seat that moves unless told otherwise: a person, then the usual opponent.
    pub fn usual(game: &Game, place: usize) -> &str {
        let opponent = game.rules().default_agent.as_ref().map_or("medium", |it| &it.text);
        if place == 0 { HUMAN } else { opponent }
    }

    pub fn usual_players(game: &Game) -> Result<Vec<Option<Self>>, UnknownAgent> {
        (0..game.traits().movers).map(|place| Self::player(game, Self::usual(game, place))).collect()
    }

    /// The names that a player can choose from: the levels, then the ruleset's other agents.
    pub fn menu(game: &Game) -> Vec<String> {
        let own = game.rules().agents.iter().map(|it| it.name.text.as_str()).filter(|it| !LEVELS.contains(it));
        LEVELS.into_iter().chain(own).map(str::to_owned).collect()
    }

    fn read(game: &Game, text: &str) -> Result<Self, String> {
        if text.trim_start().starts_with(OUTSIDE) {
            return Err("only the command line can name another program as an agent".to_owned());
        }
        let mut spec: AgentSpec = text.parse()?;
        let mut expanded: Vec<String> = Vec::new();
        // A name is expanded once, so `greedy = "greedy:mistakes=10"` means the algorithm.
        while let Some(base) = definition(game, &spec.name).filter(|_| !expanded.contains(&spec.name)) {
            expanded.push(spec.name.clone());
            spec = refine(base?, spec);
        }
        let algorithm = ALGORITHMS.iter().find(|it| it.0 == spec.name).map(|it| it.1).ok_or_else(|| {
            let known = Self::menu(game).into_iter().chain(ALGORITHMS.map(|it| it.0.to_owned()));
            let help = suggestion(&spec.name, known.filter(|it| !expanded.contains(it)));
            format!("there is no agent called `{}`; {}", spec.name, help.unwrap_or_default())
        })?;
        let mut settings = Settings::read(game.program(), &spec)?;
        match algorithm {
            Algorithm::AlphaBeta if !suits_alphabeta(game) => {
                return Err(
                    "`alphabeta` needs two players, no secrets, and no chance after the set-up; try `mcts`".to_owned()
                );
            }
            Algorithm::AlphaBeta if !(Settings { playouts: None, ..settings }).has_limit() => {
                settings.time = Some(DEFAULT_TIME)
            }
            Algorithm::Mcts if !(Settings { depth: None, ..settings }).has_limit() => {
                settings.time = Some(DEFAULT_TIME)
            }
            Algorithm::Script if settings.choose.is_none() => {
                return Err("`script` needs `choose=FUNCTION`".to_owned());
            }
            Algorithm::Greedy => settings.depth = Some(1),
            _ => {}
        }
        Ok(Self { name: text.trim().to_owned(), game: game.clone(), algorithm, settings, invocation: None })
    }

    /// The text that it was read from.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Makes an agent whose ties and samples follow `seed`.
    pub fn build(&self, seed: u64) -> Box<dyn Agent> {
        if let Some(invocation) = &self.invocation {
            return Box::new(Outside::new(&self.game, invocation.clone()));
        }
        let (mind, settings) = (Mind::new(&self.game, seed), self.settings);
        let scorer = Scorer::with(&self.game, settings.evaluate);
        let agent: Box<dyn Agent> = match (self.algorithm, settings.choose) {
            (Algorithm::Script, Some(choose)) => Box::new(Scripted { mind, choose }),
            (Algorithm::Random | Algorithm::Script, _) => Box::new(Random(mind)),
            (Algorithm::Greedy | Algorithm::Maximax, _) => Box::new(Maximax::new(mind, scorer, settings)),
            (Algorithm::AlphaBeta, _) => Box::new(AlphaBeta::new(&self.game, seed, scorer, settings)),
            (Algorithm::Mcts, _) => Box::new(Mcts::new(&self.game, seed, scorer, settings)),
        };
        match settings.mistakes {
            0 => agent,
            percent => {
                Box::new(Fallible { agent, percent, random: Random(Mind::new(&self.game, Chance::derive(seed, 1))) })
            }
        }
    }
}

/// Fails unless the Universal Game Interface can describe a game.
pub fn suits_ugi(game: &Game) -> Result<(), UnknownAgent> {
    let refusal = || UnknownAgent("UGI needs two players, no secrets, and no chance after the set-up".to_owned());
    suits_alphabeta(game).then_some(()).ok_or_else(refusal)
}

fn suits_alphabeta(game: &Game) -> bool {
    let traits = game.traits();
    traits.movers == 2 && !traits.secrets && traits.chance != ChanceUse::Shown
}

/// What the ruleset, or else the engine, says that a name stands for.
fn definition(game: &Game, name: &str) -> Option<Result<AgentSpec, String>> {
    let own = game.rules().agents.iter().find(|it| it.name.text.to_lowercase() == name);
    own.map(|it| Ok(it.spec.clone())).or_else(|| {
        let scoring = suits_alphabeta(game) && game.program().hook(Hook::Evaluate).is_some();
        let level = LEVELS.iter().position(|&it| it == name)?;
        Some(if scoring { SCORING_LEVELS } else { SAMPLING_LEVELS }[level].parse())
    })
}

/// `base` with the settings of `given` on top. A limit that can be reproduced replaces the clock.
fn refine(mut base: AgentSpec, given: AgentSpec) -> AgentSpec {
    let limit = if base.name == "mcts" { "playouts" } else { "depth" };
    if given.get("nodes").is_some() || given.get(limit).is_some() {
        base.settings.retain(|it| it.0 != "time");
    }
    base.settings.extend(given.settings);
    base
}
