//! The bets of a selective search, which spends its time on the lines that look open.
//!
//! They pay where having the move is an advantage, and a quiet move changes the score little. Training tries them, and
//! keeps them only for a game in which they win.

use super::captures::{Worths, is_capture, prey};
use crate::game::Runner;
use crate::script::Hook;
use crate::state::{Move, State};

/// With fewer offers than this, having to move may be a burden, so a pass proves nothing.
pub(super) const LEAST_OFFERS_TO_PASS: usize = 12;

/// Whether the seat to move has to answer a threat, such as a check: `legal` refuses the position as it stands.
/// The function need not be written for that question, and may fail.
#[inline]
pub(super) fn is_pressed(runner: &mut Runner, state: &mut State) -> bool {
    let legal = runner.game().program().hook(Hook::Legal);
    legal.is_some_and(|legal| matches!(runner.call(legal, state.turn(), state), Ok(0)))
}

/// Whether an offered move, which may be illegal, does more than it seems to: it ends the game, changes what pieces
/// there are, as a promotion does, or leaves the next seat pressed. A placement is expected to add a piece.
/// `trial` is room to play it in.
#[inline]
pub(super) fn is_sharp(runner: &mut Runner, worths: &Worths, state: &State, mv: Move, trial: &mut State) -> bool {
    trial.clone_from(state);
    if runner.apply(trial, mv).is_err() {
        return false;
    }
    let changes_pieces = mv.from().is_some() && worths.total(trial) != worths.total(state);
    trial.is_over() || changes_pieces || is_pressed(runner, trial)
}

/// Whether a position can be judged as it stands, given its best move.
pub(crate) fn is_quiet(runner: &mut Runner, state: &mut State, best: Move) -> bool {
    !is_capture(prey(runner.game().model(), state), best) && !is_pressed(runner, state)
}

/// How many plies less the reply to a pass is searched.
#[inline]
pub(super) fn pass_reduction(depth: i32) -> i32 {
    3 + depth / 4
}

/// How many plies less the `index`th move is searched at first, if it is quiet. At least one ply is left.
#[inline]
pub(super) fn reduction(depth: i32, index: usize, is_main_line: bool) -> i32 {
    if depth < 3 || index < 2 {
        return 0;
    }
    // Twice the logarithm to base two, which whole numbers give alike on every machine.
    let size = |number: u32| (number * number).ilog2() as i32;
    let plies = (14 + size(depth as u32) * size(index as u32 + 1)) / 18 - i32::from(is_main_line);
    plies.clamp(0, depth - 2)
}

/// Whether a quiet move near the horizon can be skipped: many have been tried, or the position is
/// too far below what is needed.
#[inline]
pub(super) fn is_hopeless(depth: i32, tried: usize, shortfall: i32, margin: i32) -> bool {
    depth <= 5 && (tried as i32 >= 4 + 2 * depth * depth || shortfall >= margin * (1 + depth))
}
