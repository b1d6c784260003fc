//! `rulesmith match`

use std::path::PathBuf;

use indicatif::ProgressBar;
use serde_json::json;

use super::common::{GameArgs, one_for_each_seat};
use super::output;
use crate::lab::{Billing, Crew, Header, Journal, SPRT_BOUND, Series, Shard, Share, Sprt, Tally};
use crate::search::Blueprint;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameArgs,
    /// One agent for each seat that moves, as in `hard alphabeta:depth=4`
    #[arg(required = true, value_name = "AGENT", help_heading = None)]
    agents: Vec<String>,
    /// How many games to play [default: 100, or up to 20000 with --sprt]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..1 << 40), help_heading = None)]
    games: Option<u64>,
    /// Stop once it is clear whether the first agent is stronger by HIGH Elo or only by LOW [default: 0..20]
    #[arg(long, value_name = "LOW..HIGH", num_args = 0..=1, require_equals = true, default_missing_value = "0..20", value_parser = parse_sprt, help_heading = None)]
    sprt: Option<Sprt>,
    /// Random moves that open each game [default: up to 2, by the game's length; 0 with chance or secrets]
    #[arg(long, value_name = "N", help_heading = None)]
    opening: Option<u64>,
    /// Keep each agent in its seat, in the order given
    #[arg(long, help_heading = None)]
    no_rotate: bool,
    /// Keep the run in this file as it goes; the same command goes on from there
    #[arg(long, value_name = "FILE", help_heading = None)]
    run: Option<PathBuf>,
    /// Play only one of N shares of the run; `merge` adds their files up
    #[arg(long, value_name = "I/N", requires_all = ["run", "seed"], conflicts_with = "sprt", help_heading = None)]
    shard: Option<Shard>,
}

fn parse_sprt(text: &str) -> Result<Sprt, String> {
    let elo = |text: &str| text.trim().parse::<f64>().ok().filter(|it| it.abs() <= 1000.0);
    let test = text.split_once("..").and_then(|(low, high)| Some(Sprt { low: elo(low)?, high: elo(high)? }));
    test.filter(|it| it.low < it.high)
        .ok_or_else(|| "expected two differences in Elo, the lower first, as in 0..20".to_owned())
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    // With no seed given, an unfinished run goes on under its own.
    let begun = args.run.as_deref().and_then(|path| Header::read(path).ok());
    let loaded =
        args.game.flags.load_seeded(&args.game.game, args.game.flags.seed.or(begun.map(|header| header.seed)))?;
    let game = &loaded.game;
    one_for_each_seat(game, args.agents.len(), "agent")?;
    let agents = args.agents.iter().map(|text| Blueprint::trusted(game, text)).collect::<Result<Vec<_>, _>>()?;
    if args.sprt.is_some() && agents.len() != 2 {
        return Err(super::common::Usage("--sprt needs a game of two agents".to_owned()).into());
    }
    agents.iter().try_for_each(Blueprint::try_out)?;
    let games = args.games.unwrap_or(if args.sprt.is_some() { 20_000 } else { 100 });
    let opening = match args.opening {
        Some(opening) => opening,
        None if loaded.start.is_set_up() => crate::lab::usual_opening(game),
        None => 0,
    };
    let series = Series {
        game,
        start: &loaded.start,
        agents: &agents,
        games,
        sprt: args.sprt,
        opening,
        rotate: !args.no_rotate,
        seed: loaded.seed,
    };
    let (mut crew, mut header) =
        (Crew { threads: args.game.flags.threads_or_all(), ..Crew::default() }, series.header());
    (header.shard, crew.share) = (args.shard, args.shard.map_or(Share::All, Share::Shard));
    if let Some(path) = &args.run {
        crew.journal = Journal::open(path, &header)?;
        if !crew.journal.is_empty() {
            output::note(format!("Going on with the run in {}", path.display()));
        }
    }
    let progress = ProgressBar::new(games);
    let tally = series.run_with(&mut crew, |forfeit| {
        forfeit
            .into_iter()
            .for_each(|cause| progress.suspend(|| output::note(format!("A game is forfeited: {cause}"))));
        progress.inc(1);
    });
    progress.finish_and_clear();
    let networks = agents.iter().filter_map(|agent| {
        let network = agent.network()?;
        Some(format!("\n{} played with network {}, from {}", agent.name(), network.id(), network.place))
    });
    present(&series.billing(), &tally?, series.seed, &networks.collect::<String>(), args.game.flags.json)
}

/// `ending` is added to the text.
pub(super) fn present(billing: &Billing, tally: &Tally, seed: u64, ending: &str, as_json: bool) -> anyhow::Result<()> {
    let (agents, sprt) = (&billing.agents, billing.sprt);
    let elo = tally.rounds.elo().filter(|_| agents.len() == 2);
    let json = json!({
        "agents": agents,
        "networks": billing.network_ids,
        "wins": tally.wins[..agents.len()],
        "scores": (0..agents.len()).map(|agent| tally.score(agent)).collect::<Vec<_>>(),
        "mean_points": (0..agents.len()).map(|agent| tally.mean_points(agent)).collect::<Option<Vec<_>>>(),
        "seat_wins": tally.seat_wins[..billing.seats.len()],
        "draws": tally.draws,
        "cut_off": tally.cut_off,
        "mean_length": tally.mean_length(),
        "games": tally.games,
        "opening": billing.opening,
        "seed": seed,
        "forfeits": tally.forfeits[..agents.len()],
        "elo": elo.map(|it| json!({ "value": it.value, "low": it.low, "high": it.high })),
        "sprt": sprt.map(|it| json!({ "low": it.low, "high": it.high, "llr": it.ratio(tally.rounds), "bound": SPRT_BOUND, "passed": it.verdict(tally.rounds) })),
    });
    output::result(as_json, &json, || {
        let elo =
            elo.map(|it| format!("\nElo of {}: {:+.0} (95%: {:+.0} to {:+.0})", agents[0], it.value, it.low, it.high));
        let parts = [Some(table(billing, tally)), elo, sprt.map(|it| verdict(it, tally)), Some(ending.to_owned())];
        parts.into_iter().flatten().collect()
    })
}

fn verdict(test: Sprt, tally: &Tally) -> String {
    let finding = match test.verdict(tally.rounds) {
        Some(true) => format!("passed: the difference is nearer {:+} than {:+}", test.high, test.low),
        Some(false) => format!("failed: the difference is nearer {:+} than {:+}", test.low, test.high),
        None => "undecided".to_owned(),
    };
    format!("\nSPRT {finding} (log-likelihood ratio {:.2}, bounds ±{SPRT_BOUND:.2})", test.ratio(tally.rounds))
}

fn table(Billing { agents, seats, .. }: &Billing, tally: &Tally) -> String {
    let width = output::column_width(agents.iter().map(String::as_str).chain(["Agent"]));
    let points = if tally.scored > 0 { "  Points a game" } else { "" };
    let mut lines = vec![format!("{:width$}  {:>7}  {:>6}{points}", "Agent", "Wins", "Score")];
    let row = |(index, name): (usize, &String)| {
        let points = tally.mean_points(index).map_or(String::new(), |mean| format!("  {mean:>+13.2}"));
        format!("{name:width$}  {:>7}  {:>5.1}%{points}", tally.wins[index], 100.0 * tally.score(index))
    };
    lines.extend(agents.iter().enumerate().map(row));
    let seats: Vec<String> = seats.iter().zip(tally.seat_wins).map(|(name, wins)| format!("{name} {wins}")).collect();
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
