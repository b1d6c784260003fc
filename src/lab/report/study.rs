//! The terms of a report: the game, who plays it, and how much is asked of it.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use crate::game::Game;
use crate::lab::repertoire::Repertoire;
use crate::lab::sides::Side;
use crate::lab::subject::Stored;
use crate::lab::{Header, LabError, MAX_GAMES, Subject};
use crate::script::{Hook, Tier};
use crate::search::{Blueprint, LEVELS, TRAINED, rungs};

const COMMAND: &str = "report";
const MAX_RUNGS: usize = 32;
const MAX_OWN_AGENTS: usize = 6;
/// The limit of an agent that would otherwise go by the clock.
pub(super) const QUICK_LIMIT: &str = "nodes=1000";
/// In a short game of pure skill it may see to the end, where a search by playouts does not.
pub(super) const TACTICIAN: &str = "alphabeta:nodes=10000";
const SHORT_GAME: u64 = 30;
/// Fewer games than this support no claim.
pub(super) const LEAST_GAMES: u64 = 20;

/// How much a study asks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    /// The subject's own games, and the ladder.
    #[default]
    Quick,
    /// Also what each piece and card is worth.
    Worth,
    /// Also actions and parameters, other agents, exploits, other numbers of players, and remedies.
    Whole,
    /// Also an agent that is trained for the purpose.
    WholeWithTraining,
}

impl Scope {
    fn is_quick(&self) -> bool {
        *self == Self::Quick
    }

    /// That of a run that has been begun.
    pub fn of_run(header: &Header) -> Self {
        Self::deserialize(&header.plan["scope"]).unwrap_or_default()
    }
}

#[derive(Serialize, Deserialize)]
struct Plan {
    #[serde(flatten)]
    subject: Stored,
    games: u64,
    ladder: Vec<String>,
    #[serde(default, skip_serializing_if = "Scope::is_quick")]
    scope: Scope,
}

/// The agents that a whole study brings, beside the subject's and the ladder's.
pub(super) struct Cast {
    /// A quick one that plays well, and the strongest that is affordable.
    pub usual: Blueprint,
    pub best: Blueprint,
    /// Each plays against itself.
    pub panel: Vec<Blueprint>,
}

pub struct Study {
    pub(super) subject: Subject,
    pub(super) games: u64,
    /// Weakest first.
    pub(super) ladder: Vec<Blueprint>,
    pub seed: u64,
    pub(super) scope: Scope,
    pub(super) sides: Vec<Side>,
    /// It is empty in a quick study.
    pub(super) repertoire: Repertoire,
    /// There is none unless the study is whole, and has enough games.
    pub(super) cast: Option<Cast>,
    /// The subject with other numbers of players, once they have been needed.
    pub(super) seatings: OnceLock<Vec<Subject>>,
}

/// Agents of every sort that no clock limits: random, greedy, the ruleset's own, and search with and without a network.
fn unlike_agents(game: &Game) -> Vec<Blueprint> {
    let mut names = vec!["random".to_owned()];
    names.extend(game.program().hook(Hook::Evaluate).map(|_| "greedy".to_owned()));
    let own = game.rules().agents.iter().map(|agent| agent.name.text.to_lowercase());
    let own = own.filter_map(|name| Blueprint::new(game, &name).ok());
    // The ladder stands for the levels that search.
    for agent in own.filter(|agent| !(agent.searches() && LEVELS.contains(&agent.name()))).take(MAX_OWN_AGENTS) {
        names.push(if agent.has_clock() { format!("{}:{QUICK_LIMIT}", agent.name()) } else { agent.name().to_owned() });
    }
    let networks = game.networks();
    if networks.adopted.is_some() {
        let untrained = rungs(&game.clone().with_networks(networks.unadopted()));
        let search = untrained.iter().nth_back(1).filter(|name| name.starts_with("hard:"));
        names.push(search.map_or("mcts:playouts=50".to_owned(), |name| format!("{name},network=false")));
    } else if networks.latest.is_some() {
        names.push(format!("{TRAINED}:{QUICK_LIMIT}"));
    }
    names.iter().filter_map(|name| Blueprint::new(game, name).ok()).collect()
}

