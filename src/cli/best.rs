//! `rulesmith best`

use anyhow::anyhow;
use serde_json::json;

use super::common::GameArgs;
use super::output;
use crate::search::{Blueprint, Stop};
use crate::state::Chance;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A level, one of the game's agents, or an algorithm, as in `hard` or `alphabeta:depth=6`
    #[arg(long, default_value = "hard")]
    agent: String,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let loaded = args.game.load()?;
    let contest = loaded.begin()?;
    let mut agent = Blueprint::trusted(&loaded.game, &args.agent)?
        .with_threads(args.game.flags.threads_or_all())
        .build(Chance::derive(loaded.seed, 1));
    let seat = contest.turn().ok_or_else(|| anyhow!("the game is over, so there is no move to choose"))?;
    let choice = agent.choose(&contest.view(Some(seat)), &Stop::default())?;
    let name = loaded.game.model().move_name(choice.best);
    let json = json!({ "move": name, "score": choice.score, "depth": choice.depth, "nodes": choice.nodes });
    if let (Some(score), false) = (choice.score, args.game.flags.json) {
        output::note(format!("score {score} at depth {}, from {} positions", choice.depth, choice.nodes));
    }
    output::result(args.game.flags.json, &json, || name.clone())
}
