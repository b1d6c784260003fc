//! What the lab measures: a game, its options, where it starts, and who plays it.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::LabError;
use super::carried::{Carried, played_with};
use super::playing::{Lineup, usual_opening};
use super::results::Fault;
use crate::game::{Ban, Contest, Game, PlayError, Start};
use crate::ruleset::{Bundle, OptionValue, Ruleset, Setting};
use crate::script::Tier;
use crate::search::{Blueprint, Stop, rungs};
use crate::state::Move;
use crate::store::{Participant, Save};

/// A game and its players, ready to be measured.
#[derive(Clone)]
pub struct Subject {
    pub game: Game,
    pub(super) start: Start,
    /// One for each seat that moves.
    pub(super) agents: Vec<Blueprint>,
    /// How many random moves open each game.
    pub opening: u64,
}

/// A subject as a run file keeps it.
#[derive(Serialize, Deserialize)]
pub(super) struct Stored {
    rules: Bundle,
    options: IndexMap<String, OptionValue>,
    position: Option<String>,
    moves: Vec<String>,
    agents: Vec<String>,
    opening: u64,
    #[serde(default, skip_serializing_if = "Carried::is_empty")]
    networks: Carried,
}

impl Stored {
    pub fn load(self, id: &str, tier: Tier) -> Result<Subject, LabError> {
        let settings: Vec<Setting> = self.options.into_iter().map(|(name, value)| Setting { name, value }).collect();
        let game = self.networks.equip(Game::new(Ruleset::from_bundle(&self.rules, id, &settings)?, tier)?)?;
        let subject = Subject::new(game, Start { position: self.position, moves: self.moves }, &self.agents)?;
        Ok(Subject { opening: self.opening, ..subject })
    }
}

impl Subject {
    /// `agents` names one for all the seats that move, or one for each. With none, a quick one of middling strength plays.
    pub fn new(game: Game, start: Start, agents: &[String]) -> Result<Self, LabError> {
        let seats = game.traits().movers;
        let names = match agents {
            [] => rungs(&game).into_iter().rev().skip(1).take(1).cycle().take(seats).collect(),
            [one] => vec![one.clone(); seats],
            each if each.len() == seats => each.to_vec(),
            _ => {
                return Err(LabError::Refused(format!(
                    "name one agent for all the seats that move, or one for each of the {seats}"
                )));
            }
        };
        let agents = names.iter().map(|it| Blueprint::new(&game, it)).collect::<Result<_, _>>()?;
        if let Err(error @ (PlayError::Illegal(_) | PlayError::Position(_))) = start.begin(&game, 0) {
            return Err(LabError::Refused(error.to_string()));
        }
        // A whole round or none, because a random move for some seats only would tilt the game.
        let is_opened =
            start.is_set_up() && !game.traits().varies_by_itself() && (seats == 1 || usual_opening(&game) > 0);
        let opening = if is_opened { seats as u64 } else { 0 };
        Ok(Self { game, start, agents, opening })
    }

    /// The same start and agents, with some options changed and perhaps a variant's TOML on top. It has no network.
    pub(super) fn varied(&self, settings: &[Setting], variant: Option<&str>) -> Result<Self, LabError> {
        let (rules, tier) = (self.game.rules(), self.game.program().tier());
        let bundle = variant.into_iter().fold(rules.bundle.clone(), Bundle::extended);
        let game = Game::new(Ruleset::from_bundle(&bundle, &rules.id, &[&rules.settings(), settings].concat())?, tier)?;
        let mut names = if self.network_ids(&[]).is_empty() { self.agent_names() } else { Vec::new() };
        if game.traits().movers != self.agents.len() {
            names.truncate(1);
        }
        let has_same_seats = game.traits().movers == self.agents.len();
        let subject = Self::new(game, self.start.clone(), &names)?;
        Ok(Self { opening: if has_same_seats { self.opening } else { subject.opening }, ..subject })
    }

    /// The same game and opening for other agents, who are named as for [`Subject::new`].
    pub fn played_by(&self, agents: &[String]) -> Result<Self, LabError> {
        Ok(Self { opening: self.opening, ..Self::new(self.game.clone(), self.start.clone(), agents)? })
    }

