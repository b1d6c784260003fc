//! `solve`: the exact result of a small game with no chance and no secrets.
//!
//! It asks, ever deeper, whether the seat to move can force a win and whether it can avoid a loss, with all
//! the others against it. A game that is cut off proves nothing.

mod search;
mod table;

use std::time::{Duration, Instant};

use serde::Serialize;

use super::LabError;
use crate::game::Contest;
use crate::state::{Ending, State};
use search::{Goal, Interrupted, Search};

const MAX_DEPTH: u16 = 1000;

/// The result with best play, for the seat to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Value {
    Win,
    Draw,
    Loss,
    Unknown,
}

#[derive(Clone, Debug, Serialize)]
pub struct Solution {
    pub value: Value,
    /// Moves by which each side keeps that result, to the end unless a limit is met.
    pub line: Vec<String>,
    /// `time`, `memory` or `depth`, if one was met.
    pub limit: Option<&'static str>,
    pub nodes: u64,
}

/// `None` if a search to this depth cannot tell. Otherwise, with the move that the answer rests on.
fn prove(
    search: &mut Search,
    state: &State,
    goal: Goal,
    depth: u16,
) -> Result<Option<(bool, crate::state::Move)>, Interrupted> {
    for hopeful in [false, true] {
        if let (answer @ table::Answer { proof: Some(_), .. }, mv) = search.ask(state, goal, hopeful, depth)? {
            return Ok(Some((answer.forced, mv)));
        }
    }
    Ok(None)
}

fn depths() -> impl Iterator<Item = u16> {
    std::iter::successors(Some(1), |&it| (it < MAX_DEPTH).then(|| (it + 1 + it / 2).min(MAX_DEPTH)))
}

fn value(search: &mut Search, root: &State) -> Result<Value, Interrupted> {
    let (mut wins, mut holds) = (None, None);
    for depth in depths() {
        for (known, goal) in [(&mut wins, Goal::Win), (&mut holds, Goal::NoLoss)] {
            if known.is_none() {
                *known = prove(search, root, goal, depth)?.map(|it| it.0);
            }
            match (goal, *known) {
                (Goal::Win, Some(true)) => return Ok(Value::Win),
                (Goal::NoLoss, Some(false)) => return Ok(Value::Loss),
                _ => {}
            }
        }
        if wins.is_some() && holds.is_some() {
            return Ok(Value::Draw);
        }
    }
    Ok(Value::Unknown)
}

fn follow(search: &mut Search, mut state: State, value: Value, line: &mut Vec<String>) -> Result<(), Interrupted> {
    while !state.is_over() && line.len() < MAX_DEPTH.into() {
        let must_hold = value == Value::Loss || (value == Value::Draw && state.turn() == search.me);
        let goal = if must_hold { Goal::NoLoss } else { Goal::Win };
        let Some((_, mv)) = depths().find_map(|it| prove(search, &state, goal, it).transpose()).transpose()? else {
            break;
        };
        line.push(search.runner.game().model().move_name(mv));
        search.runner.apply(&mut state, mv)?;
        search.runner.settle(&mut state)?;
    }
    Ok(())
}

/// Solves the position that a match has reached, within a time and a number of bytes.
pub fn solve(contest: &Contest, time: Duration, bytes: usize) -> Result<Solution, LabError> {
    if !contest.game().traits().is_certain() {
        return Err(LabError::Refused(
            "only a game with no secrets, and no chance after the set-up, can be solved; try `report`".to_owned(),
        ));
    }
    let (root, mut solution) =
        (contest.state(), Solution { value: Value::Unknown, line: Vec::new(), limit: None, nodes: 0 });
    if let Some(outcome) = root.outcome() {
        solution.value = match outcome.ending {
            Ending::Won(winners) if winners.contains(root.turn()) => Value::Win,
            Ending::Won(_) => Value::Loss,
            Ending::Drawn => Value::Draw,
            Ending::CutOff => Value::Unknown,
        };
        return Ok(solution);
    }
    let mut search = Search::new(contest, Instant::now() + time, bytes);
    let ended = value(&mut search, root).and_then(|value| {
        solution.value = value;
        if value == Value::Unknown { Ok(()) } else { follow(&mut search, root.clone(), value, &mut solution.line) }
    });
    let limit = match ended {
        Ok(()) => (solution.value == Value::Unknown).then_some("depth"),
        Err(Interrupted::Time) => Some("time"),
        Err(Interrupted::Memory) => Some("memory"),
        Err(Interrupted::Script(fault)) => return Err(fault.into()),
    };
    Ok(Solution { limit, nodes: search.nodes, ..solution })
}
