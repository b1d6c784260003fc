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

/// How many sequences of exactly `depth` whole turns there are. A turn ends when the seat to move changes or the game ends.
pub fn perft_turns(contest: &Contest, depth: usize, threads: usize) -> Result<u64, Diagnostic> {
    let (root, moves) = (contest.state(), contest.legal_moves());
    if depth == 0 {
        return Ok(1);
    }
    let below = |index: u64| count_turns(&mut contest.runner(), root, moves[index as usize], depth);
    add_up(threads, 0..moves.len() as u64, below, |a, b| a + b)
}

/// A turn can be of any length, so the way is kept in a list and not on the stack.
fn count_turns(runner: &mut Runner, root: &State, first: Move, turns: usize) -> Result<u64, Diagnostic> {
    struct Level {
        state: State,
        untried: Vec<Move>,
        turns_left: usize,
    }
    let (mut way, mut total) = (vec![Level { state: root.clone(), untried: vec![first], turns_left: turns }], 0);
    while let Some(level) = way.last_mut() {
        let Some(mv) = level.untried.pop() else {
            way.pop();
            continue;
        };
        let (mut state, mut untried) = (level.state.clone(), Vec::new());
        runner.apply(&mut state, mv)?;
        runner.legal_moves(&mut state, &mut untried)?;
        let turns_left = level.turns_left - usize::from(state.is_over() || state.turn() != level.state.turn());
        if turns_left == 0 {
            total += 1;
        } else {
            way.push(Level { state, untried, turns_left });
        }
    }
    Ok(total)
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