    pub(super) fn with_ban(&self, ban: Ban) -> Self {
        let game = self.game.clone().with_ban(ban);
        Self { agents: self.agents.iter().map(|agent| agent.clone().for_game(&game)).collect(), game, ..self.clone() }
    }

    pub fn agent_names(&self) -> Vec<String> {
        self.agents.iter().map(|it| it.name().to_owned()).collect()
    }

    /// The agents in a few words.
    pub(super) fn players(&self) -> String {
        let mut names = self.agent_names();
        names.truncate(if names.iter().all(|it| *it == names[0]) { 1 } else { usize::MAX });
        names.join(" against ")
    }

    /// The ids of the networks that its agents and some `others` play with.
    pub(super) fn network_ids(&self, others: &[Blueprint]) -> Vec<String> {
        played_with(self.agents.iter().chain(others)).iter().map(|network| network.id()).collect()
    }

    /// `others` are agents that also play in the run.
    pub(super) fn stored(&self, others: &[Blueprint]) -> Stored {
        Stored {
            networks: Carried::by(self.agents.iter().chain(others)),
            rules: self.game.rules().bundle.clone(),
            options: self.game.rules().settings().into_iter().map(|it| (it.name, it.value)).collect(),
            position: self.start.position.clone(),
            moves: self.start.moves.clone(),
            agents: self.agent_names(),
            opening: self.opening,
        }
    }

    /// Plays the game with this seed, between its own agents.
    pub(super) fn play(&self, seed: u64, stop: &Stop, see: impl FnMut(&Contest, Move)) -> Result<Contest, Fault> {
        self.play_with(self.agents.iter().collect(), seed, stop, see)
    }

    pub(super) fn play_with(
        &self,
        agents: Vec<&Blueprint>,
        seed: u64,
        stop: &Stop,
        see: impl FnMut(&Contest, Move),
    ) -> Result<Contest, Fault> {
        self.play_steered(&Lineup { agents, opening: self.opening, seed }, stop, |_| None, see)
    }

    /// As [`Lineup::play_steered`], with the lineup's seed for the game too.
    pub(super) fn play_steered(
        &self,
        lineup: &Lineup<'_>,
        stop: &Stop,
        steer: impl FnMut(&Contest) -> Option<Move>,
        see: impl FnMut(&Contest, Move),
    ) -> Result<Contest, Fault> {
        let seed = lineup.seed;
        let fault = |error: PlayError, moves: String, step: Option<String>| {
            let agents = lineup.agents.iter().map(|it| it.name().to_owned()).collect();
            Fault { seed, agents, message: error.to_string(), moves, step, seats: None }
        };
        let mut contest =
            self.start.begin(&self.game, seed).map_err(|it| fault(it, self.start.moves.join(" "), None))?;
        match lineup.play_steered(&mut contest, stop, steer, see) {
            Ok(()) => Ok(contest),
            Err(halt) => {
                let step = halt.mv.map_or(Save::THINKING.to_owned(), |mv| self.game.model().move_name(mv));
                Err(fault(halt.error, Save::moves_of(&contest), Some(step)))
            }
        }
    }

    /// A save of one of its games. `moves` is as [`Save::moves_of`] gives it.
    pub(super) fn save(&self, title: &str, seed: u64, moves: &str, agents: &[String]) -> Save {
        let players = agents.iter().map(|it| Participant { agent: it.clone(), name: String::new() }).collect();
        let rules = self.game.rules();
        let mut save =
            Save::new(rules, &rules.settings(), seed, self.start.position.clone(), moves.to_owned(), players);
        (save.title, save.match_id, save.over) = (title.to_owned(), format!("{seed:016x}"), true);
        save
    }

    /// A fault with a save that meets it again.
    pub(super) fn failure(&self, fault: &Fault) -> Failure {
        let mut save = self.save("Fault", fault.seed, &fault.moves, &fault.agents);
        (save.over, save.fails_at) = (false, fault.step.clone());
        Failure { message: fault.message.clone(), save: Box::new(save) }
    }
}

/// A game that a fault in the script stopped.
#[derive(Clone, Debug, Serialize)]
pub struct Failure {
    pub message: String,
    #[serde(skip)]
    pub save: Box<Save>,
}
