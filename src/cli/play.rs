//! `rulesmith play`

use anyhow::anyhow;

use super::common::{GameFlags, Usage, fresh_seed, one_for_each_seat};
use super::{output, show, terminal};
use crate::app::{self, Launch, Listener, Opening};
use crate::game::{Game, Match};
use crate::ruleset::Catalog;
use crate::script::with_deep_stack;
use crate::search::Blueprint;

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
    #[command(flatten)]
    flags: GameFlags,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let GameFlags { settings, position, moves, .. } = &args.flags;
    if args.game.is_none() && (args.players.is_some() || position.is_some() || moves.is_some() || !settings.is_empty())
    {
        return Err(Usage("--players, --set, --position and --moves need a GAME".to_owned()).into());
    }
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

    fn closing(&mut self, contest: &Match) {
        let _ = self.json.then(|| output::say(show::summary(contest, None)));
    }
}

fn in_window(args: &Args) -> anyhow::Result<()> {
    let opening = args.game.as_ref().map(|id| opening(args, id)).transpose()?;
    let launch = Launch {
        catalog: Catalog::standard(),
        tier: args.flags.tier(),
        seed: args.flags.seed.unwrap_or_else(fresh_seed),
        opening,
        listener: Box::new(Transcript { json: args.flags.json }),
    };
    let game = args.game.as_ref().map_or(String::new(), |id| format!("{id} "));
    app::open(launch).map_err(|error| anyhow!("{error}\nTo play without one, run: rulesmith play {game}--terminal"))
}

fn opening(args: &Args, id: &str) -> anyhow::Result<Opening> {
    let loaded = args.flags.load(id)?;
    // A bad position or move is refused here, before any window opens.
    loaded.begin()?;
    let players = match &args.players {
        Some(list) => players(&loaded.game, list)?,
        None => Blueprint::usual_players(&loaded.game)?,
    };
    Ok(Opening { game: loaded.game, start: loaded.start, seed: loaded.seed, players })
}

fn in_terminal(args: &Args) -> anyhow::Result<()> {
    let mut console = terminal::Console::new(args.flags.json);
    let Some(id) = args.game.clone().map_or_else(|| console.ask_game(), |id| Ok(Some(id)))? else {
        return Ok(());
    };
    let loaded = args.flags.load(&id)?;
    let mut contest = loaded.begin()?;
    let players = match &args.players {
        Some(list) => Some(players(&loaded.game, list)?),
        None => console.ask_players(&loaded.game)?,
    };
    if let Some(players) = players {
        console.play(&mut contest, &players, loaded.seed)?;
    }
    if args.flags.json {
        output::say(show::summary(&contest, None))?;
    }
    Ok(())
}

/// Reads `human,hard:time=1s,depth=9`, where a part with `=` and no `:` belongs to the agent before it.
fn players(game: &Game, list: &str) -> anyhow::Result<Vec<Option<Blueprint>>> {
    let mut names: Vec<String> = Vec::new();
    for part in list.split(',') {
        match names.last_mut() {
            Some(last) if part.contains('=') && !part.contains(':') => *last += &format!(",{part}"),
            _ => names.push(part.to_owned()),
        }
    }
    one_for_each_seat(game, names.len(), "player")?;
    Ok(names.iter().map(|name| Blueprint::player(game, name)).collect::<Result<_, _>>()?)
}
