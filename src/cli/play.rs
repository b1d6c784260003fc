//! `rulesmith play`

use std::path::PathBuf;

use anyhow::anyhow;

use super::common::{GameFlags, Usage, fresh_seed, one_for_each_seat};
use super::console::Console;
use super::terminal::Terminal;
use super::{output, show};
use crate::app::{self, Launch, Listener};
use crate::game::Game;
use crate::ruleset::Catalog;
use crate::script::with_deep_stack;
use crate::search::{Blueprint, OUTSIDE};
use crate::session::{Player, Session, Sight, Snapshot, Terms};
use crate::store::{Save, Store};

#[derive(Debug, Default, clap::Args)]
pub struct Args {
    /// A game's id, a variant as GAME/VARIANT, or a path [default: choose from a list]
    game: Option<String>,
    /// Play on standard input and output, one move a line
    #[arg(long)]
    terminal: bool,
    /// Who plays each seat: `human` or an agent, as in `human,hard` [default: ask]
    #[arg(long, value_name = "LIST")]
    players: Option<String>,
    /// Keep the game in this file after every move; `rulesmith replay` opens it
    #[arg(long, value_name = "FILE", requires = "game")]
    save: Option<PathBuf>,
    #[command(flatten)]
    flags: GameFlags,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let GameFlags { settings, position, moves, .. } = &args.flags;
    if args.game.is_none() && (args.players.is_some() || position.is_some() || moves.is_some() || !settings.is_empty())
    {
        return Err(Usage("--players, --set, --position and --moves need a GAME".to_owned()).into());
    }
    args.save.as_deref().map_or(Ok(()), Save::may_replace)?;
    if args.terminal { with_deep_stack(|| in_terminal(args)) } else { in_window(args) }
}

/// Prints the record of the window's games, or with `--json` only the position that it closes on.
struct Transcript {
    json: bool,
}

// The window goes on even if nobody is reading.
impl Listener for Transcript {
    fn line(&mut self, text: &str) {
        let _ = (!self.json).then(|| output::say(text));
    }

    fn note(&mut self, text: &str) {
        output::note(text);
    }

    fn closing(&mut self, game: &Game, snapshot: &Snapshot) {
        let _ = self.json.then(|| output::say(show::summary(game, snapshot)));
    }
}

fn in_window(args: &Args) -> anyhow::Result<()> {
    let terms = args.game.as_ref().map(|id| terms(args, id)).transpose()?;
    let game = args.game.as_ref().map_or(String::new(), |id| format!("{id} "));
    open_window(terms, &args.flags)
        .map_err(|error| anyhow!("{error}\nTo play without one, run: rulesmith play {game}--terminal"))
}

pub fn open_window(terms: Option<Terms>, flags: &GameFlags) -> Result<(), app::NoWindow> {
    app::open(Launch {
        catalog: Catalog::standard(),
        store: Store::standard(),
        tier: flags.tier(),
        // If it cannot be found, each picture and sound is reported as one that cannot be read.
        program: std::env::current_exe().unwrap_or_default(),
        seed: flags.seed.unwrap_or_else(fresh_seed),
        terms,
        listener: Box::new(Transcript { json: flags.json }),
    })
}

fn terms(args: &Args, id: &str) -> anyhow::Result<Terms> {
    let loaded = args.flags.load(id)?;
    // A bad position or move is refused here, before any window opens.
    loaded.start.begin(&loaded.game, loaded.seed)?;
    let players = match &args.players {
        Some(list) => players(&loaded.game, list)?,
        None => Blueprint::usual_players(&loaded.game)?,
    };
    let players: Vec<_> = players
        .into_iter()
        .map(|it| it.map(|it| args.flags.threads.iter().fold(it, |it, &threads| it.with_threads(threads.into()))))
        .collect();
    let terms = Terms::new(loaded.game, args.flags.settings.clone(), loaded.start, loaded.seed, unnamed(&players));
    Ok(Terms { record: args.save.clone(), ..terms })
}

fn unnamed(agents: &[Option<Blueprint>]) -> Vec<Player> {
    agents.iter().map(|agent| Player { agent: agent.clone(), name: String::new() }).collect()
}

fn in_terminal(args: &Args) -> anyhow::Result<()> {
    let mut console = Console::new(args.flags.json);
    let Some(id) = args.game.clone().map_or_else(|| console.ask_game(), |id| Ok(Some(id)))? else {
        return Ok(());
    };
    let loaded = args.flags.load(&id)?;
    let mut contest = loaded.begin()?;
    let players = match &args.players {
        Some(list) => Some(players(&loaded.game, list)?),
        None => console.ask_players(&loaded.game)?,
    };
    let last = match players {
        Some(players) => {
            let threads = args.flags.threads_or_all();
            let players: Vec<_> = players.into_iter().map(|it| it.map(|agent| agent.with_threads(threads))).collect();
            let (settings, start) = (args.flags.settings.clone(), loaded.start.clone());
            let terms = Terms::new(loaded.game.clone(), settings, start, loaded.seed, unnamed(&players));
            play_session(&mut console, Terms { record: args.save.clone(), rated: false, ..terms })?
        }
        None => {
            let sight = Sight::for_people(&contest, loaded.game.model().turns.movers());
            Snapshot::of(&mut contest, sight)
        }
    };
    if args.flags.json {
        output::say(show::summary(&loaded.game, &last))?;
    }
    Ok(())
}

/// Returns where the game has got to.
fn play_session(console: &mut Console, terms: Terms) -> anyhow::Result<Snapshot> {
    let mut session = Session::new(terms)?;
    // A file that cannot be written is refused before the game.
    session.begin_record()?.iter().for_each(output::note);
    let played = Terminal::new(console, &mut session).play();
    // Whatever has ended the game, its moves are kept.
    session.write_record()?;
    played.map(|()| session.parting_snapshot())
}

/// Reads `human,hard:time=1s,depth=9`, where a part with `=` and no `:` belongs to the agent before it.
fn players(game: &Game, list: &str) -> anyhow::Result<Vec<Option<Blueprint>>> {
    let mut names: Vec<String> = Vec::new();
    for part in list.split(',') {
        match names.last_mut() {
            Some(last) if (part.contains('=') && !part.contains(':')) || lacks_command(last) => {
                *last += &format!(",{part}")
            }
            _ => names.push(part.to_owned()),
        }
    }
    one_for_each_seat(game, names.len(), "player")?;
    let player = |name: &String| match name.trim_start().starts_with(OUTSIDE) {
        true => Blueprint::trusted(game, name).and_then(|it| it.try_out().map(|()| Some(it))),
        false => Blueprint::player(game, name),
    };
    Ok(names.iter().map(player).collect::<Result<_, _>>()?)
}

/// Whether `ugi:` has had only settings after it so far.
fn lacks_command(agent: &str) -> bool {
    let last = agent.trim_start().strip_prefix(OUTSIDE).and_then(|it| it.rsplit(',').next());
    last.is_some_and(|it| it.contains('=') && !it.contains(' '))
}
