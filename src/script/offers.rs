//! The moves that a script offers, kept as sets of cells until someone needs them one by one.

use super::limits::MAX_OFFERS;
use crate::board::bits;
use crate::ruleset::Seat;
use crate::state::Move;

/// Up to 64 moves that differ only in their cells. Native code writes these directly.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Offer {
    /// The move that bit 0 stands for.
    pub pattern: Move,
    /// One bit for each `to` cell.
    pub targets: u64,
    /// How many moves were offered before these.
    pub start: u64,
}

/// The moves offered by one call of a hook, in the order that they were offered.
#[derive(Debug, Default)]
pub struct Offers {
    /// Only the first `used` count; the rest is room for native code to write in.
    pub(super) records: Vec<Offer>,
    pub(super) used: usize,
    pub(super) total: u64,
}

impl Offers {
    #[inline]
    pub fn len(&self) -> u64 {
        self.total
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.total == 0
    }

    #[inline]
    pub fn clear(&mut self) {
        (self.used, self.total) = (0, 0);
    }

    /// The move that has `n` others before it, found without listing them.
    #[inline(always)]
    pub fn nth(&self, n: u64) -> Option<Move> {
        const FEW: usize = 16;
        let records = self.records.get(..self.used).filter(|_| n < self.total)?;
        // As in a hand of cards, each record may stand for one move.
        if self.total == records.len() as u64 {
            return records.get(n as usize).map(|offer| offer.pattern.advanced(offer.targets.trailing_zeros()));
        }
        // Counting has no branch to mispredict, and no chain of loads as a binary search has.
        let after = match self.records.first_chunk::<FEW>().filter(|_| records.len() <= FEW) {
            Some(few) => {
                let reached = few.iter().rev().fold(0, |bits, it| bits + bits + u32::from(it.start <= n));
                (reached.trailing_ones() as usize).min(records.len())
            }
            None => records.partition_point(|offer| offer.start <= n),
        };
        let offer = records.get(after.wrapping_sub(1))?;
        Some(offer.pattern.advanced(bits::select(offer.targets, (n - offer.start) as u32)))
    }

    #[inline]
    pub(crate) fn records(&self) -> &[Offer] {
        &self.records[..self.used]
    }

    pub fn contains(&self, mv: Move) -> bool {
        self.records[..self.used].iter().any(|offer| {
            let bit = mv.target_bits().wrapping_sub(offer.pattern.target_bits());
            bit < 64 && offer.targets >> bit & 1 == 1 && offer.pattern.advanced(bit) == mv
        })
    }

    /// Adds all the moves to a list.
    #[inline]
    pub fn list(&self, moves: &mut Vec<Move>) {
        moves.reserve(self.total as usize);
        for offer in &self.records[..self.used] {
            bits::ones(offer.targets).for_each(|bit| moves.push(offer.pattern.advanced(bit)));
        }
    }

    /// Adds the moves from one cell to another that end on a cell of a set.
    #[inline]
    pub fn list_onto(&self, cells: &[u64], moves: &mut Vec<Move>) {
        for offer in self.records[..self.used].iter().filter(|it| it.pattern.form().cells() == 2) {
            let base = offer.pattern.target_bits();
            let wanted = cells.get(base as usize / 64).map_or(0, |word| word >> (base % 64));
            bits::ones(offer.targets & wanted).for_each(|bit| moves.push(offer.pattern.advanced(bit)));
        }
    }

    /// After a native playout, its moves and who made them.
    #[inline]
    pub(crate) fn played(&self) -> impl Iterator<Item = (Seat, Move)> {
        self.records[..self.used].iter().map(|it| (Seat::from_index(it.start as usize), it.pattern.advanced(0)))
    }

    /// How many moves a native playout has room to note.
    #[inline]
    pub(super) fn room_for_playout(&mut self) -> u64 {
        const LEAST: usize = 512;
        if self.records.len() < LEAST {
            self.records.resize(LEAST, Offer::default());
        }
        self.records.len() as u64
    }

    pub(super) fn retain(&mut self, mut is_wanted: impl FnMut(Move) -> bool) {
        let (mut used, mut total) = (0, 0);
        for index in 0..self.used {
            let Offer { pattern, targets, .. } = self.records[index];
            let wanted = bits::ones(targets).filter(|&bit| is_wanted(pattern.advanced(bit)));
            let targets: u64 = wanted.map(|bit| 1 << bit).sum();
            if targets != 0 {
                self.records[used] = Offer { pattern, targets, start: total };
                (used, total) = (used + 1, total + u64::from(targets.count_ones()));
            }
        }
        (self.used, self.total) = (used, total);
    }

    /// Makes room for more offers.
    pub(super) fn grow(&mut self) -> Result<(), String> {
        if self.records.len() >= MAX_OFFERS {
            return Err(format!("the script makes more than {MAX_OFFERS} offers in one position"));
        }
        self.records.resize((2 * self.records.len()).max(64), Offer::default());
        Ok(())
    }

    pub(super) fn push(&mut self, pattern: Move, targets: u64) -> Result<(), String> {
        if targets == 0 {
            return Ok(());
        }
        if self.used == self.records.len() {
            self.grow()?;
        }
        self.records[self.used] = Offer { pattern, targets, start: self.total };
        self.used += 1;
        self.total += u64::from(targets.count_ones());
        Ok(())
    }
}
