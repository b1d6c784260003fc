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

/// A position's hash, and in the low bits its moment: the ply, in a game where that matters.
#[derive(Clone, Copy, Debug)]
pub(super) struct Key(u64);

impl Key {
    const MOMENT_BITS: u32 = 12;

    #[inline]
    pub fn new(hash: u64, moment: u64) -> Self {
        Self(hash << Self::MOMENT_BITS | moment & ((1 << Self::MOMENT_BITS) - 1))
    }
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
        ((u128::from(key >> Key::MOMENT_BITS << Key::MOMENT_BITS) * self.slots.len() as u128) >> 64) as usize
    }

    /// The entry for a position that is `ply` moves from the root. One from another moment of the
    /// game has depth 0, so that only its move is used.
    #[inline]
    pub fn get(&self, key: Key, ply: u32) -> Option<Entry> {
        let [found, packed] = self.slots[self.index(key.0)];
        (found >> Key::MOMENT_BITS == key.0 >> Key::MOMENT_BITS).then(|| Entry {
            score: shift_win(packed as i32, -(ply as i32)),
            best: (packed >> 32) as u16,
            depth: if found == key.0 { u32::from((packed >> 48) as u8) } else { 0 },
            bound: [Bound::Upper, Bound::Lower, Bound::Exact, Bound::Exact][(packed >> 56) as usize % 4],
        })
    }

    #[inline]
    pub fn put(&mut self, Key(key): Key, ply: u32, entry: Entry) {
        let score = u64::from(shift_win(entry.score, ply as i32) as u32);
        let packed = score | u64::from(entry.best) << 32 | u64::from(entry.depth) << 48 | (entry.bound as u64) << 56;
        let index = self.index(key);
        self.slots[index] = [key, packed];
    }
}

/// A win's score counts plies from the root, but is stored counting from its own position.
#[inline]
fn shift_win(score: i32, plies: i32) -> i32 {
    if score.abs() > MAX_ESTIMATE { score + score.signum() * plies } else { score }
}
