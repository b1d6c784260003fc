//! The transposition table: what the search has learnt about positions, by their keys.

use super::scoring::MAX_ESTIMATE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bound {
    /// The position is worth at most the score,
    Upper,
    /// or at least,
    Lower,
    /// or exactly.
    Exact,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub score: i32,
    pub bound: Bound,
    pub depth: u32,
    /// The high half of the best move's fingerprint.
    pub best: u16,
}

/// Each slot is a key and a packed entry. Being plain words, a new table costs nothing until used.
pub(super) struct Table {
    slots: Vec<[u64; 2]>,
}

impl Table {
    pub fn new(bytes: usize) -> Self {
        Self { slots: vec![[0; 2]; (bytes / size_of::<[u64; 2]>()).max(1)] }
    }

    #[inline]
    fn index(&self, key: u64) -> usize {
        ((u128::from(key) * self.slots.len() as u128) >> 64) as usize
    }

    /// The entry for a position that is `ply` moves from the root.
    #[inline]
    pub fn get(&self, key: u64, ply: u32) -> Option<Entry> {
        let [found, packed] = self.slots[self.index(key)];
        (found == key).then(|| Entry {
            score: shift_win(packed as i32, -(ply as i32)),
            best: (packed >> 32) as u16,
            depth: (packed >> 48) as u8 as u32,
            bound: [Bound::Upper, Bound::Lower, Bound::Exact][(packed >> 56) as usize % 3],
        })
    }

    #[inline]
    pub fn put(&mut self, key: u64, ply: u32, entry: Entry) {
        let score = u64::from(shift_win(entry.score, ply as i32) as u32);
        let packed = score
            | u64::from(entry.best) << 32
            | u64::from(entry.depth) << 48
            | (entry.bound as u64) << 56;
        let index = self.index(key);
        self.slots[index] = [key, packed];
    }
}

/// A win's score counts plies from the root, but is stored counting from its own position.
#[inline]
fn shift_win(score: i32, plies: i32) -> i32 {
    if score.abs() > MAX_ESTIMATE { score + score.signum() * plies } else { score }
}
