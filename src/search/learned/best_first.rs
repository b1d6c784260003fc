//! Best-first search, for any number of players and for chance. Each round goes down to the most promising position
//! that is still a guess, has the network value all its moves, and carries what that shows back up.

use super::tree::{Edge, Node, Slips, Tree};
use super::{Evaluator, Values, WHOLE, result_values};
use crate::game::Runner;
use crate::ruleset::Diagnostic;
use crate::search::budget::Budget;
use crate::state::{Chance, Move, State};

/// How many times a move with chance is tried at first,
const FIRST_DRAWS: usize = 4;
/// and at most.
const MAX_DRAWS: usize = 128;
/// What a move gains in the final choice from having been looked into. One that is only a guess may lose at once.
const PROOF: i32 = WHOLE as i32 / 2;

/// Among three or more, a search that counted on perfect play would leave every threat for the next player to block.
const SLIP_PERCENT: i32 = 5;

/// How far a search goes, within its budget.
#[derive(Clone, Copy)]
pub struct Effort {
    pub rounds: u64,
    /// How much a move gains from having been looked at little, in wins.
    pub curiosity: f32,
    pub bytes: usize,
}

/// What a search has found.
#[derive(Clone, Copy)]
pub struct Verdict {
    pub best: Move,
    pub values: Values,
    pub is_solved: bool,
}

pub struct BestFirst {
    pub evaluator: Evaluator,
    tree: Tree,
    /// The edges that this round has followed.
    path: Vec<usize>,
    moves: Vec<Move>,
    /// The position after a move.
    pub(super) trial: State,
}

impl BestFirst {
    pub fn new(evaluator: Evaluator) -> Self {
        Self { evaluator, tree: Tree::default(), path: Vec::new(), moves: Vec::new(), trial: State::default() }
    }

    /// Searches a settled position with no secrets. There must be a move.
    pub fn search(
        &mut self,
        runner: &mut Runner,
        root: &State,
        moves: &[Move],
        effort: Effort,
        budget: &mut Budget,
    ) -> Result<Verdict, Diagnostic> {
        self.tree.clear();
        let is_crowd = runner.game().traits().movers > 2;
        self.tree.slips = is_crowd.then(|| Slips { searcher: root.turn(), percent: SLIP_PERCENT });
        moves.clone_into(&mut self.moves);
        let state = self.tree.keep(root);
        self.expand(runner, state, root.seed(), budget)?;
        for _ in 1..effort.rounds {
            if !budget.take() || self.tree.bytes() > effort.bytes || self.tree.appraise(0).1 {
                break;
            }
            self.round(runner, effort.curiosity, budget)?;
        }
        let ((values, is_solved), seat) = (self.tree.appraise(0), root.turn());
        let merit = |edge: &&Edge| edge.rank(seat) + if edge.visits > 0 || edge.is_solved { PROOF } else { 0 };
        let best = self.tree.edges_of(0).iter().rev().max_by_key(merit);
        Ok(Verdict { best: best.map_or(moves[0], |edge| edge.mv), values, is_solved })
    }

    fn round(&mut self, runner: &mut Runner, curiosity: f32, budget: &mut Budget) -> Result<(), Diagnostic> {
        self.path.clear();
        let mut node = 0;
        loop {
            self.tree.nodes[node].visits += 1;
            let Node { ref edges, state, chooser, seed, visits } = self.tree.nodes[node];
            let (first, count) = (edges.start, edges.len());
            if chooser.is_none() && count < MAX_DRAWS && 16 * visits as usize >= count * count {
                self.draw(runner, node, self.tree.edges[first].mv, 2 * count, budget)?;
                break;
            }
            let Some(edge) = self.tree.select(node, curiosity) else { break };
            self.path.push(edge);
            self.tree.edges[edge].visits += 1;
            runner.retrace(&self.tree.states[state]);
            node = self.tree.edges[edge].node as usize;
            if node == 0 {
                let seed = if chooser.is_some() { seed } else { Chance::derive(seed, (edge - first) as u64) };
                self.play(runner, state, self.tree.edges[edge].mv, seed)?;
                runner.legal_moves(&mut self.trial, &mut self.moves)?;
                let state = self.tree.keep(&self.trial);
                self.tree.edges[edge].node = self.expand(runner, state, Chance::derive(seed, 0), budget)? as u32;
                break;
            }
        }
        for &edge in self.path.iter().rev() {
            let (values, is_solved) = self.tree.appraise(self.tree.edges[edge].node as usize);
            (self.tree.edges[edge].values, self.tree.edges[edge].is_solved) = (values, is_solved);
        }
        Ok(())
    }