impl Cast {
    fn new(subject: &Subject, ladder: &[Blueprint], repertoire: &Repertoire) -> Result<Self, LabError> {
        let (game, usual_ladder) = (&subject.game, rungs(&subject.game));
        let usual = Blueprint::new(game, usual_ladder.iter().nth_back(1).map_or("random", String::as_str))?;
        let is_strong = |top: &&Blueprint| top.searches() || usual_ladder.last().is_some_and(|name| name == top.name());
        let best = ladder.last().filter(is_strong).unwrap_or(&usual).clone();
        let mut panel: Vec<Blueprint> = Vec::new();
        let is_short = repertoire.turns_a_game() <= SHORT_GAME;
        let is_pure = game.traits().movers == 2 && !game.traits().has_chance() && !game.traits().secrets;
        let tactician =
            Blueprint::new(game, TACTICIAN).ok().filter(|_| is_short && is_pure && best.name().contains("playouts"));
        for agent in unlike_agents(game).into_iter().chain(tactician).chain([usual.clone()]) {
            let is_named = |other: &Blueprint| other.name() == agent.name();
            // An agent that does not search can afford more games than the ladder gives it.
            let is_on_ladder = agent.searches() && ladder.iter().any(is_named);
            if agent.name() != subject.players() && !is_on_ladder && !panel.iter().any(is_named) {
                panel.push(agent);
            }
        }
        Ok(Self { usual, best, panel })
    }
}

impl Study {
    /// A quick one. `ladder` names agents from the weakest up, as [`rungs`] does. It may be empty.
    pub fn new(subject: Subject, games: u64, ladder: &[String], seed: u64) -> Result<Self, LabError> {
        if ladder.len() > MAX_RUNGS {
            return Err(LabError::Refused(format!("a ladder can have at most {MAX_RUNGS} rungs")));
        }
        let ladder = ladder.iter().map(|it| Blueprint::new(&subject.game, it)).collect::<Result<_, _>>()?;
        let (sides, scope) = (Side::all(subject.game.rules()), Scope::Quick);
        Ok(Self {
            subject,
            games,
            ladder,
            seed,
            scope,
            sides,
            repertoire: Repertoire::default(),
            cast: None,
            seatings: OnceLock::new(),
        })
    }

    pub fn with_scope(mut self, scope: Scope) -> Result<Self, LabError> {
        self.scope = scope;
        if scope != Scope::Quick {
            self.repertoire = Repertoire::of(&self.subject);
        }
        if matches!(scope, Scope::Whole | Scope::WholeWithTraining) && self.games >= LEAST_GAMES {
            self.cast = Some(Cast::new(&self.subject, &self.ladder, &self.repertoire)?);
        }
        Ok(self)
    }

    /// The study that a run file is of. It reads the rules from there too.
    pub fn of_run(header: &Header, tier: Tier) -> Result<Self, LabError> {
        let plan = Plan::deserialize(&header.plan).ok().filter(|it| header.command == COMMAND && it.games <= MAX_GAMES);
        let plan = plan.ok_or_else(|| header.unreadable())?;
        Self::new(plan.subject.load(&header.game, tier)?, plan.games, &plan.ladder, header.seed)?.with_scope(plan.scope)
    }

    pub fn subject(&self) -> &Subject {
        &self.subject
    }

    /// All that play in it, but for the subject's own.
    pub(super) fn other_agents(&self) -> Vec<Blueprint> {
        let cast = self.cast.iter().flat_map(|cast| cast.panel.iter().chain([&cast.usual]));
        self.ladder.iter().chain(cast).cloned().collect()
    }

    /// For its run file.
    pub fn header(&self) -> Header {
        let ladder = self.ladder.iter().map(|it| it.name().to_owned()).collect();
        let plan =
            Plan { subject: self.subject.stored(&self.other_agents()), games: self.games, ladder, scope: self.scope };
        Header::new(COMMAND, &self.subject.game.rules().id, self.seed, serde_json::json!(plan))
    }

    /// So many games for a lesser question, or fewer in a study that has fewer of its own.
    pub(super) fn at_most(&self, games: u64) -> u64 {
        games.min(self.games)
    }

    /// What a side would score among equals.
    pub(super) fn par(&self) -> f64 {
        1.0 / self.sides.len().max(2) as f64
    }
}
