//! The tree of a best-first search, and how values go up it.

use std::ops::Range;

use super::{Values, WHOLE};
use crate::ruleset::{MAX_SEATS, Seat};
use crate::state::{Move, State};

/// What each ply takes from a value, as a share, so that wins come soon and losses late.
const IMPATIENCE: i32 = 500;

/// A move, or one of the ways that a move with chance has turned out.
#[derive(Clone, Copy, Default)]
pub(super) struct Edge {
    pub mv: Move,
    pub values: Values,
    pub visits: u32,
    /// Where it leads, once that is known. No edge leads to the root, so 0 means nowhere yet.
    pub node: u32,
    /// Its values are the result of best play.
    pub is_solved: bool,
}

impl Edge {
    /// A sure win is better than any hope, and a sure loss worse than any fear.
    #[inline]
    pub fn rank(&self, seat: Seat) -> i32 {
        let value = i32::from(self.values[seat.index()]);
        if self.is_solved { value + self.result(seat) * i32::from(WHOLE) } else { value }
    }

    /// For a solved edge: 1 for a win, -1 for a loss, and 0 for a draw, whatever the others' slips might add to it.
    #[inline]
    pub fn result(&self, seat: Seat) -> i32 {
        result_of(self.values[seat.index()])
    }
}

#[derive(Clone)]
pub(super) struct Node {
    pub edges: Range<usize>,
    /// Among the tree's states: its own, or for draws the one that the move is played in.
    pub state: usize,
    /// Who chooses here. With nobody, the edges are draws of one move.
    pub chooser: Option<Seat>,
    /// With each edge's number, it gives that edge's chance. Moves share their draws, so that they compare fairly.
    pub seed: u64,
    /// How often the search has been here.
    pub visits: u32,
}

/// The result that a solved value stands for.
#[inline]
pub(super) fn result_of(value: i16) -> i32 {
    if value.abs() > WHOLE / 2 { value.signum().into() } else { 0 }
}

/// How often the other players are expected to move at random.
#[derive(Clone, Copy)]
pub(super) struct Slips {
    pub searcher: Seat,
    pub percent: i32,
}

#[derive(Default)]
pub(super) struct Tree {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// Only the first `used` count. The others keep their memory.
    pub states: Vec<State>,
    used: usize,
    pub slips: Option<Slips>,
}

impl Tree {
    pub fn clear(&mut self) {
        self.nodes.clear();
        self.edges.clear();
        self.used = 0;
    }

    pub fn bytes(&self) -> usize {
        let state = size_of::<State>() + self.states.first().map_or(0, |state| size_of_val(&state.words[..]));
        self.edges.len() * size_of::<Edge>() + self.nodes.len() * size_of::<Node>() + self.used * state
    }

    pub fn keep(&mut self, state: &State) -> usize {
        match self.states.get_mut(self.used) {
            Some(spare) => spare.clone_from(state),
            None => self.states.push(state.clone()),
        }
        self.used += 1;
        self.used - 1
    }

    pub fn edges_of(&self, node: usize) -> &[Edge] {
        &self.edges[self.nodes[node].edges.clone()]
    }

    /// The edge to look at next, unless all are solved: one that looks good, or has been looked at little.
    pub fn select(&self, node: usize, curiosity: f32) -> Option<usize> {
        let Node { ref edges, chooser, visits, .. } = self.nodes[node];
        let spread = curiosity * f32::from(WHOLE) * (visits as f32).sqrt().sqrt();
        let (mut best, mut most) = (None, f32::MIN);
        for (index, edge) in edges.clone().zip(&self.edges[edges.clone()]).filter(|(_, edge)| !edge.is_solved) {
            let promise = match chooser {
                Some(seat) => f32::from(edge.values[seat.index()]) + spread / (edge.visits as f32 + 1.0).sqrt(),
                None => -(edge.visits as f32),
            };
            if promise > most {
                (best, most) = (Some(index), promise);
            }
        }
        best
    }

    /// A node's values, and whether they are solved.
    pub fn appraise(&self, node: usize) -> (Values, bool) {
        let edges = self.edges_of(node);
        let Some(seat) = self.nodes[node].chooser else {
            return (mean(edges), false);
        };
        let Some(best) = edges.iter().max_by_key(|edge| edge.rank(seat)) else { return Default::default() };
        let is_won = best.is_solved && best.result(seat) > 0;
        let mut values = best.values;
        if let Some(slips) = self.slips.filter(|slips| slips.searcher != seat && !is_won) {
            for (value, careless) in values.iter_mut().zip(mean(edges)) {
                *value += ((i32::from(careless) - i32::from(*value)) * slips.percent / 100) as i16;
            }
        }
        let is_solved = is_won || edges.iter().all(|edge| edge.is_solved);
        (values.map(|value| value - (i32::from(value) / IMPATIENCE) as i16), is_solved)
    }
}

#[inline]
fn mean(edges: &[Edge]) -> Values {
    let mut sums = [0; MAX_SEATS];
    for edge in edges {
        for (sum, value) in sums.iter_mut().zip(edge.values) {
            *sum += i32::from(value);
        }
    }
    sums.map(|sum| (sum / edges.len().max(1) as i32) as i16)
}
