//! Notes on what makes a game far slower than it need be.

use std::time::{Duration, Instant};

use crate::game::{Game, Runner, Start};
use crate::lab::profile;
use crate::ruleset::{Diagnostic, Severity};
use crate::state::Chance;

const PROFILE_TIME: Duration = Duration::from_millis(150);
/// Moves that are quicker than this can hold no loop that is worth a note.
const QUICK_MOVE: Duration = Duration::from_nanos(250);
const TRIED_MOVES: u32 = 200;

/// `load` gives the same game with probes. Without a profile, notes on interpreted hooks lack their cost.
pub(super) fn notes(game: &Game, seed: u64, load: impl FnOnce() -> Option<Game>) -> Vec<Diagnostic> {
    if game.program().is_native() && is_quick(game, seed) {
        return Vec::new();
    }
    match load().and_then(|profiled| profile(&profiled, &Start::default(), PROFILE_TIME, seed).ok()) {
        Some(profile) => profile.notes,
        None => game.program().interpreted().map(|why| why.clone().severity(Severity::Note)).collect(),
    }
}

fn is_quick(game: &Game, seed: u64) -> bool {
    let (mut runner, mut chance) = (Runner::new(game), Chance::new(seed));
    let Ok(mut state) = runner.start(seed) else { return false };
    let (began, allowed) = (Instant::now(), QUICK_MOVE * TRIED_MOVES);
    for played in 0..TRIED_MOVES {
        match runner.play_random(&mut state, &mut chance) {
            Ok(Some(_)) if began.elapsed() < allowed => {}
            Ok(None) => return began.elapsed() < QUICK_MOVE * played,
            _ => return false,
        }
    }
    true
}
