//! Monte Carlo tree search, for any game: any number of players, chance and secrets.
//!
//! A node stands for a sequence of moves, not for a position. Each playout imagines the hidden
//! part of the root afresh and draws its own chance, so a node averages over all that could follow
//! from what the player knows. Each move is credited with the result of the seat that made it.

use std::collections::HashMap;

use super::budget::Budget;
use super::scoring::result;
use super::settings::Settings;
use super::{Agent, Choice, Mind, Scorer, Stop};
use crate::ruleset::{Diagnostic, MAX_SEATS, Seat};
use crate::state::{Move, State, View};

const EXPLORATION: f32 = 0.8;
/// What each ply takes from a result, so that wins come soon and losses late.
const PATIENCE: f32 = 0.999;

struct Edge {
    mv: Move,
    visits: u32,
    /// How often it was legal when its node was visited.
    offered: u32,
    reward: f32,
    /// The node after it, or 0 for none yet.
    child: u32,
}

pub(super) struct Mcts {
    mind: Mind,
    scorer: Scorer,
    settings: Settings,
    /// Each node is its edges. Node 0 is the root.
    nodes: Vec<Vec<Edge>>,
    bytes: usize,
    /// The node, edge and mover of each step of this playout.
    path: Vec<(usize, usize, Seat)>,
    legal: Vec<Move>,
    /// The edges of the current node that are legal in this playout.
    open: Vec<usize>,
}

impl Mcts {
    pub fn new(mind: Mind, scorer: Scorer, settings: Settings) -> Self {
        Self {
            mind,
            scorer,
            settings,
            nodes: Vec::new(),
            bytes: 0,
            path: Vec::new(),
            legal: Vec::new(),
            open: Vec::new(),
        }
    }

    /// Finds or adds the edge of each legal move. Most often they are the same as last time.
    fn open_edges(&mut self, node: usize) {
        let edges = &mut self.nodes[node];
        self.open.clear();
        if edges.iter().map(|it| &it.mv).eq(&self.legal) {
            return self.open.extend(0..edges.len());
        }
        let known: HashMap<Move, usize> = edges.iter().map(|it| it.mv).zip(0..).collect();
        for &mv in &self.legal {
            self.open.push(known.get(&mv).copied().unwrap_or_else(|| {
                edges.push(Edge { mv, visits: 0, offered: 0, reward: 0.0, child: 0 });
                edges.len() - 1
            }));
        }
        self.bytes += (edges.len() - known.len()) * 2 * size_of::<Edge>();
    }

    /// An untried move at random, or else the one with the highest upper confidence bound.
    fn select(&mut self, node: usize) -> usize {
        let edges = &mut self.nodes[node];
        let (mut best, mut best_bound, mut untried) = (self.open[0], f32::MIN, 0);
        let mut logarithm = (0, 0.0);
        for &index in &self.open {
            let edge = &mut edges[index];
            edge.offered += 1;
            if edge.visits == 0 {
                untried += 1;
                best = if self.mind.chance.below(untried) == 0 { index } else { best };
            } else if untried == 0 {
                if logarithm.0 != edge.offered {
                    logarithm = (edge.offered, (edge.offered as f32).ln());
                }
                let visits = edge.visits as f32;
                let bound = edge.reward / visits + EXPLORATION * (logarithm.1 / visits).sqrt();
                if bound > best_bound {
                    (best, best_bound) = (index, bound);
                }
            }
        }
        best
    }

    /// Follows the tree to a move that is new, and plays on at random. False if the budget ran out.
    fn descend(&mut self, state: &mut State, budget: &mut Budget) -> Result<bool, Diagnostic> {
        self.path.clear();
        let mut next = Some(0);
        while let Some(node) = next {
            self.mind.runner.legal_moves(state, &mut self.legal)?;
            if state.is_over() || !budget.take() {
                return Ok(state.is_over());
            }
            self.open_edges(node);
            let (index, fresh) = (self.select(node), self.nodes.len());
            self.path.push((node, index, state.turn()));
            let edge = &mut self.nodes[node][index];
            self.mind.runner.apply(state, edge.mv)?;
            let grows = edge.child == 0 && edge.visits > 0 && self.bytes < self.settings.memory;
            edge.child = if grows { fresh as u32 } else { edge.child };
            next = (edge.child != 0).then_some(edge.child as usize);
            self.nodes.extend(grows.then(Vec::new));
        }
        for _ in 0..self.settings.horizon {
            if self.mind.runner.play_random(state, &mut self.mind.chance)?.is_none() {
                break;
            } else if !budget.take() {
                return Ok(false);
            }
        }
        self.mind.runner.settle(state).map(|()| true)
    }

    /// Each seat's reward from 0 to 1. An unfinished game is judged by how its score has moved.
    fn rewards(&mut self, state: &mut State, root: &State, before: &[i32]) -> Result<[f32; MAX_SEATS], Diagnostic> {
        let mut rewards = [0.5; MAX_SEATS];
        let weight = PATIENCE.powi((state.ply() - root.ply()).min(500) as i32);
        for (seat, &before) in self.mind.runner.game().rules().seats().zip(before) {
            let value = match state.outcome() {
                Some(outcome) => result(outcome, seat) as f32,
                None => {
                    let change = self.scorer.estimate(&mut self.mind.runner, state, seat)? as f32 - before as f32;
                    0.5 * change / (change.abs() + 0.25 * (before as f32).abs() + 20.0)
                }
            };
            rewards[seat.index()] += 0.5 * weight * value;
        }
        Ok(rewards)
    }
}

impl Agent for Mcts {
    fn choose(&mut self, view: &View, stop: &Stop) -> Result<Choice, Diagnostic> {
        let mut budget = Budget::new(self.settings.time, self.settings.nodes, stop);
        let (mut root, moves) = self.mind.root(view)?;
        if let [only] = moves[..] {
            return Ok(only.into());
        }
        let seats = self.mind.runner.game().rules().seats();
        let before = seats
            .map(|seat| self.scorer.estimate(&mut self.mind.runner, &mut root, seat))
            .collect::<Result<Vec<_>, _>>()?;
        (self.nodes, self.bytes) = (vec![Vec::new()], 0);
        let mut state = State::default();
        for _ in 0..self.settings.playouts.unwrap_or(u64::MAX).min(u32::MAX.into()) {
            self.mind.runner.imagine(view, self.mind.chance.draw(), &mut state)?;
            if !self.descend(&mut state, &mut budget)? || self.path.is_empty() {
                break;
            }
            let rewards = self.rewards(&mut state, &root, &before)?;
            for &(node, index, seat) in &self.path {
                let edge = &mut self.nodes[node][index];
                edge.visits += 1;
                edge.reward += rewards[seat.index()];
            }
        }
        let tried = self.nodes[0].iter().filter(|edge| edge.visits > 0);
        let best = tried.max_by(|a, b| a.visits.cmp(&b.visits).then(a.reward.total_cmp(&b.reward)));
        Ok(Choice { nodes: budget.nodes, ..best.map_or(moves[0], |edge| edge.mv).into() })
    }
}
