//! `rulesmith solve`

use std::time::Duration;

use serde_json::json;

use crate::cli::common::GameArgs;
use crate::cli::output;
use crate::lab::{Value, solve};
use crate::search::parse_duration;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Give up after this long
    #[arg(long, value_name = "S", default_value = "30", value_parser = parse_duration)]
    seconds: Duration,
    /// Use at most this much memory
    #[arg(long, value_name = "MB", default_value = "256", value_parser = clap::value_parser!(u32).range(1..=65_536))]
    memory: u32,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let contest = args.game.load()?.begin()?;
    let solution = solve(&contest, args.seconds, (args.memory as usize) << 20)?;
    let mut json = json!(solution);
    json["seed"] = json!(contest.seed());
    output::result(args.game.flags.json, &json, || {
        let mover = &contest.game().rules().player(contest.state().turn()).name;
        let verdict = match solution.value {
            Value::Win => format!("A win for {mover}."),
            Value::Loss => format!("A loss for {mover}."),
            Value::Draw => "A draw.".to_owned(),
            Value::Unknown => "Unknown.".to_owned(),
        };
        let line = (!solution.line.is_empty()).then(|| format!("A best line: {}", solution.line.join(" ")));
        let limit = solution.limit.map(|it| format!("The search met its {it} limit."));
        let lines = [Some(verdict), line, limit, Some(format!("{} positions were looked at.", solution.nodes))];
        lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
    })
}