    /// Leaves the position after a move in `trial`, unsettled.
    #[inline]
    fn play(&mut self, runner: &mut Runner, state: usize, mv: Move, seed: u64) -> Result<(), Diagnostic> {
        self.trial.clone_from(&self.tree.states[state]);
        self.trial.reseed(seed);
        runner.apply(&mut self.trial, mv)
    }

    /// The edge for a move, as far as the network can tell.
    #[inline]
    fn glance(&mut self, runner: &mut Runner, state: usize, mv: Move, seed: u64) -> Result<Edge, Diagnostic> {
        self.play(runner, state, mv, seed)?;
        runner.settle(&mut self.trial)?;
        let (outcome, viewer) = (self.trial.outcome(), self.trial.turn());
        let values = match outcome {
            Some(outcome) => result_values(outcome),
            None => self.evaluator.values(&mut self.trial, runner.last_offers(), viewer),
        };
        Ok(Edge { mv, values, is_solved: outcome.is_some(), ..Edge::default() })
    }

    /// Makes the node of a position whose moves are in `self.moves`. It leaves out those after a win, and those that
    /// the root has no time for.
    fn expand(
        &mut self,
        runner: &mut Runner,
        state: usize,
        seed: u64,
        budget: &mut Budget,
    ) -> Result<usize, Diagnostic> {
        let (node, first, seat) = (self.tree.nodes.len(), self.tree.edges.len(), self.tree.states[state].turn());
        self.tree.nodes.push(Node { edges: first..first, state, chooser: Some(seat), seed, visits: 1 });
        let mut chancy = Vec::new();
        for index in 0..self.moves.len() {
            if !budget.take() && node == 0 && index > 0 && budget.left() > 0 {
                break;
            }
            let edge = self.glance(runner, state, self.moves[index], seed)?;
            self.tree.edges.push(edge);
            if self.trial.seed() != seed {
                chancy.push(first + index);
            } else if edge.is_solved && edge.values[seat.index()] > 0 {
                break;
            }
        }
        self.tree.nodes[node].edges.end = self.tree.edges.len();
        for edge in chancy {
            let (draws, mv) = (self.tree.nodes.len(), self.tree.edges[edge].mv);
            self.tree.nodes.push(Node { edges: 0..0, state, chooser: None, seed, visits: 0 });
            self.draw(runner, draws, mv, FIRST_DRAWS, budget)?;
            self.tree.edges[edge] =
                Edge { mv, values: self.tree.appraise(draws).0, node: draws as u32, ..Edge::default() };
        }
        Ok(node)
    }

    /// Tries a move until its node has so many draws.
    fn draw(
        &mut self,
        runner: &mut Runner,
        node: usize,
        mv: Move,
        count: usize,
        budget: &mut Budget,
    ) -> Result<(), Diagnostic> {
        let (Node { edges: known, state, seed, .. }, first) = (self.tree.nodes[node].clone(), self.tree.edges.len());
        self.tree.edges.extend_from_within(known.clone());
        for number in known.len()..count {
            let edge = self.glance(runner, state, mv, Chance::derive(seed, number as u64))?;
            self.tree.edges.push(edge);
            budget.take();
        }
        self.tree.nodes[node].edges = first..self.tree.edges.len();
        Ok(())
    }
}
