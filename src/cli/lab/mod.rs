//! The design lab's commands, and what they share: agents, run files and progress.

pub mod compare;
mod files;
pub mod merge;
pub mod report;
mod report_text;
pub mod solve;
mod text;
pub mod tune;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::common::{GameFlags, fresh_seed};
use super::output::note;
use crate::game::Game;
use crate::lab::{Crew, Header, Journal, LabError, MAX_GAMES, Shard, Share};
use crate::ruleset::Setting;
use crate::search::parse_duration;
use crate::store::Store;
use files::{FileFlags, Output, may_write_page, must_differ};

const USUAL_GAMES: u64 = 1000;
const USUAL_TIME: Duration = Duration::from_secs(30);

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "The run")]
pub struct RunFlags {
    /// Who plays: once for all the seats that move, or once for each [default: a quick agent of middling strength]
    #[arg(long = "agent", value_name = "AGENT")]
    agents: Vec<String>,
    /// How many games to play [default: 1000; `report` and `compare` then have a time limit]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..MAX_GAMES))]
    games: Option<u64>,
    /// Random moves that open each game [default: one for each seat; none with chance or secrets, or in a very short game]
    #[arg(long, value_name = "N")]
    opening: Option<u64>,
    /// Keep the run in this file as it goes; the same command goes on from there
    #[arg(long, value_name = "FILE")]
    run: Option<PathBuf>,
    #[command(flatten)]
    files: FileFlags,
}

#[derive(Debug, clap::Args)]
pub struct TimeFlag {
    /// Begin no more games after this long; those under way get two thirds as long again
    #[arg(long, value_name = "S", value_parser = parse_duration)]
    seconds: Option<Duration>,
    /// Play only one of N shares of the run; `merge` adds their files up
    #[arg(long, value_name = "I/N", requires_all = ["run", "seed"])]
    shard: Option<Shard>,
}

impl TimeFlag {
    fn deadline(&self, run: &RunFlags, usual: Duration) -> Option<Instant> {
        self.seconds.or((run.games.is_none() && self.shard.is_none()).then_some(usual)).map(|it| Instant::now() + it)
    }
}

/// A run that is under way.
struct Run {
    crew: Crew,
    seed: u64,
    bar: ProgressBar,
    /// A run file that nobody asked for, which goes when the run ends.
    scratch: Option<PathBuf>,
}

impl RunFlags {
    fn games(&self) -> u64 {
        self.games.unwrap_or(USUAL_GAMES)
    }

    fn outputs(&self) -> [Output<'_>; 2] {
        [("--run", &self.run), ("--html", &self.files.html)]
    }

    /// Loads a game. A run that goes on from its file has the networks that it began with.
    fn game(&self, flags: &GameFlags, id: &str, own: &[Setting]) -> anyhow::Result<Game> {
        let game = flags.game(id, own)?;
        match self.begun() {
            Some(header) => Ok(header.equip(game)?),
            None => Ok(game),
        }
    }

    /// The header of the run file, if that has been begun.
    fn begun(&self) -> Option<Header> {
        Header::read(self.run.as_deref().filter(|path| path.is_file())?).ok()
    }

    /// Opens the run file. With no seed given, an unfinished run goes on under its own.
    fn begin(&self, flags: &GameFlags, game: &str, mut header: Header, shard: Option<Shard>) -> anyhow::Result<Run> {
        header.shard = shard;
        self.files.html.as_deref().map_or(Ok(()), may_write_page)?;
        must_differ(&self.outputs())?;
        header.seed = flags.seed.unwrap_or(u64::MAX);
        let scratch = Store::standard().lab_folder(game).join(format!("{:016x}.run", header.fingerprint()));
        let path = self.run.as_ref().unwrap_or(&scratch);
        header.seed = flags.seed.unwrap_or_else(|| {
            let seed = Header::read(path).map_or_else(|_| fresh_seed(), |it| it.seed);
            note(format!("seed: {seed}"));
            seed
        });
        let (journal, scratch) = match (Journal::open(path, &header), &self.run) {
            (journal, Some(_)) => (journal?, None),
            (Ok(journal), None) => (journal, Some(scratch.clone())),
            (Err(cause), None) => {
                note(format!("This run cannot be resumed if it is interrupted: {cause}"));
                (Journal::default(), None)
            }
        };
        if !journal.is_empty() {
            note(format!("Going on with the run in {}", path.display()));
        }
        let style = ProgressStyle::with_template("{wide_bar} {percent}% {elapsed}")?;
        let share = shard.map_or(Share::All, Share::Shard);
        let crew = Crew { threads: flags.threads_or_all(), journal, share, ..Crew::default() };
        Ok(Run { crew, seed: header.seed, bar: ProgressBar::new(1).with_style(style), scratch })
    }
}

impl Run {
    fn watcher(&self) -> impl Fn((u64, u64)) + Send + use<> {
        let bar = self.bar.clone();
        move |(done, all)| {
            bar.set_length(all);
            bar.set_position(done);
        }
    }

    fn end<T>(self, result: Result<T, LabError>) -> anyhow::Result<T> {
        self.bar.finish_and_clear();
        drop(self.crew);
        self.scratch.into_iter().for_each(|path| drop(std::fs::remove_file(path)));
        Ok(result?)
    }
}

/// The same game with untrained levels. A network is for one set of rules, and a player that is stronger under some
/// rules than under others would be a difference of its own.
fn untrained(game: Game) -> Game {
    if game.networks().adopted.is_some() {
        note(format!("{} plays without its network, because the other rules have none", game.rules().name));
    }
    let networks = game.networks().unadopted();
    game.with_networks(networks)
}
