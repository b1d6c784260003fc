//! The transposition table: what the search has learnt about positions, by their keys.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::search::scoring::MAX_ESTIMATE;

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
    pub depth: i32,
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

/// Threads share it with no lock. A slot is a packed entry, and the key XORed with that, so a slot that
/// two threads wrote at once matches no key. A new table is zeroes, which cost nothing until used.
pub(super) struct Table {
    slots: Vec<[AtomicU64; 2]>,
}

impl Table {
    /// As large as this, or as the system allows.
    pub fn new(bytes: usize) -> Self {
        let sizes =
            std::iter::successors(Some(bytes / size_of::<[u64; 2]>()), |it| Some(it / 2)).take_while(|&it| it > 0);
        Self {
            slots: sizes
                .into_iter()
                .find_map(|it| bytemuck::allocation::try_zeroed_vec(it).ok())
                .unwrap_or_else(|| vec![Default::default()]),
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.slots[..])
    }

    #[inline]
    fn index(&self, key: u64) -> usize {
        ((u128::from(key >> Key::MOMENT_BITS << Key::MOMENT_BITS) * self.slots.len() as u128) >> 64) as usize
    }

    /// The entry for a position that is `ply` moves from the root. One from another moment of the
    /// game has depth 0, so that only its move is used.
    #[inline]
    pub fn get(&self, key: Key, ply: u32) -> Option<Entry> {
        let [check, packed] = self.slots[self.index(key.0)].each_ref().map(|it| it.load(Relaxed));
        let found = check ^ packed;
        (found >> Key::MOMENT_BITS == key.0 >> Key::MOMENT_BITS).then(|| Entry {
            score: shift_win(packed as i32, -(ply as i32)),
            best: (packed >> 32) as u16,
            depth: if found == key.0 { i32::from((packed >> 48) as u8) } else { 0 },
            bound: [Bound::Upper, Bound::Lower, Bound::Exact, Bound::Exact][(packed >> 56) as usize % 4],
        })
    }

    #[inline]
    pub fn put(&self, Key(key): Key, ply: u32, entry: Entry) {
        let score = u64::from(shift_win(entry.score, ply as i32) as u32);
        let packed = score | u64::from(entry.best) << 32 | (entry.depth as u64) << 48 | (entry.bound as u64) << 56;
        let [check, slot] = &self.slots[self.index(key)];
        check.store(key ^ packed, Relaxed);
        slot.store(packed, Relaxed);
    }
}

/// A win's score counts plies from the root, but is stored counting from its own position.
#[inline]
fn shift_win(score: i32, plies: i32) -> i32 {
    if score.abs() > MAX_ESTIMATE { score + score.signum() * plies } else { score }
}
