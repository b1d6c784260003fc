//! `rulesmith perft`

use serde_json::json;

use super::common::GameArgs;
use super::output;
use crate::lab::{perft, perft_turns};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The number of moves, or of turns, in each sequence
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=10_000))]
    depth: u16,
    /// Count whole turns: one ends when the seat to move changes, or the game ends
    #[arg(long)]
    turns: bool,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let contest = args.game.load()?.begin()?;
    let count = if args.turns { perft_turns } else { perft };
    let nodes = count(&contest, args.depth.into(), args.game.flags.threads_or_one())?;
    output::result(args.game.flags.json, &json!({ "nodes": nodes, "depth": args.depth }), || nodes.to_string())
}
