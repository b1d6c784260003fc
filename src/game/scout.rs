//! Answering `has_move`, with a runner of its own, since the one that asks is in the middle of a script.

use std::fmt;

use super::{Game, Runner};
use crate::ruleset::{Diagnostic, Seat};
use crate::script::{Hook, Lookahead, OUT_OF_STEPS, Trail, is_limit};
use crate::state::State;

/// What a call costs besides its own steps.
const CALL_STEPS: i64 = 20;

/// How far a question is followed. Two rules that each ask about the other's reply would otherwise never stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Depth {
    /// Offers are put to `legal`.
    Legal,
    /// The question comes from within another, and any offer counts.
    Offered,
}

struct Scout {
    game: Game,
    depth: Depth,
    /// It is made on the first question.
    runner: Option<Runner>,
    state: State,
}

impl fmt::Debug for Scout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scout").field("depth", &self.depth).finish_non_exhaustive()
    }
}

pub(super) fn lookahead(game: &Game) -> Box<dyn Lookahead> {
    scout(game, Depth::Legal)
}

fn scout(game: &Game, depth: Depth) -> Box<dyn Lookahead> {
    Box::new(Scout { game: game.clone(), depth, runner: None, state: State::default() })
}

impl Lookahead for Scout {
    fn has_move(&mut self, state: &State, seat: Seat, trail: &mut Trail, fuel: &mut i64) -> Result<bool, String> {
        if state.is_over() || self.game.rules().player(seat).passive {
            return Ok(false);
        }
        let runner = self.runner.get_or_insert_with(|| {
            let inner = (self.depth == Depth::Legal).then(|| scout(&self.game, Depth::Offered));
            Runner::with_lookahead(&self.game, inner)
        });
        self.state.clone_from(state);
        self.state.set_turn(seat);
        // The way here is lent, for rules that ask about repetitions.
        let was_mid_move = trail.mid_move;
        std::mem::swap(trail, runner.workspace.trail_mut());
        runner.note(&self.state, false);
        let found = search(runner, &mut self.state, self.depth, fuel);
        std::mem::swap(trail, runner.workspace.trail_mut());
        trail.mid_move = was_mid_move;
        found
    }
}

fn search(runner: &mut Runner, state: &mut State, depth: Depth, fuel: &mut i64) -> Result<bool, String> {
    let Some(moves) = runner.game.program().hook(Hook::Moves) else { return Ok(false) };
    let offered = runner.offers(moves, state.turn(), state).map_err(explain)?.len();
    pay(runner, state, fuel)?;
    let legal = runner.game.program().hook(Hook::Legal).filter(|_| depth == Depth::Legal);
    let Some(legal) = legal else { return Ok(offered > 0) };
    for index in 0..offered {
        let Some(mv) = runner.last_offers().nth(index) else { break };
        let is_allowed = runner.is_allowed(legal, state, mv).map_err(explain)?;
        pay(runner, state, fuel)?;
        if is_allowed {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Charges the script that asked for the runner's calls since it last paid, and for a copy of the state.
fn pay(runner: &mut Runner, state: &State, fuel: &mut i64) -> Result<(), String> {
    *fuel -= CALL_STEPS + state.words.len() as i64 / 8 + runner.workspace.take_spent();
    if *fuel < 0 { Err(OUT_OF_STEPS.to_owned()) } else { Ok(()) }
}

fn explain(fault: Diagnostic) -> String {
    match &fault.location {
        Some(place) if !is_limit(&fault) && !fault.message.ends_with("looked ahead)") => {
            format!("{} (at {}:{}, while `has_move` looked ahead)", fault.message, place.file, place.line)
        }
        _ => fault.message.clone(),
    }
}
