//! The design lab's commands, and what they share: agents, run files, progress and pages.

pub mod compare;
pub mod merge;
pub mod report;
mod report_text;
pub mod solve;
mod text;
pub mod tune;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value, json};

use super::common::{Failed, GameFlags, Usage, fresh_seed};
use super::output::note;
use crate::game::Game;
use crate::lab::{Crew, Failure, Header, Journal, LabError, MAX_GAMES, Shard, Share, html};
use crate::ruleset::Setting;
use crate::search::{HUMAN, parse_duration};
use crate::store::{GUEST, Save, Store, write_whole};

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
pub struct FileFlags {
    /// Write the result as one page, with charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write a report's games to watch, its remedy, and the save of any fault, here [default: under `lab` in the data folder]
    #[arg(long, value_name = "FOLDER")]
    saves: Option<PathBuf>,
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
        let whole = |path: &Option<PathBuf>| std::path::absolute(path.as_ref()?).ok();
        if self.run.is_some() && whole(&self.run) == whole(&self.files.html) {
            return Err(Usage("--run and --html need a file each".to_owned()).into());
        }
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

/// A slip of the keyboard must not put a page in place of a game's rules.
fn may_write_page(path: &Path) -> Result<(), Usage> {
    let is_page = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("html") || it.eq_ignore_ascii_case("htm"));
    if path.is_dir() || (!is_page && path.metadata().is_ok_and(|it| it.len() > 0)) {
        return Err(Usage(format!(
            "{} is there already, and is not a page; give --html a name that ends in .html",
            path.display()
        )));
    }
    Ok(())
}

/// The files of a result. One that cannot be written is reported, and the result is printed all the same.
struct Files<'a> {
    flags: &'a FileFlags,
    folder: PathBuf,
    failed: bool,
}

impl FileFlags {
    fn of(&self, game: &str) -> Files<'_> {
        Files {
            flags: self,
            folder: self.saves.clone().unwrap_or_else(|| Store::standard().lab_folder(game)),
            failed: false,
        }
    }
}

impl Files<'_> {
    fn write(&mut self, path: &Path, text: &str) -> bool {
        let written = write_whole(path, text).map_err(|cause| note(format!("error: {cause}"))).is_ok();
        self.failed |= !written;
        written
    }

    fn page(&mut self, page: impl FnOnce() -> Result<String, LabError>) -> Result<(), LabError> {
        if let Some(path) = &self.flags.html {
            let written = html::write(path, &page()?);
            self.failed |= written.is_err();
            match written {
                Ok(kept) => {
                    kept.iter().for_each(note);
                    note(format!("Wrote {}", path.display()));
                }
                Err(cause) => note(format!("error: {cause}")),
            }
        }
        Ok(())
    }

    fn save(&mut self, name: &str, save: &Save) -> Option<String> {
        let path = self.folder.join(format!("{name}.toml"));
        // The lab's own samples give way to new ones, but not a game that somebody played.
        let is_a_persons = Save::read(&path)
            .is_ok_and(|earlier| earlier.players.iter().any(|it| [HUMAN, GUEST].contains(&it.agent.as_str())));
        let room = if is_a_persons { save.make_room(&path) } else { Save::may_replace(&path).map(|()| None) };
        let written =
            room.map(|kept| kept.iter().for_each(note)).and_then(|()| save.write(&path)).map_err(note).is_ok();
        self.failed |= !written && self.flags.saves.is_some();
        written.then(|| path.display().to_string())
    }

    /// Prints a result, and then the fault that some of its games met.
    fn finish(mut self, as_json: bool, mut json: Value, text: String, failure: Option<&Failure>) -> anyhow::Result<()> {
        let path = failure.and_then(|it| self.save("fault", &it.save));
        path.iter().for_each(|path| json["error"]["save"] = json!(path));
        super::output::result(as_json, &json, || text)?;
        failure.iter().for_each(|it| note(format!("\n{}", it.message)));
        path.iter().for_each(|path| {
            note(format!("To see it again: rulesmith replay {} --terminal", super::output::quoted(path)))
        });
        if self.failed || failure.is_some() { Err(Failed.into()) } else { Ok(()) }
    }
}
