//! Guessing which moves are best, so that alpha-beta tries them first.

use crate::ruleset::Seat;
use crate::search::settings::MAX_DEPTH;
use crate::state::Move;

/// What is added to a move's promise, each above all that follows it.
const REMEMBERED: u32 = 1 << 30;
const CAPTURE: u32 = 1 << 29;
const BOUNTY_UNIT: u32 = 1 << 8;
const HISTORY_BITS: u32 = 13;
const HISTORY_LIMIT: i32 = 1 << 14;

/// The part of a move's fingerprint that the table keeps.
#[inline]
pub(super) fn tag(mv: Move) -> u16 {
    (mv.fingerprint() >> 16) as u16
}

pub(super) struct Ordering {
    /// For each ply, the last two moves that refuted a line there.
    killers: Vec<[Move; 2]>,
    /// How well each move has done anywhere in the tree, by a hash of the move and its seat.
    history: Vec<i32>,
}

impl Ordering {
    pub fn new() -> Self {
        Self { killers: vec![[Move::default(); 2]; MAX_DEPTH as usize + 1], history: vec![0; 1 << HISTORY_BITS] }
    }

    /// Prepares for a new root, where old lessons count for less.
    pub fn age(&mut self) {
        self.killers.fill([Move::default(); 2]);
        self.history.iter_mut().for_each(|it| *it /= 4);
    }

    #[inline]
    fn slot(seat: Seat, mv: Move) -> usize {
        (mv.fingerprint() >> (32 - HISTORY_BITS)) as usize ^ seat.index()
    }

    /// Ranks the moves: the table's, captures by their `bounty`, killers, and the rest by their history.
    /// Each entry is a move's promise, and then its index.
    #[inline]
    pub fn rank(
        &self,
        seat: Seat,
        ply: u32,
        remembered: Option<u16>,
        moves: &[Move],
        bounty: impl Fn(Move) -> u32,
        ranks: &mut Vec<u64>,
    ) {
        let [first, second] = self.killers[ply as usize];
        ranks.clear();
        ranks.extend(moves.iter().enumerate().map(|(index, &mv)| {
            let favour = 2 * i32::from(first == mv) + i32::from(second == mv);
            let promise = (2 * favour + 1) * HISTORY_LIMIT + 1 + self.history[Self::slot(seat, mv)];
            let bounty = bounty(mv);
            let as_remembered = u32::from(remembered == Some(tag(mv))) * REMEMBERED;
            let as_capture = if bounty > 0 { CAPTURE | (bounty * BOUNTY_UNIT) } else { 0 };
            u64::from((as_remembered | as_capture) + promise as u32) << 32 | index as u64
        }));
    }

    /// Learns that the last of `tried` refuted a line, and the others did not.
    pub fn reward(&mut self, seat: Seat, ply: u32, depth: i32, tried: &[Move]) {
        let Some((&best, failed)) = tried.split_last() else {
            return;
        };
        let killers = &mut self.killers[ply as usize];
        if killers[0] != best {
            *killers = [best, killers[0]];
        }
        let bonus = (16 * depth * depth).min(2_000);
        for (mv, change) in failed.iter().map(|&mv| (mv, -bonus)).chain([(best, bonus)]) {
            // The nearer a score is to its limit, the less it moves that way.
            let score = &mut self.history[Self::slot(seat, mv)];
            *score += change - *score * bonus / HISTORY_LIMIT;
        }
    }
}

/// Takes the most promising of the ranked moves that are left, and returns its index.
#[inline]
pub(super) fn take_best(ranks: &mut Vec<u64>) -> usize {
    let (place, best) = ranks
        .iter()
        .enumerate()
        .fold((0, 0), |best, (place, &rank)| std::hint::select_unpredictable(rank > best.1, (place, rank), best));
    ranks.swap_remove(place);
    best as u32 as usize
}
