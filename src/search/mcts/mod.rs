//! Monte Carlo tree search, for any game: any number of players, chance and secrets.
//!
//! A node stands for a sequence of moves, not for a position. Each playout imagines the hidden
//! part of the root afresh and draws its own chance, so a node averages over all that could follow
//! from what the player knows. Each move is credited with the result of the seat that made it.
//!
//! With no chance and no secrets a node is one position, so results can be proven and the tree
//! kept for the next move. Each thread grows a tree of its own, and their roots vote.

mod tree;
mod worker;

use super::settings::Settings;
use super::threads::together;
use super::{Agent, Choice, Limits, Mind, Scorer, Stop, UNKNOWN_DISTANCE, WIN};
use crate::game::Game;
use crate::ruleset::Diagnostic;
use crate::state::{Chance, View};
use tree::Edge;
use worker::Worker;

pub(super) struct Mcts {
    workers: Vec<Worker>,
    as_built: Settings,
    /// Under the present limits.
    settings: Settings,
}

impl Mcts {
    pub fn new(game: &Game, seed: u64, scorer: Scorer, settings: Settings) -> Self {
        let settings = Settings { depth: None, ..settings };
        let mind = |place: usize| Mind::new(game, if place == 0 { seed } else { Chance::derive(seed, place as u64) });
        let workers =
            (0..settings.workers()).map(|place| Worker::new(mind(place), scorer, settings.memory / settings.workers()));
        Self { workers: workers.collect(), as_built: settings, settings }
    }
}

impl Agent for Mcts {
    fn choose(&mut self, view: &View, stop: &Stop) -> Result<Choice, Diagnostic> {
        let (settings, seat) = (self.settings, view.seen().turn());
        let workers = &mut self.workers[..settings.workers()];
        let results = together(workers, stop, |worker, _, stop| worker.search(view, &settings, stop));
        let (mut votes, mut nodes) = (Vec::<Edge>::new(), 0);
        let results = results.into_iter().collect::<Result<Vec<_>, _>>()?;
        for (edges, searched) in &results {
            nodes += searched;
            if votes.is_empty() {
                votes.clone_from(edges);
                continue;
            }
            for (place, edge) in edges.iter().enumerate() {
                let place = votes
                    .get(place)
                    .filter(|it| it.mv == edge.mv)
                    .map(|_| place)
                    .or_else(|| votes.iter().position(|it| it.mv == edge.mv));
                place.into_iter().for_each(|place| votes[place].absorb(edge));
            }
        }
        // A proven draw is as good as the most visited move that looks no better than one.
        let mean = |edge: &Edge| edge.reward / edge.visits.max(1) as f32;
        let open = votes
            .iter()
            .filter(|it| it.proof.worth(seat).is_none())
            .max_by(|a, b| a.visits.cmp(&b.visits).then(a.reward.total_cmp(&b.reward)));
        let proven = votes
            .iter()
            .filter_map(|it| Some((it.proof.worth(seat)?, it)))
            .max_by(|a, b| a.0.total_cmp(&b.0).then(a.1.visits.cmp(&b.1.visits)));
        let (best, score) = match (open, proven) {
            (Some(open), Some((worth, proven))) if worth == 1.0 || (worth == 0.5 && mean(open) < 0.5) => {
                (proven, Some(worth))
            }
            (Some(open), _) => (open, None),
            (None, proven) => proven.map(|it| (it.1, Some(it.0))).ok_or_else(super::no_move)?,
        };
        let outlook = (best.visits > 0).then(|| (100.0 * mean(best)).round() as u8);
        Ok(Choice {
            best: best.mv,
            outlook,
            score: score.map(|it| (2.0 * it - 1.0) as i32 * (WIN - UNKNOWN_DISTANCE)),
            depth: 0,
            nodes,
        })
    }

    fn limit(&mut self, limits: Limits) {
        self.settings = self.as_built.limited_without_depth(limits);
    }
}
