//! `rulesmith match`

use indicatif::ProgressBar;
use serde_json::json;

use super::common::{GameArgs, one_for_each_seat};
use super::output;
use crate::lab::{Series, Tally};
use crate::ruleset::Ruleset;
use crate::search::Blueprint;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// One agent for each seat that moves, as in `hard alphabeta:depth=4`
    #[arg(required = true, value_name = "AGENT", help_heading = None)]
    agents: Vec<String>,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u64).range(1..1 << 40), help_heading = None)]
    games: u64,
    /// Random moves that open each game [default: up to 2, by the game's length; 0 with chance or secrets]
    #[arg(long, value_name = "N", help_heading = None)]
    opening: Option<u64>,
    /// Keep each agent in its seat, in the order given
    #[arg(long, help_heading = None)]
    no_rotate: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let loaded = args.game.load()?;
    let game = &loaded.game;
    one_for_each_seat(game, args.agents.len(), "agent")?;
    let agents = args.agents.iter().map(|text| Blueprint::new(game, text)).collect::<Result<Vec<_>, _>>()?;
    let opening = match args.opening {
        Some(opening) => opening,
        None if loaded.start.is_set_up() => Series::usual_opening(game)?,
        None => 0,
    };
    let series = Series {
        game,
        start: &loaded.start,
        agents: &agents,
        games: args.games,
        opening,
        rotate: !args.no_rotate,
        seed: loaded.seed,
    };
    let progress = ProgressBar::new(args.games);
    let tally = series.run(args.game.flags.threads_or_all(), || progress.inc(1));
    progress.finish_and_clear();
    let tally = tally?;
    let json = json!({
        "agents": args.agents,
        "wins": tally.wins[..agents.len()],
        "scores": (0..agents.len()).map(|agent| tally.score(agent)).collect::<Vec<_>>(),
        "seat_wins": tally.seat_wins[..game.rules().players.len()],
        "draws": tally.draws,
        "cut_off": tally.cut_off,
        "mean_length": tally.mean_length(),
        "games": tally.games,
        "opening": opening,
        "seed": loaded.seed,
    });
    output::result(args.game.flags.json, &json, || table(game.rules(), &args.agents, &tally))
}

fn table(rules: &Ruleset, agents: &[String], tally: &Tally) -> String {
    let width = agents.iter().map(|it| it.chars().count()).chain([5]).max().unwrap_or(0);
    let mut lines = vec![format!("{:width$}  {:>7}  {:>6}", "Agent", "Wins", "Score")];
    let row = |(index, name): (usize, &String)| {
        format!("{name:width$}  {:>7}  {:>5.1}%", tally.wins[index], 100.0 * tally.score(index))
    };
    lines.extend(agents.iter().enumerate().map(row));
    let seats: Vec<String> =
        rules.players.iter().zip(tally.seat_wins).map(|(it, wins)| format!("{} {wins}", it.name)).collect();
    lines.push(format!("\nWins by seat: {}", seats.join(", ")));
    lines.push(format!(
        "{} games: {} drawn, {} cut off, {:.1} moves on average",
        tally.games,
        tally.draws,
        tally.cut_off,
        tally.mean_length()
    ));
    lines.join("\n")
}
