//! Loading a game, and starting what plays it.

use std::fmt::{self, Debug};

use super::agent::Agent;
use super::error::{Error, error};
use super::playing::Match;
use crate::game::{self, Contest};
use crate::ruleset::{Catalog, Setting};
use crate::script::Tier;
use crate::search::Blueprint;

/// A game's rules, compiled. It is cheap to clone, and threads can share it.
#[derive(Clone)]
pub struct Game(pub(super) game::Game);

impl Game {
    /// The ids of the games and variants under `./rules`, in the user's data folder and in the library itself.
    pub fn ids() -> Vec<String> {
        Catalog::standard().ids()
    }

    /// Loads a game by one of those ids, or by the path of its folder, TOML file or pack. Each option is `NAME=VALUE`.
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
        Contest::new(&self.0, seed).map(Match).map_err(error)
    }

    /// Starts from a text that [`Match::position`] could have given.
    pub fn start_from(&self, position: &str, seed: u64) -> Result<Match, Error> {
        Contest::from_position(&self.0, position, seed).map(Match).map_err(error)
    }

    /// A computer player, such as `hard` or `mcts:playouts=2000`. It cannot be another program.
    pub fn agent(&self, name: &str, seed: u64) -> Result<Agent, Error> {
        let blueprint = Blueprint::new(&self.0, name).map_err(error)?;
        Ok(Agent { game: self.0.clone(), inner: blueprint.build(seed) })
    }
}

impl Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Game").field(&self.name()).finish()
    }
}
