//! From an agent's name to an agent: the ruleset's own, a level, or an algorithm.

use std::sync::Arc;
use std::time::Duration;

use super::alphabeta::{AlphaBeta, can_capture};
use super::careful::Careful;
use super::learned::{BestFirstAgent, Evaluator};
use super::levels::{Expansion, LEVELS, TRAINED, suits_alphabeta};
use super::maximax::Maximax;
use super::mcts::Mcts;
use super::mixing::Mixer;
use super::outside::{Invocation, Outside};
use super::settings::Settings;
use super::simple::{Fallible, Random, Scripted};
use super::{Agent, Mind, Scorer};
use crate::game::Game;
use crate::network::{Method, Network};
use crate::ruleset::{AgentSpec, Diagnostic, suggestion};
use crate::state::Chance;

/// What stands for a person where an agent could be named.
pub const HUMAN: &str = "human";

/// What an agent that is another program begins with.
pub const OUTSIDE: &str = "ugi:";

/// How long a search with no limit takes.
const DEFAULT_TIME: Duration = Duration::from_secs(1);
/// About how many positions a playout goes through.
const NODES_A_PLAYOUT: u64 = 30;
/// For a selective search: about the most that a quiet move changes a network's score by.
const NETWORK_MARGIN: i32 = 150;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Algorithm {
    Random,
    Greedy,
    AlphaBeta,
    Maximax,
    Mcts,
    BestFirst,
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
    network: Option<Arc<Network>>,
    /// It takes a win in one move, and allows none.
    is_careful: bool,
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

    /// The same agent, with so many percent of the nodes or playouts that its name gives.
    #[must_use]
    pub fn with_effort(mut self, percent: u64) -> Self {
        for (key, limit) in [("nodes", &mut self.settings.nodes), ("playouts", &mut self.settings.playouts)] {
            // A save names its agents, so a limit changes only if the name can say so.
            let Some(old) = limit.filter(|old| self.name.contains(&format!("{key}={old}"))) else { continue };
            let new = *limit.insert((old.saturating_mul(percent) / 100).max(1));
            self.name = self.name.replace(&format!("{key}={old}"), &format!("{key}={new}"));
        }
        self
    }

    /// The same agent, for a game with the same model.
    #[must_use]
    pub fn for_game(self, game: &Game) -> Self {
        Self { game: game.clone(), ..self }
    }

    /// Whether it looks further ahead than its own move, or the reply to that.
    pub fn searches(&self) -> bool {
        matches!(self.algorithm, Algorithm::AlphaBeta | Algorithm::Mcts | Algorithm::BestFirst)
    }

    pub fn is_random(&self) -> bool {
        self.algorithm == Algorithm::Random
    }

    pub fn has_clock(&self) -> bool {
        self.settings.time.is_some()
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
            .chain(rules.default_agent.as_ref().filter(|it| it.text != TRAINED).map(|it| (it, it.span)));
        named.try_for_each(|(name, span)| {
            Self::read(game, &name.text).map(drop).map_err(|cause| rules.sources.error(span, cause))
        })
    }

    /// Who plays the `place`th seat that moves unless told otherwise: a person, then the usual opponent.
    pub fn usual(game: &Game, place: usize) -> &str {
        let opponent = game.rules().default_agent.as_ref().map_or("medium", |it| &it.text);
        match opponent {
            _ if place == 0 => HUMAN,
            TRAINED if Self::read(game, TRAINED).is_err() => "hard",
            _ => opponent,
        }
    }

    pub fn usual_players(game: &Game) -> Result<Vec<Option<Self>>, UnknownAgent> {
        (0..game.traits().movers).map(|place| Self::player(game, Self::usual(game, place))).collect()
    }

    /// The names that a player can choose from: the levels, then the ruleset's other agents.
    pub fn menu(game: &Game) -> Vec<String> {
        let own = game.rules().agents.iter().map(|it| it.name.text.as_str()).filter(|it| !LEVELS.contains(it));
        // An adopted network plays the levels, and needs no entry.
        let is_apart = game.networks().latest.as_ref().is_some_and(|network| !network.card.is_adopted);
        let own = own.filter(|&name| !(is_apart && name == TRAINED));
        LEVELS.into_iter().chain(own).chain(is_apart.then_some(TRAINED)).map(str::to_owned).collect()
    }

    fn read(game: &Game, text: &str) -> Result<Self, String> {
        if text.trim_start().starts_with(OUTSIDE) {
            return Err("only the command line can name another program as an agent".to_owned());
        }
        Self::expanded(game, text, Expansion::of(game, text.parse()?)?)
    }

    /// An agent for a network that the game need not have. `settings` are as they follow an agent's name.
    pub fn with_network(
        game: &Game,
        network: &Arc<Network>,
        method: Method,
        settings: &str,
    ) -> Result<Self, UnknownAgent> {
        let search = method.search();
        let captures = matches!(method, Method::AlphaBetaWithCaptures | Method::Selective);
        let margin = if method == Method::Selective { NETWORK_MARGIN } else { 0 };
        let text = format!("{TRAINED}:search={search},quiescence={captures},selective={margin},{settings}");
        let expansion = |spec| Expansion { spec, names: Vec::new(), network: Some(Arc::clone(network)) };
        text.parse().and_then(|spec| Self::expanded(game, &text, expansion(spec))).map_err(UnknownAgent)
    }

    fn expanded(game: &Game, text: &str, expansion: Expansion) -> Result<Self, String> {
        let (is_serious, Expansion { spec, names, network }) = (expansion.is_serious(), expansion);
        let method = network.as_ref().map(|network| method(game, network, &spec)).transpose()?;
        let algorithm = match method {
            Some(Method::BestFirst) => Algorithm::BestFirst,
            Some(_) => Algorithm::AlphaBeta,
            None if spec.name == TRAINED => {
                return Err(format!(
                    "{} has no network for these rules and options; `rulesmith train` makes one",
                    game.rules().name
                ));
            }
            None => ALGORITHMS.iter().find(|it| it.0 == spec.name).map(|it| it.1).ok_or_else(|| {
                let known = Self::menu(game).into_iter().chain(ALGORITHMS.map(|it| it.0.to_owned()));
                let help = suggestion(&spec.name, known.filter(|it| !names.contains(it)));
                format!("there is no agent called `{}`; {}", spec.name, help.unwrap_or_default())
            })?,
        };
        let mut settings = Settings::read(game.program(), &spec)?;
        settings.quiescence &= method != Some(Method::AlphaBeta) || spec.get("quiescence").is_some();
        if method == Some(Method::Selective) && spec.get("selective").is_none() {
            settings.selective = Some(NETWORK_MARGIN);
        }
        match algorithm {
            Algorithm::AlphaBeta if !suits_alphabeta(game) => {
                return Err(
                    "`alphabeta` needs two players or more, no secrets, and no chance after the set-up; try `mcts`"
                        .to_owned(),
                );
            }
            // A limit that was written for the game's untrained level must still make the search short and repeatable.
            Algorithm::AlphaBeta if network.is_some() && settings.playouts.is_some() => {
                settings.nodes = settings.nodes.or(settings.playouts.map(|playouts| NODES_A_PLAYOUT * playouts));
            }
            Algorithm::BestFirst if settings.depth.is_some() => {
                let rounds = settings.depth.take().map(|depth| 3_u64.saturating_pow(depth - 1));
                settings.playouts = settings.playouts.or(rounds);
            }
            Algorithm::AlphaBeta if !(Settings { playouts: None, ..settings }).has_limit() => {
                settings.time = Some(DEFAULT_TIME)
            }
            Algorithm::Mcts | Algorithm::BestFirst if !(Settings { depth: None, ..settings }).has_limit() => {
                settings.time = Some(DEFAULT_TIME)
            }
            Algorithm::Script if settings.choose.is_none() => {
                return Err("`script` needs `choose=FUNCTION`".to_owned());
            }
            Algorithm::Greedy => settings.depth = Some(1),
            _ => {}
        }
        // Alpha-beta sees a win in one by itself, and with secrets nobody can.
        let is_careful =
            (is_serious || network.is_some()) && algorithm != Algorithm::AlphaBeta && !game.traits().secrets;
        let (name, game) = (text.trim().to_owned(), game.clone());
        Ok(Self { name, game, algorithm, settings, network, is_careful, invocation: None })
    }

    /// The text that it was read from.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The network that it plays with.
    pub fn network(&self) -> Option<&Arc<Network>> {
        self.network.as_ref()
    }

    /// Makes an agent whose ties and samples follow `seed`.
    pub fn build(&self, seed: u64) -> Box<dyn Agent> {
        if let Some(invocation) = &self.invocation {
            return Box::new(Outside::new(&self.game, invocation.clone()));
        }
        let (mind, settings) = (Mind::new(&self.game, seed), self.settings);
        let scorer = Scorer::with(&self.game, settings.evaluate);
        let mut agent: Box<dyn Agent> = match (self.algorithm, settings.choose) {
            (Algorithm::Mcts | Algorithm::BestFirst, _) if self.game.traits().simultaneous => {
                let evaluator = self.network.as_ref().map(|network| Evaluator::new(&self.game, Arc::clone(network)));
                Box::new(Mixer::new(mind, scorer, evaluator, Settings { depth: None, ..settings }))
            }
            (Algorithm::BestFirst, _) if let Some(network) = &self.network => {
                Box::new(BestFirstAgent::new(mind, Evaluator::new(&self.game, Arc::clone(network)), settings))
            }
            (Algorithm::Script, Some(choose)) => Box::new(Scripted { mind, choose }),
            (Algorithm::Random | Algorithm::Script, _) => Box::new(Random(mind)),
            (Algorithm::Greedy | Algorithm::Maximax, _) => Box::new(Maximax::new(mind, scorer, settings)),
            (Algorithm::AlphaBeta, _) => {
                Box::new(AlphaBeta::new(&self.game, seed, scorer, self.network.as_ref(), settings))
            }
            (Algorithm::Mcts | Algorithm::BestFirst, _) => Box::new(Mcts::new(&self.game, seed, scorer, settings)),
        };
        if self.is_careful {
            agent = Box::new(Careful { agent, mind: Mind::new(&self.game, Chance::derive(seed, 2)), scorer });
        }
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
    (suits_alphabeta(game) && game.traits().movers == 2).then_some(()).ok_or_else(refusal)
}

/// The searches that a network can play a game with, the usual one first.
pub fn methods(game: &Game) -> Vec<Method> {
    if !suits_alphabeta(game) {
        return vec![Method::BestFirst];
    }
    let mut methods = vec![Method::AlphaBeta, Method::BestFirst];
    if can_capture(game) {
        methods.splice(..0, [Method::AlphaBetaWithCaptures, Method::Selective]);
    }
    if game.traits().movers > 2 {
        methods.rotate_right(1);
    }
    methods
}

/// The search that a network is to play with: the one that is asked for, or else its own.
fn method(game: &Game, network: &Network, spec: &AgentSpec) -> Result<Method, String> {
    match (spec.get("search"), network.card.method) {
        (Some("best-first"), _) => Ok(Method::BestFirst),
        (None, own) => Ok(if suits_alphabeta(game) { own } else { Method::BestFirst }),
        (Some("alphabeta"), Method::BestFirst) => Ok(Method::AlphaBetaWithCaptures),
        (Some("alphabeta"), own) => Ok(own),
        (Some(other), _) => Err(format!("`search` must be alphabeta or best-first, not `{other}`")),
    }
}
