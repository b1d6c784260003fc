//! The tree: every move that has been considered, in one block of memory that never grows.

use std::collections::HashMap;
use std::ops::Range;

use crate::ruleset::Seat;
use crate::search::settings::Settings;
use crate::state::{Ending, Move};

/// How many moves the table of a playout's moves tells apart.
pub(super) const SLOTS: usize = 1 << 12;

#[inline]
pub(super) fn slot_of(mv: Move) -> usize {
    mv.fingerprint() as usize >> (32 - SLOTS.ilog2())
}

/// How the game ends after a move, with best play, if that is known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Proof(u16);

impl Proof {
    const WON: u16 = 1 << 8;
    const DRAWN: u16 = 2 << 8;

    pub fn of(ending: Ending) -> Self {
        Self(if let Ending::Won(seats) = ending { Self::WON | u16::from(seats.0) } else { Self::DRAWN })
    }

    /// 1 for a win, a half for a draw and 0 for a loss.
    #[inline]
    pub fn worth(self, seat: Seat) -> Option<f32> {
        (self.0 != 0).then(|| if self.0 == Self::DRAWN { 0.5 } else { f32::from(self.0 >> seat.index() & 1) })
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Edge {
    pub mv: Move,
    pub visits: u32,
    /// How often it was legal when its node was visited, where that varies.
    pub offered: u32,
    pub reward: f32,
    /// The playouts through its node in which the same seat made this move at any later time.
    pub later_visits: f32,
    pub later_reward: f32,
    /// The edges that follow it.
    first: u32,
    count: u32,
    pub slot: u16,
    pub proof: Proof,
}

impl Edge {
    pub fn new(mv: Move) -> Self {
        Self { mv, slot: slot_of(mv) as u16, ..Self::default() }
    }

    #[inline]
    pub fn children(&self) -> Range<usize> {
        self.first as usize..(self.first + self.count) as usize
    }

    /// Adds what another tree knows of the same move.
    pub fn absorb(&mut self, other: &Self) {
        (self.visits, self.reward) = (self.visits.saturating_add(other.visits), self.reward + other.reward);
        self.proof = Proof(self.proof.0.max(other.proof.0));
    }
}

pub(super) struct Tree {
    pub edges: Vec<Edge>,
    /// The edge that leads to the position being searched.
    pub root: usize,
    most: usize,
    places: HashMap<Move, usize>,
}

impl Tree {
    pub fn new(bytes: usize) -> Self {
        Self {
            edges: Vec::new(),
            root: 0,
            most: (bytes / size_of::<Edge>()).min(u32::MAX as usize / 2),
            places: HashMap::new(),
        }
    }

    /// Begins afresh. The memory is set aside at once, and costs nothing until it is used.
    pub fn clear(&mut self) {
        self.edges.clear();
        while self.edges.try_reserve_exact(self.most).is_err() {
            self.most /= 2;
        }
        self.edges.push(Edge::default());
        self.root = 0;
    }

    /// Makes the edge of a move the root. False if there is none, or too little room is left.
    pub fn descend(&mut self, mv: Move) -> bool {
        let found = self.edges[self.root].children().find(|&it| self.edges[it].mv == mv);
        found.filter(|_| self.edges.len() < self.most / 2).map(|edge| self.root = edge).is_some()
    }

    /// Gives an edge these further children. False if there is no room, which there always is at the root.
    pub fn expand(&mut self, edge: usize, moves: &[Move]) -> bool {
        let (old, end) = (self.edges[edge].children(), self.edges.len());
        if end + old.len() + moves.len() > self.most && (edge != self.root || !old.is_empty()) {
            return false;
        }
        // Children lie together, so the old ones move to the end unless they are there.
        let first = if old.end == end { old.start } else { end };
        self.edges.extend_from_within(if old.end == end { 0..0 } else { old });
        self.edges.extend(moves.iter().copied().map(Edge::new));
        (self.edges[edge].first, self.edges[edge].count) = (first as u32, (self.edges.len() - first) as u32);
        true
    }

    /// Lists the children for the moves that are legal this time, adding those that are new while there is room.
    pub fn open(&mut self, edge: usize, legal: &mut Vec<Move>, open: &mut Vec<usize>) {
        let children = self.edges[edge].children();
        open.clear();
        if self.edges[children.clone()].iter().map(|it| &it.mv).eq(legal.iter()) {
            return open.extend(children);
        }
        self.places.clear();
        self.places.extend(self.edges[children.clone()].iter().map(|it| it.mv).zip(0..));
        legal.retain(|mv| self.places.get(mv).map(|&place| open.push(place)).is_none());
        if !legal.is_empty() && self.expand(edge, legal) {
            open.extend(children.len()..children.len() + legal.len());
        }
        let first = self.edges[edge].children().start;
        open.iter_mut().for_each(|place| *place += first);
    }

    /// The move to try next: the best by its results so far, its results elsewhere, and how little is known of it.
    #[inline]
    pub fn select(
        &mut self,
        among: impl Iterator<Item = usize>,
        seat: Seat,
        visits: Option<u32>,
        settings: &Settings,
        salt: u16,
    ) -> Option<usize> {
        let rave = settings.rave as f32;
        let exploration = settings.explore.unwrap_or(if rave > 0.0 { 25 } else { 80 }) as f32 / 100.0;
        let (mut best, mut best_bound, mut spread) = (None, f32::MIN, (u32::MAX, 0.0));
        let inverse = 1.0 / rave.max(f32::EPSILON);
        for index in among {
            let edge = &mut self.edges[index];
            let offered = visits.unwrap_or_else(|| {
                edge.offered += 1;
                edge.offered
            });
            if spread.0 != offered {
                spread = (offered, exploration * (offered as f32 + 1.0).ln().sqrt());
            }
            let (own, later) = (edge.visits as f32, edge.later_visits + 1.0);
            // The later results give way to its own as those grow. An untried move starts hopeful.
            let rest = 1.0 + later * inverse;
            let estimate = match edge.proof.worth(seat) {
                // There is nothing more to learn of a proven move. The worker sees that a draw in hand is not forgotten.
                Some(worth) => worth - 9.0,
                None if own == 0.0 && rave == 0.0 => 9.0,
                None => (edge.later_reward + 0.75 + rest * edge.reward) / (later + rest * own),
            };
            let bound = estimate + spread.1 / (own + 1.0).sqrt() + f32::from(edge.slot ^ salt) * 1e-6;
            if bound > best_bound {
                (best, best_bound) = (Some(index), bound);
            }
        }
        best
    }

    /// Whether one of an edge's children is a proven draw.
    pub fn has_draw(&self, edge: usize) -> bool {
        self.edges[self.edges[edge].children()].iter().any(|it| it.proof.0 == Proof::DRAWN)
    }

    /// Proves an edge from its children, among which `seat` chooses. Returns whether it could.
    pub fn prove(&mut self, edge: usize, seat: Seat) -> bool {
        let children = &self.edges[self.edges[edge].children()];
        let best =
            children.iter().filter_map(|it| Some((it.proof.worth(seat)?, it.proof))).max_by(|a, b| a.0.total_cmp(&b.0));
        let proof = best.filter(|it| it.0 == 1.0 || children.iter().all(|it| it.proof != Proof::default()));
        proof.map(|it| self.edges[edge].proof = it.1).is_some()
    }
}
