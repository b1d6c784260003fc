//! `rulesmith show`

use anyhow::anyhow;
use serde_json::{Value, json};

use super::common::GameArgs;
use super::sight::Sight;
use super::{diagram, output};
use crate::game::Match;
use crate::ruleset::Seat;
use crate::state::Ending;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Show only what this seat, by number or name, can see
    #[arg(long = "as", value_name = "SEAT")]
    viewer: Option<String>,
    #[command(flatten)]
    game: GameArgs,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let loaded = args.game.load()?;
    let (mut contest, rules) = (loaded.begin()?, loaded.game.rules());
    let unknown =
        |seat: &String| anyhow!("{} has no seat `{seat}`; its seats are 1 to {}", rules.name, rules.players.len());
    let viewer = args.viewer.as_ref().map(|seat| rules.parse_seat(seat).ok_or_else(|| unknown(seat))).transpose()?;
    let json = summary(&contest, viewer.map_or(Sight::Whole, Sight::Seat));
    if args.game.flags.json {
        return Ok(output::say(json)?);
    }
    let view = contest.view(viewer.or(contest.turn()));
    let shown = if viewer.is_some() { view.seen().clone() } else { contest.state().clone() };
    output::say(diagram::scene(&mut contest, &view, &shown)?)?;
    if let Some(turn) = contest.turn() {
        output::say(format!("To move: {}", rules.player(turn).name))?;
    }
    if viewer.map_or(Sight::Whole, Sight::Seat).may_list_moves(&contest) {
        output::say(diagram::move_list(&contest))?;
    }
    Ok(output::say(format!("Position: {}", loaded.game.model().position(&shown)))?)
}

/// The position, as far as it may be seen.
pub fn summary(contest: &Match, sight: Sight) -> Value {
    let (model, state) = (contest.game().model(), sight.state(contest));
    let moves = contest.legal_moves().iter().filter(|_| sight.may_list_moves(contest));
    let outcome = state.outcome();
    json!({
        "position": model.position(&state),
        "turn": contest.turn().map(Seat::number),
        "moves": moves.map(|&mv| model.move_name(mv)).collect::<Value>(),
        "over": state.is_over(),
        "winners": outcome.iter().flat_map(|it| it.winners().iter()).map(Seat::number).collect::<Value>(),
        "reason": outcome.map(|it| model.texts.get(it.reason)),
        "cut_off": outcome.is_some_and(|it| it.ending == Ending::CutOff),
    })
}
