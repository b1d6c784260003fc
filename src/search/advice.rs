//! Agents for a designer: a ladder of strengths, and the best few moves of a position.

use std::time::Duration;

use super::blueprint::Algorithm;
use super::levels::LEVELS;
use super::settings::Settings;
use super::{Blueprint, Choice, Limits, Stop};
use crate::game::Game;
use crate::ruleset::Diagnostic;
use crate::state::View;

/// The best moves in a view, the best first, each from a search of its own. The script's own agents give no scores,
/// so where `hard` is one of them, `mcts` searches.
pub fn best_moves(
    game: &Game,
    view: &View,
    count: usize,
    time: Duration,
    stop: &Stop,
) -> Result<Vec<Choice>, Diagnostic> {
    let searches =
        |it: &Blueprint| matches!(it.algorithm, Algorithm::AlphaBeta | Algorithm::Mcts | Algorithm::BestFirst);
    let hard = Blueprint::new(game, "hard").ok().filter(searches);
    let blueprint =
        hard.map_or_else(|| Blueprint::new(game, "mcts:memory=64"), Ok).map_err(|it| Diagnostic::new(it.0))?;
    let (mut view, mut choices) = (view.clone(), Vec::new());
    for _ in (0..count).take_while(|_| !stop.is_raised()) {
        let mut agent = blueprint.build(0);
        agent.limit(Limits { time: Some(time), ..Limits::default() });
        let choice = agent.choose(&view, stop)?;
        view.bar(choice.best);
        choices.push(choice);
    }
    choices.sort_by_key(|it| std::cmp::Reverse((it.outlook, it.score)));
    Ok(choices)
}

/// Quick agents that no clock limits, from the weakest up: `hard` with more and more to spend, or if that is
/// no search, the levels up to it.
pub fn rungs(game: &Game) -> Vec<String> {
    let read = |name: &str| Blueprint::new(game, name).ok();
    let unclocked = |level: &str| match read(level)? {
        Blueprint { algorithm: Algorithm::Random, .. } => None,
        Blueprint { settings: Settings { time: Some(_), .. }, .. } => Some(format!("{level}:nodes=10000")),
        _ => Some(level.to_owned()),
    };
    let above: Vec<String> = match read("hard").map(|it| it.algorithm) {
        Some(Algorithm::AlphaBeta | Algorithm::BestFirst) => {
            [100, 1000, 10_000].map(|it| format!("hard:nodes={it}")).into()
        }
        Some(Algorithm::Mcts) => [10, 50, 250].map(|it| format!("hard:playouts={it}")).into(),
        _ => LEVELS[..3].iter().filter_map(|it| unclocked(it)).collect(),
    };
    let least = if above.is_empty() { vec!["random", "greedy"] } else { vec!["random"] };
    least.into_iter().map(str::to_owned).chain(above).collect()
}
