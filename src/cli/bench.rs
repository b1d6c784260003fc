//! `rulesmith bench`

use std::time::Duration;

use serde_json::json;

use super::common::GameArgs;
use super::output;
use crate::lab::bench;
use crate::search::parse_duration;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// How long to play for; the last game is always finished
    #[arg(long, value_name = "S", default_value = "2", value_parser = parse_duration)]
    seconds: Duration,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let loaded = args.game.load()?;
    let program = loaded.game.program();
    for reason in program.interpreted() {
        output::note(reason);
    }
    let speed = bench(&loaded.game, &loaded.start, args.seconds, loaded.seed, args.game.flags.threads_or_one())?;
    let load_ms = loaded.load_time.as_secs_f64() * 1e3;
    let json = json!({
        "playouts_per_second": speed.games_per_second(),
        "moves_per_second": speed.moves_per_second(),
        "mean_length": speed.mean_length(),
        "playouts": speed.games,
        "load_ms": load_ms,
        "native": program.is_native(),
    });
    output::result(args.game.flags.json, &json, || {
        format!(
            "Games a second  {:.1}\nMoves a second  {:.0}\nMean length     {:.1} moves\nLoad time       {load_ms:.1} ms\nScripts         {}",
            speed.games_per_second(),
            speed.moves_per_second(),
            speed.mean_length(),
            if program.is_native() { "native" } else { "interpreted, in whole or in part" },
        )
    })
}
