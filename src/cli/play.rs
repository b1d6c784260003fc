//! `rulesmith play`

use std::path::PathBuf;

use anyhow::anyhow;

use super::common::{GameFlags, Usage, fresh_seed};
use super::console::Console;
use super::terminal::Terminal;
use super::{output, players, show};
use crate::app::{self, Launch, Listener};
use crate::game::Game;
use crate::host::Host;
use crate::ruleset::Catalog;
use crate::script::with_deep_stack;
use crate::search::Blueprint;
use crate::session::{Player, Session, Sight, Snapshot, Terms};
use crate::store::{Save, Store};

#[derive(Debug, Default, clap::Args)]
pub struct Args {
    /// A game's id, a variant as GAME/VARIANT, or a path [default: choose from a list]
    game: Option<String>,
    /// Play on standard input and output, one move a line
    #[arg(long)]
    terminal: bool,
    /// Who plays each seat: `human`, `remote` or an agent, as in `human,hard` [default: ask]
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
    open_window(terms, None, &args.flags)
        .map_err(|error| anyhow!("{error}\nTo play without one, run: rulesmith play {game}--terminal"))
}

pub fn open_window(terms: Option<Terms>, host: Option<Host>, flags: &GameFlags) -> Result<(), app::NoWindow> {
    app::open(Launch {
        catalog: Catalog::standard(),
        store: Store::standard(),
        tier: flags.tier(),
        // If it cannot be found, each picture and sound is reported as one that cannot be read.
        program: std::env::current_exe().unwrap_or_default(),
        seed: flags.seed.unwrap_or_else(fresh_seed),
        terms,
        host,
        listener: Box::new(Transcript { json: flags.json }),
    })
}

fn terms(args: &Args, id: &str) -> anyhow::Result<Terms> {
    let loaded = args.flags.load(id)?;
    let players = match &args.players {
        Some(list) => players::parse(&loaded.game, list)?,
        None => Blueprint::usual_players(&loaded.game)?.into_iter().map(Player::of).collect(),
    };
    let terms = players::seat(loaded, &args.flags, players, args.flags.threads.map(usize::from))?;
    Ok(Terms { record: args.save.clone(), ..terms })
}

fn in_terminal(args: &Args) -> anyhow::Result<()> {
    let mut console = Console::new(args.flags.json);
    let Some(id) = args.game.clone().map_or_else(|| console.ask_game(), |id| Ok(Some(id)))? else {
        return Ok(());
    };
    let loaded = args.flags.load(&id)?;
    let (mut contest, game) = (loaded.begin()?, loaded.game.clone());
    let players = match &args.players {
        Some(list) => Some(players::parse(&loaded.game, list)?),
        None => console.ask_players(&loaded.game)?.map(|agents| agents.into_iter().map(Player::of).collect()),
    };
    let last = match players {
        Some(players) if players.iter().any(|player| player.is_guest) => {
            return Err(Usage("a `remote` player needs the window, or `rulesmith host`".to_owned()).into());
        }
        Some(players) => {
            let terms = players::seat(loaded, &args.flags, players, Some(args.flags.threads_or_all()))?;
            play_session(&mut console, Terms { record: args.save.clone(), rated: false, ..terms })?
        }
        None => {
            let sight = Sight::for_people(&contest, game.model().turns.movers());
            Snapshot::of(&mut contest, sight)
        }
    };
    if args.flags.json {
        output::say(show::summary(&game, &last))?;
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
