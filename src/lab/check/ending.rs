//! Telling a game that random players cannot finish from one that nobody can.

use std::time::{Duration, Instant};

use crate::game::{Contest, Game};
use crate::search::{Blueprint, Stop};
use crate::state::{Chance, Ending};

/// Each plays one seat, against random players. The second is for a goal that its score does not show.
const AGENTS: [&str; 2] = ["greedy", "mcts:playouts=30,horizon=60"];
const TIME_FOR_EACH: Duration = Duration::from_secs(2);

/// The length of a game that came to a real end with a player who tries to win, if one can be found soon.
pub(super) fn purposeful_game(game: &Game, seed: u64) -> Option<usize> {
    AGENTS.into_iter().find_map(|agent| play(game, agent, seed))
}

fn play(game: &Game, agent: &str, seed: u64) -> Option<usize> {
    let build = |name: &str| Some(Blueprint::new(game, name).ok()?.build(Chance::derive(seed, 1)));
    let (mut purposeful, mut aimless) = (build(agent)?, build("random")?);
    let (mut contest, deadline) = (Contest::new(game, seed).ok()?, Instant::now() + TIME_FOR_EACH);
    let own_seat = contest.turn()?;
    while let Some(seat) = contest.turn().filter(|_| Instant::now() < deadline) {
        let agent = if seat == own_seat { &mut purposeful } else { &mut aimless };
        let choice = agent.choose(&contest.view(Some(seat)), &Stop::default()).ok()?;
        contest.play(choice.best).ok()?;
    }
    (contest.state().outcome()?.ending != Ending::CutOff).then_some(contest.events().len())
}
