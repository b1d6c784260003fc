//! `rulesmith show`

use std::path::{Path, PathBuf};

use anyhow::anyhow;
use serde_json::{Value, json};

use super::common::GameArgs;
use super::{diagram, output};
use crate::game::Game;
use crate::ruleset::Seat;
use crate::scene::media::Helper;
use crate::scene::{Still, starts_high, svg};
use crate::session::{Sight, Snapshot};
use crate::state::Ending;
use crate::store::{Store, write_marked};

/// How many of the latest moves are told above the board.
const SHOWN_EVENTS: usize = 4;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Show only what this seat, by number or name, can see
    #[arg(long = "as", value_name = "SEAT")]
    viewer: Option<String>,
    /// Also write the position to this file, as the window draws it
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let loaded = args.game.load()?;
    let (mut contest, rules) = (loaded.begin()?, loaded.game.rules());
    let unknown =
        |seat: &String| anyhow!("{} has no seat `{seat}`; its seats are 1 to {}", rules.name, rules.players.len());
    let viewer = args.viewer.as_ref().map(|seat| rules.parse_seat(seat).ok_or_else(|| unknown(seat))).transpose()?;
    let (game, snapshot) = (&loaded.game, Snapshot::of(&mut contest, viewer.map_or(Sight::Whole, Sight::Seat)));
    if let Some(path) = &args.svg {
        write_svg(path, game, &snapshot, viewer.is_some_and(|seat| starts_high(rules, seat)))?;
    }
    if args.game.flags.json {
        return Ok(output::say(summary(game, &snapshot))?);
    }
    if let Some(fault) = &snapshot.fault {
        return Err(fault.clone().into());
    }
    let latest = snapshot.log.partition_point(|entry| entry.number + SHOWN_EVENTS <= snapshot.record.len());
    let told = diagram::sentences(game.model(), &snapshot.log[latest..]);
    if !told.is_empty() {
        output::say(format!("{}\n", told.join("\n")))?;
    }
    output::say(diagram::position(game, &snapshot))?;
    if let Some(turn) = snapshot.turn {
        output::say(format!("To move: {}", rules.player(turn).name))?;
    }
    if !snapshot.legal.is_empty() {
        output::say(diagram::move_list(game.model(), &snapshot.legal))?;
    }
    Ok(output::say(format!("Position: {}", game.model().position(&snapshot.shown)))?)
}

fn write_svg(path: &Path, game: &Game, snapshot: &Snapshot, flipped: bool) -> anyhow::Result<()> {
    let theme = Store::standard().chosen_theme();
    let scenes = Still { game, view: &snapshot.view, shown: &snapshot.shown, flipped }.scenes(&theme);
    let gallery = svg::Gallery::new(game.model(), &theme, &scenes, &mut Helper::new(std::env::current_exe()?));
    gallery.faults.iter().for_each(output::note);
    let document = svg::document(&game.rules().name, &scenes, &gallery, theme.background);
    write_marked(path, &document, svg::GENERATOR)?.iter().for_each(output::note);
    Ok(())
}

/// The position, as far as it may be seen.
pub fn summary(game: &Game, snapshot: &Snapshot) -> Value {
    let (model, state, outcome) = (game.model(), &snapshot.shown, snapshot.outcome);
    json!({
        "position": model.position(state),
        "turn": snapshot.turn.map(Seat::number),
        "moves": snapshot.legal.iter().map(|&mv| model.move_name(mv)).collect::<Value>(),
        "log": diagram::sentences(model, &snapshot.log),
        "over": state.is_over(),
        "winners": outcome.iter().flat_map(|it| it.winners().iter()).map(Seat::number).collect::<Value>(),
        "reason": outcome.map(|it| model.texts.get(it.reason)),
        "score": outcome.and_then(|it| it.score).map(|it| it.points()),
        "cut_off": outcome.is_some_and(|it| it.ending == Ending::CutOff),
    })
}
