//! Counting move sequences, which shows whether two programs agree on the rules.

use super::add_up;
use crate::game::{Contest, Runner};
use crate::ruleset::Diagnostic;
use crate::state::{Move, State};

/// How many sequences of exactly `depth` moves there are. A finished game is not extended.
pub fn perft(contest: &Contest, depth: usize, threads: usize) -> Result<u64, Diagnostic> {
    let (root, moves) = (contest.state(), contest.legal_moves());
    if depth <= 1 {
        return Ok(if depth == 0 { 1 } else { moves.len() as u64 });
    }
    let below = |index: u64| {
        count(&mut contest.runner(), root, moves[index as usize], &mut vec![Default::default(); depth - 1])
    };
    add_up(threads, 0..moves.len() as u64, below, |a, b| a + b)
}

/// The sequences that follow `mv`, with one more move for each level.
fn count(runner: &mut Runner, parent: &State, mv: Move, levels: &mut [(State, Vec<Move>)]) -> Result<u64, Diagnostic> {
    let Some(((state, moves), deeper)) = levels.split_first_mut() else {
        return Ok(1);
    };
    state.clone_from(parent);
    runner.apply(state, mv)?;
    runner.legal_moves(state, moves)?;
    if deeper.is_empty() {
        return Ok(moves.len() as u64);
    }
    moves.iter().map(|&mv| count(runner, state, mv, deeper)).sum()
}
