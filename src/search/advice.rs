//! Agents for a designer: a ladder of strengths, and the best few moves of a position.

use std::time::Duration;

use super::blueprint::Algorithm;
use super::levels::LEVELS;
use super::settings::Settings;
use super::{Blueprint, Choice, Limits, Stop};
use crate::game::Game;
use crate::ruleset::Diagnostic;
use crate::state::View;

/// The agent that judges positions. The script's own agents give no scores, so where `hard` is one of them, it is `mcts`.
pub(super) fn analyst(game: &Game) -> Result<Blueprint, Diagnostic> {
    let hard = Blueprint::new(game, "hard").ok().filter(Blueprint::searches);
    hard.map_or_else(|| Blueprint::new(game, "mcts:memory=64"), Ok).map_err(|unknown| Diagnostic::new(unknown.0))
}

/// The best moves in a view, the best first, each from a search of its own. Their scores can be compared.
pub fn best_moves(
    game: &Game,
    view: &View,
    count: usize,
    time: Duration,
    stop: &Stop,
) -> Result<Vec<Choice>, Diagnostic> {
    let blueprint = analyst(game)?;
    let search_each = |limits: Limits| {
        let (mut view, mut choices) = (view.clone(), Vec::new());
        for _ in (0..count).take_while(|_| !stop.is_raised()) {
            let mut agent = blueprint.build(0);
            agent.limit(limits);
            let choice = agent.choose(&view, stop)?;
            view.bar(choice.best);
            choices.push(choice);
        }
        Ok::<Vec<Choice>, Diagnostic>(choices)
    };
    let mut choices = search_each(Limits { time: Some(time), ..Limits::default() })?;
    // A score depends on how deep its search went, and on who moved last there. A forced end holds at any depth.
    loop {
        let open = choices.iter().filter(|choice| choice.depth > 0 && choice.forced().is_none());
        let depths: Vec<u32> = open.map(|choice| choice.depth).collect();
        if blueprint.algorithm != Algorithm::AlphaBeta || depths.iter().min() == depths.iter().max() {
            break;
        }
        // Each round has a lower limit of depth than the one before, so this ends.
        choices = search_each(Limits { time: Some(4 * time), depth: depths.into_iter().min(), nodes: None })?;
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
