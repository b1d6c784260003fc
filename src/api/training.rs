//! Teaching the computer a game.

use std::fmt::{self, Debug};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::error::{Error, error};
use super::game::Game;
use crate::lab::MAX_GAMES;
use crate::lab::train::{Length, Training};
use crate::network::Network;
use crate::search::Stop;
use crate::store::{Store, write_network};

const USUAL_TIME: Duration = Duration::from_secs(60);
const LONGEST_TIME: Duration = Duration::from_secs(1 << 32);
/// Each lesson needs one.
const FEWEST_GAMES: u64 = 10;
const MOST_THREADS: usize = 256;

/// A run of training, as `rulesmith train` makes one. It goes on from the game's latest network, if it has one.
///
/// ```
/// # let toml = "players = ['First', 'Second']\nboard = { columns = 4, rows = 4 }\npieces.stone = { letter = 'S' }";
/// # let rhai = "fn moves() { offer(place, empty()); }
/// #     fn place(cell) { put(cell, stone); if mine().has_line(3) { win(\"a line\"); } }";
/// # let game = rulesmith::Game::from_text(toml, rhai)?;
/// let trained = rulesmith::Trainer::new(&game).games(100).seed(1).run()?;
/// let mut agent = trained.game().agent("trained:time=10ms", 1)?;
/// let playing = game.start(1)?;
/// assert!(playing.legal_moves().contains(&agent.choose(&playing)?));
/// # Ok::<(), rulesmith::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Trainer {
    game: Game,
    length: Length,
    threads: usize,
    seed: u64,
}

impl Trainer {
    /// For a minute, on every core, with the seed 0.
    pub fn new(game: &Game) -> Self {
        let threads = std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        Self { game: game.clone(), length: Length::Time(USUAL_TIME), threads, seed: 0 }
    }

    /// How long to take, the test included.
    pub fn time(self, time: Duration) -> Self {
        Self { length: Length::Time(time.min(LONGEST_TIME)), ..self }
    }

    /// Practises for so many games instead, and at least 10. On one thread, the same seed then gives the same weights.
    pub fn games(self, games: u64) -> Self {
        Self { length: Length::Games(games.clamp(FEWEST_GAMES, MAX_GAMES)), ..self }
    }

    /// From 1 to 256.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, MOST_THREADS), ..self }
    }

    /// It decides the first weights, and the chance in the games of practice.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Practises, and then tests what it has learned against the best agent so far. It writes no file.
    pub fn run(&self) -> Result<Trained, Error> {
        let game = &self.game.0;
        let training = Training {
            game,
            earlier: game.networks().latest.as_deref(),
            length: self.length,
            threads: self.threads,
            seed: self.seed,
            stop: &Stop::default(),
        };
        let result = training.run(|_| {}).map_err(error)?;
        let result = result.ok_or_else(|| error("the time ended before a game of practice did"))?;
        let network = Arc::new(result.network);
        let mut networks = game.networks().clone();
        networks.add(Arc::clone(&network));
        Ok(Trained {
            game: Game(game.clone().with_networks(networks)),
            network,
            games: result.games,
            score: result.mark.map(|mark| mark.score),
        })
    }
}

/// What a run of training has made.
#[derive(Clone)]
pub struct Trained {
    game: Game,
    network: Arc<Network>,
    games: u64,
    score: Option<f64>,
}

impl Trained {
    /// The game, whose agent `trained` plays with the new network.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// How many games it practised.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// Its share of the wins in its test, from 0 to 1, unless there was no time for one.
    pub fn score(&self) -> Option<f64> {
        self.score
    }

    /// Whether it clearly won its test, so that `hard` and `expert` play with it too.
    pub fn is_adopted(&self) -> bool {
        self.network.card.is_adopted
    }

    /// Keeps the network in the user's data folder, where [`Game::load`] and the app find it, and returns its path.
    pub fn keep(&self) -> Result<PathBuf, Error> {
        Store::standard().keep_network(&self.network).map_err(error)
    }

    /// Writes the network for a game to ship, as `game.network` beside its `game.toml`. If that replaces a better
    /// network or another kind of file, it returns where a copy of that is.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<Option<PathBuf>, Error> {
        let kept = write_network(path.as_ref(), &self.network).map_err(error)?;
        Ok(kept.map(|kept| kept.copy))
    }
}

impl Debug for Trained {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Trained").field("games", &self.games).field("score", &self.score).finish_non_exhaustive()
    }
}
