//! `rulesmith play`

use super::common::{GameFlags, one_for_each_seat};
use super::{output, show, terminal};
use crate::game::Game;
use crate::script::with_deep_stack;
use crate::search::Blueprint;

#[derive(Debug, clap::Args)]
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
    if args.terminal {
        return with_deep_stack(|| in_terminal(args));
    }
    open_window(Some(args))
}

pub fn open_window(args: Option<&Args>) -> anyhow::Result<()> {
    anyhow::bail!("{args:?}")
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
