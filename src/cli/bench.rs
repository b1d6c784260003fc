//! `rulesmith bench`

use std::time::Duration;

use serde_json::json;

use super::common::{GameArgs, Loaded};
use super::output;
use crate::game::Game;
use crate::lab::{Profile, bench, profile};
use crate::ruleset::Catalog;
use crate::script::Tier;
use crate::search::parse_duration;

const SHORT_PROFILE: Duration = Duration::from_millis(150);
/// What the tables of a profile leave out.
const LEAST_SHARE: f64 = 0.005;
const MOST_LINES: usize = 10;
const LONGEST_TEXT: usize = 80;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// How long to play for; the last game is always finished
    #[arg(long, value_name = "S", default_value = "2", value_parser = parse_duration)]
    seconds: Duration,
    /// Then play for as long again, and say which functions and lines take the time
    #[arg(long, conflicts_with = "interpret")]
    profile: bool,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let loaded = args.game.load()?;
    let program = loaded.game.program();
    let speed = bench(&loaded.game, &loaded.start, args.seconds, loaded.seed, args.game.flags.threads_or_one())?;
    let load_ms = loaded.load_time.as_secs_f64() * 1e3;
    let profile = measure(args, &loaded)?;
    match &profile {
        Some(profile) => profile.notes.iter().for_each(output::note),
        None => program.interpreted().for_each(output::note),
    }
    let profile = profile.filter(|_| args.profile);
    let mut json = json!({
        "playouts_per_second": speed.games_per_second(),
        "moves_per_second": speed.moves_per_second(),
        "mean_length": speed.mean_length(),
        "playouts": speed.games,
        "load_ms": load_ms,
        "native": program.is_native(),
    });
    if let Some(profile) = &profile {
        json["profile"] = json!(profile);
    }
    output::result(args.game.flags.json, &json, || {
        format!(
            "Games a second  {:.1}\nMoves a second  {:.0}\nMean length     {:.1} moves\nLoad time       {load_ms:.1} ms\nScripts         {}",
            speed.games_per_second(),
            speed.moves_per_second(),
            speed.mean_length(),
            if program.is_native() { "native" } else { "interpreted, in whole or in part" },
        ) + profile.as_ref().map_or(String::new(), tables).as_str()
    })
}

/// A profile, if one is asked for or an interpreted hook has a cost to be told.
fn measure(args: &Args, loaded: &Loaded) -> anyhow::Result<Option<Profile>> {
    let flags = &args.game.flags;
    if !args.profile && (flags.interpret || loaded.game.program().is_native()) {
        return Ok(None);
    }
    let game = Game::load(&Catalog::standard(), &args.game.game, &flags.settings, Tier::Profiled)?;
    let time = if args.profile { args.seconds } else { args.seconds.min(SHORT_PROFILE) };
    Ok(Some(profile(&game, &loaded.start, time, loaded.seed)?))
}

fn tables(profile: &Profile) -> String {
    let mut rows = vec![String::new(), String::new(), " Total     Own  Function".to_owned()];
    for function in profile.functions.iter().take_while(|it| it.total >= LEAST_SHARE) {
        let tier = if function.interpreted { " (interpreted, with all that it calls)" } else { "" };
        rows.push(format!("{:>5.1}%  {:>5.1}%  {}{tier}", 100.0 * function.total, 100.0 * function.own, function.name));
    }
    rows.push(format!("{0:>5.1}%  {0:>5.1}%  (the engine)", 100.0 * profile.engine));
    rows.push("\n   Own  Line".to_owned());
    for line in profile.lines.iter().take_while(|it| it.own >= LEAST_SHARE).take(MOST_LINES) {
        let text: String = line.text.chars().take(LONGEST_TEXT).collect();
        rows.push(format!("{:>5.1}%  {}:{}  {text}", 100.0 * line.own, line.file, line.line));
    }
    rows.push(format!("\nFrom {} samples.", profile.samples));
    rows.join("\n")
}
