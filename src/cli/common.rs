//! The arguments that name a game and a position, which most commands share.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use super::output::note;
use crate::game::Start;
use crate::game::{Contest, Game};
use crate::ruleset::{Catalog, Setting};
use crate::script::Tier;
use crate::search::Blueprint;

/// The command line is wrong in a way that only the game could show.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(pub String);

/// The command has failed, and has said why.
#[derive(Debug, thiserror::Error)]
#[error("failed")]
pub struct Failed;

#[derive(Debug, clap::Args)]
pub struct GameArgs {
    /// A game's id, a variant as GAME/VARIANT, or the path of a game folder or a TOML file
    pub game: String,
    #[command(flatten)]
    pub flags: GameFlags,
}

#[derive(Debug, Default, clap::Args)]
#[command(next_help_heading = "Game and position")]
pub struct GameFlags {
    /// Set one of the game's options; may be repeated
    #[arg(long = "set", value_name = "NAME=VALUE")]
    pub settings: Vec<Setting>,
    /// Seed for chance and for the agents [default: a fresh one, which is printed]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Start from this position; the set-up does not run
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub position: Option<String>,
    /// Play these moves first, with spaces between them
    #[arg(long, value_name = "MOVES")]
    pub moves: Option<String>,
    /// Run the scripts in the interpreter, with no native code
    #[arg(long)]
    pub interpret: bool,
    /// Threads to use [default: all cores; 1 for bench, perft and ugi]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,
    /// Print one JSON object and nothing else
    #[arg(long)]
    pub json: bool,
}

/// A game that is ready to play.
pub struct Loaded {
    pub game: Game,
    pub start: Start,
    pub seed: u64,
    /// How long finding, checking and compiling it took.
    pub load_time: Duration,
}

impl Loaded {
    pub fn begin(&self) -> anyhow::Result<Contest> {
        let mut contest = self.start.begin(&self.game, self.seed)?;
        contest.take_printed().iter().for_each(note);
        Ok(contest)
    }
}

impl GameArgs {
    pub fn load(&self) -> anyhow::Result<Loaded> {
        self.flags.load(&self.game)
    }
}

impl GameFlags {
    pub fn tier(&self) -> Tier {
        if self.interpret { Tier::Interpreted } else { Tier::Native }
    }

    /// With some settings of its own on top of `--set`.
    pub fn game(&self, id: &str, own: &[Setting]) -> anyhow::Result<Game> {
        let game = Game::load(&Catalog::standard(), id, &[&self.settings, own].concat(), self.tier())?;
        Blueprint::check_own(&game)?;
        for warning in &game.networks().warnings {
            note(format!("warning: {warning}"));
        }
        Ok(game)
    }

    pub fn start(&self) -> Start {
        let moves = self.moves.iter().flat_map(|it| it.split_whitespace()).map(str::to_owned).collect();
        Start { position: self.position.clone(), moves }
    }

    pub fn load(&self, id: &str) -> anyhow::Result<Loaded> {
        self.load_seeded(id, self.seed)
    }

    /// With no seed, it draws one and prints it.
    pub fn load_seeded(&self, id: &str, seed: Option<u64>) -> anyhow::Result<Loaded> {
        let began = Instant::now();
        let (game, load_time) = (self.game(id, &[])?, began.elapsed());
        let seed = seed.unwrap_or_else(|| {
            let seed = fresh_seed();
            note(format!("seed: {seed}"));
            seed
        });
        Ok(Loaded { game, start: self.start(), seed, load_time })
    }

    pub fn threads_or_one(&self) -> usize {
        self.threads.map_or(1, usize::from)
    }

    pub fn threads_or_all(&self) -> usize {
        self.threads.map_or_else(|| std::thread::available_parallelism().map_or(1, NonZeroUsize::get), usize::from)
    }
}

/// A seed that is short enough to type again, and exact in any JSON reader.
pub fn fresh_seed() -> u64 {
    rand::random::<u32>().into()
}

/// Fails unless there is one of something for each seat that moves.
pub fn one_for_each_seat(game: &Game, given: usize, what: &str) -> Result<(), Usage> {
    let rules = game.rules();
    let seats: Vec<&str> = rules.moving_seats().map(|seat| rules.player(seat).name.text.as_str()).collect();
    if seats.len() == given {
        return Ok(());
    }
    Err(Usage(format!(
        "{} needs {} {what}(s), for {}, but {given} were given",
        rules.name,
        seats.len(),
        seats.join(" and ")
    )))
}
