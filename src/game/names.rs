//! A player could not tell two moves with one name apart, and nor could a save.

use super::Game;
use crate::ruleset::Diagnostic;
use crate::script::Hook;
use crate::state::{Model, Move};

/// Fails if two of the moves have one name.
pub(super) fn check_names(game: &Game, moves: &[Move]) -> Result<(), Diagnostic> {
    let (Some(name), Some(hook)) = (shared_name(game.model(), moves), game.program().hook(Hook::Moves)) else {
        return Ok(());
    };
    let error = game.program().blame(hook, format!("two moves are both called `{name}`"));
    let mut namesakes = moves.iter().filter(|&&mv| game.model().move_name(mv) == name);
    Err(error.help(if namesakes.next() == namesakes.next() {
        "it is offered twice. Keep what has been offered in an array, and ask `contains` before the next `offer`"
    } else {
        "offer each move once, or tell them apart with a parameter that does not read as a cell"
    }))
}

/// This runs after every move, so it spells out only the names that could be the same.
fn shared_name(model: &Model, moves: &[Move]) -> Option<String> {
    if moves.iter().any(|&mv| model.may_read_as_other_cells(mv)) {
        return repeated_name(model, moves);
    }
    let cells = |mv: &Move| (mv.from(), mv.to());
    if moves.is_sorted_by(|a, b| cells(a) < cells(b)) {
        return None;
    }
    let mut sorted = moves.to_vec();
    sorted.sort_unstable_by_key(cells);
    let groups = sorted.chunk_by(|a, b| cells(a) == cells(b));
    groups.filter(|group| group.len() > 1).find_map(|group| repeated_name(model, group))
}

fn repeated_name(model: &Model, moves: &[Move]) -> Option<String> {
    let mut names: Vec<String> = moves.iter().map(|&mv| model.move_name(mv)).collect();
    names.sort_unstable();
    names.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0].clone())
}
