//! The library's public interface. Moves and positions are text, and seats are numbered from 1.

use std::fmt::{self, Debug, Display};

use crate::ruleset::{Catalog, Setting, plain_text};
use crate::script::Tier;
use crate::search::{Blueprint, Stop};
use crate::state::Ending;
use crate::{game, search};

/// Why something was refused. It displays as the command line's message does, with the file and line if there is one.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

fn error(cause: impl Display) -> Error {
    Error(plain_text(&cause.to_string()))
}

/// A game's rules, compiled. It is cheap to clone, and threads can share it.
#[derive(Clone)]
pub struct Game(game::Game);

impl Game {
    /// The ids of the games and variants under `./rules`, in the user's data folder and in the library itself.
    pub fn ids() -> Vec<String> {
        Catalog::standard().ids()
    }

    /// Loads a game by one of those ids, or by the path of its folder or TOML file. Each option is `NAME=VALUE`.
    pub fn load(game: &str, options: &[&str]) -> Result<Self, Error> {
        let settings = options.iter().map(|it| it.parse()).collect::<Result<Vec<Setting>, _>>().map_err(error)?;
        game::Game::load(&Catalog::standard(), game, &settings, Tier::Native).map(Self).map_err(error)
    }

    /// Loads a game from the texts of its `game.toml` and `rules.rhai`.
    pub fn from_text(toml: &str, rhai: &str) -> Result<Self, Error> {
        let rules = Catalog::shipped().load_files(&[("game.toml", toml), ("rules.rhai", rhai)], &[]);
        rules.and_then(|it| game::Game::new(it, Tier::Native)).map(Self).map_err(error)
    }

    /// The name that it gives itself.
    pub fn name(&self) -> &str {
        &self.0.rules().name
    }

    /// The players' names, by seat.
    pub fn players(&self) -> Vec<&str> {
        self.0.rules().players.iter().map(|it| it.name.text.as_str()).collect()
    }

    /// Sets the game up. The seed decides all its chance.
    pub fn start(&self, seed: u64) -> Result<Match, Error> {
        game::Contest::new(&self.0, seed).map(Match).map_err(error)
    }

    /// Starts from a text that [`Match::position`] could have given.
    pub fn start_from(&self, position: &str, seed: u64) -> Result<Match, Error> {
        game::Contest::from_position(&self.0, position, seed).map(Match).map_err(error)
    }

    /// A computer player, such as `hard` or `mcts:playouts=2000`. It cannot be another program.
    pub fn agent(&self, name: &str, seed: u64) -> Result<Agent, Error> {
        Ok(Agent { game: self.0.clone(), inner: Blueprint::new(&self.0, name).map_err(error)?.build(seed) })
    }
}

/// One game being played.
pub struct Match(game::Contest);

impl Match {
    /// The seat to move, unless the game is over.
    pub fn turn(&self) -> Option<usize> {
        self.0.turn().map(|it| it.number())
    }

    /// The moves that the seat to move can make.
    pub fn legal_moves(&self) -> Vec<String> {
        self.0.legal_moves().iter().map(|&it| self.0.game().model().move_name(it)).collect()
    }

    /// Makes a move. After an error the match is as it was.
    pub fn play(&mut self, name: &str) -> Result<(), Error> {
        self.0.play_named(name).map_err(error)
    }

    /// The whole position, secrets included.
    pub fn position(&self) -> String {
        self.0.game().model().position(self.0.state())
    }

    /// The position as a seat sees it, or as a spectator does if there is no such seat.
    pub fn view(&self, seat: usize) -> String {
        let viewer = self.0.game().rules().seats().find(|it| it.number() == seat);
        self.0.game().model().position(self.0.view(viewer).seen())
    }

    /// How much the game was won by, if it is over and its rules gave a score.
    pub fn score(&self) -> Option<f64> {
        Some(self.0.state().outcome()?.score?.points())
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.0.state().outcome().map(|it| Outcome {
            winners: it.winners().iter().map(|seat| seat.number()).collect(),
            reason: self.0.game().model().texts.get(it.reason).to_owned(),
            cut_off: it.ending == Ending::CutOff,
        })
    }
}

/// The end of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The seats that won, which is none in a draw.
    pub winners: Vec<usize>,
    /// In the rules' own words.
    pub reason: String,
    /// Whether it reached its `ply_limit` with no result.
    pub cut_off: bool,
}

/// A computer player. It sees only what the seat to move does.
pub struct Agent {
    game: game::Game,
    inner: Box<dyn search::Agent>,
}

impl Agent {
    /// A move for the seat to move. The match must come from the same [`Game`] as the agent, or from a clone of it.
    pub fn choose(&mut self, playing: &Match) -> Result<String, Error> {
        if !std::ptr::eq(self.game.program(), playing.0.game().program()) {
            return Err(error("this agent was made for another game"));
        }
        let seat = playing.0.turn().ok_or_else(|| error("the game is over"))?;
        let choice = self.inner.choose(&playing.0.view(Some(seat)), &Stop::default()).map_err(error)?;
        Ok(self.game.model().move_name(choice.best))
    }
}

impl Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Game").field(&self.name()).finish()
    }
}

impl Debug for Match {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Match").field(&self.position()).finish()
    }
}

impl Debug for Agent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Agent").finish_non_exhaustive()
    }
}
