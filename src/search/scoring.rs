//! What a position is worth to a seat.

use crate::game::{Game, Runner};
use crate::ruleset::{Diagnostic, Seat};
use crate::script::{Hook, Routine};
use crate::state::{Ending, Outcome, Seats, State};

/// The score of a game won at once. Each ply before the win takes one off.
pub const WIN: i32 = 1_000_000_000;
/// A win that is proved, by a search that does not know how far off it is, is scored as this many plies off.
pub const UNKNOWN_DISTANCE: i32 = 500;
/// No unfinished game scores more.
pub(super) const MAX_ESTIMATE: i32 = WIN - 1_000;

/// Scores positions with a script function, or else by material and mobility.
#[derive(Clone, Copy, Debug)]
pub struct Scorer(Option<Routine>);

impl Scorer {
    /// Uses the game's `evaluate`, if it has one.
    pub fn new(game: &Game) -> Self {
        Self::with(game, None)
    }

    pub(super) fn with(game: &Game, routine: Option<Routine>) -> Self {
        Self(routine.or(game.program().hook(Hook::Evaluate)))
    }

    /// Whether the script scores positions, and not the engine.
    pub(super) fn is_scripted(self) -> bool {
        self.0.is_some()
    }

    /// The score of a settled position that is `plies` moves ahead. A result outranks any estimate.
    #[inline]
    pub fn score(self, runner: &mut Runner, state: &mut State, seat: Seat, plies: u32) -> Result<i32, Diagnostic> {
        match state.outcome() {
            Some(outcome) => Ok(result(outcome, seat) * (WIN - plies as i32)),
            None => self.estimate(runner, state, seat),
        }
    }

    /// The score of a position, as if the game were not over.
    #[inline]
    pub(super) fn estimate(self, runner: &mut Runner, state: &mut State, seat: Seat) -> Result<i32, Diagnostic> {
        let value = match self.0 {
            Some(routine) if runner.game().rules().teams.is_empty() => runner.call(routine, seat, state)?,
            Some(routine) => for_team(runner, routine, state, seat)?,
            None => material_and_mobility(runner, state, seat)?,
        };
        Ok(value.clamp((-MAX_ESTIMATE).into(), MAX_ESTIMATE.into()) as i32)
    }
}

/// 1 for a win, -1 for a loss, and otherwise 0.
#[inline]
pub(super) fn result(outcome: Outcome, seat: Seat) -> i32 {
    match outcome.ending {
        Ending::Won(winners) if winners.contains(seat) => 1,
        Ending::Won(_) => -1,
        Ending::Drawn | Ending::CutOff => 0,
    }
}

/// Teammates share one score, so that each will give way to another.
fn for_team(runner: &mut Runner, routine: Routine, state: &mut State, me: Seat) -> Result<i64, Diagnostic> {
    let (mut total, team): (i64, Seats) = (0, runner.game().rules().allies(me).collect());
    for seat in team.iter() {
        total = total.saturating_add(runner.call(routine, seat, state)?);
    }
    Ok(total / team.iter().count() as i64)
}

fn material_and_mobility(runner: &mut Runner, state: &mut State, me: Seat) -> Result<i64, Diagnostic> {
    const PIECE: i64 = 20;
    let mut lead = 0;
    for seat in runner.game().rules().seats() {
        let mut worth = PIECE * runner.game().model().piece_count(state, seat) as i64;
        // `moves` is written for the seat to move, so it is asked about no other.
        if let Some(moves) =
            runner.game().program().hook(Hook::Moves).filter(|_| seat == state.turn() && !state.is_over())
        {
            worth += runner.offers(moves, seat, state)?.len().min(PIECE as u64 - 1) as i64;
        }
        lead += if runner.game().rules().are_allies(seat, me) { worth } else { -worth };
    }
    Ok(lead)
}
