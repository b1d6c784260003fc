//! Guessing which moves are best, so that alpha-beta tries them first.

use super::settings::MAX_DEPTH;
use crate::ruleset::Seat;
use crate::state::Move;

const HISTORY_BITS: u32 = 13;
const HISTORY_LIMIT: i32 = 1 << 14;

/// The part of a move's fingerprint that the table keeps.
#[inline]
pub(super) fn tag(mv: Move) -> u16 {
    (mv.fingerprint() >> 16) as u16
}

pub(super) struct Ordering {
    /// For each ply, the last two moves that refuted a line there.
    killers: Vec<[Option<Move>; 2]>,
    /// How well each move has done anywhere in the tree, by a hash of the move and its seat.
    history: Vec<i32>,
}

impl Ordering {
    pub fn new() -> Self {
        Self {
            killers: vec![[None; 2]; MAX_DEPTH as usize + 1],
            history: vec![0; 1 << HISTORY_BITS],
        }
    }

    /// Prepares for a new root, where old lessons count for less.
    pub fn age(&mut self) {
        self.killers.fill([None; 2]);
        self.history.iter_mut().for_each(|it| *it /= 4);
    }

    #[inline]
    fn slot(seat: Seat, mv: Move) -> usize {
        (mv.fingerprint() >> (32 - HISTORY_BITS)) as usize ^ seat.index()
    }

    /// Higher for a move that should be tried sooner.
    #[inline]
    pub fn promise(&self, seat: Seat, ply: u32, remembered: Option<u16>, mv: Move) -> i32 {
        match self.killers[ply as usize] {
            _ if remembered == Some(tag(mv)) => 4 * HISTORY_LIMIT,
            [first, _] if first == Some(mv) => 3 * HISTORY_LIMIT,
            [_, second] if second == Some(mv) => 2 * HISTORY_LIMIT,
            _ => self.history[Self::slot(seat, mv)],
        }
    }

    /// Learns that the last of `tried` refuted a line, and the others did not.
    pub fn reward(&mut self, seat: Seat, ply: u32, depth: u32, tried: &[Move]) {
        let Some((&best, failed)) = tried.split_last() else {
            return;
        };
        let killers = &mut self.killers[ply as usize];
        if killers[0] != Some(best) {
            *killers = [Some(best), killers[0]];
        }
        let bonus = (16 * depth * depth).min(2_000) as i32;
        for (mv, change) in failed.iter().map(|&mv| (mv, -bonus)).chain([(best, bonus)]) {
            // The nearer a score is to its limit, the less it moves that way.
            let score = &mut self.history[Self::slot(seat, mv)];
            *score += change - *score * bonus / HISTORY_LIMIT;
        }
    }
}

/// Brings the most promising of the moves from `index` on to `index`.
#[inline]
pub(super) fn bring_forward(moves: &mut [Move], promises: &mut [i32], index: usize) {
    let mut best = index;
    for other in index + 1..promises.len() {
        if promises[other] > promises[best] {
            best = other;
        }
    }
    moves.swap(index, best);
    promises.swap(index, best);
}
