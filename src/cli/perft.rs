//! `rulesmith perft`

use serde_json::json;

use super::common::GameArgs;
use super::output;
use crate::lab::perft;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The number of moves in each sequence
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=10_000))]
    depth: u16,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let contest = args.game.load()?.begin()?;
    let nodes = perft(&contest, args.depth.into(), args.game.flags.threads_or_one())?;
    output::result(args.game.flags.json, &json!({ "nodes": nodes, "depth": args.depth }), || nodes.to_string())
}
