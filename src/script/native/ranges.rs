//! What is known of a number's size and bits, so that checks which cannot fail are left out.

use super::emitter::{Emitter, Range};
use super::words::Word::{self, Computed, Known};

impl Emitter<'_, '_> {
    pub fn range_of(&self, word: Word) -> Range {
        match word {
            Known(word) => [word, word],
            Computed(register) => self.ranges.get(&register).copied().unwrap_or([i64::MIN, i64::MAX]),
        }
    }

    /// Notes a range, which must follow from how the word was made and not from a branch taken since.
    pub fn bounded(&mut self, word: Word, range: Range) -> Word {
        if let Computed(register) = word {
            self.ranges
                .entry(register)
                .and_modify(|old| *old = [old[0].max(range[0]), old[1].min(range[1])])
                .or_insert(range);
        }
        word
    }

    /// The bits of a word that may be set.
    pub fn possible_bits(&self, word: Word) -> u64 {
        match word {
            Known(word) => word as u64,
            Computed(register) => self.masks.get(&register).copied().unwrap_or(u64::MAX),
        }
    }

    /// Notes that a word has no other bits than these. That too must follow from how it was made.
    pub fn confined(&mut self, word: Word, bits: u64) -> Word {
        if let (Computed(register), true) = (word, bits != u64::MAX) {
            *self.masks.entry(register).or_insert(bits) &= bits;
        }
        word
    }

    /// Notes that a word is a bit's place in a set of cells.
    pub fn on_board(&mut self, cell: Word) -> Word {
        self.bounded(cell, [0, self.board().geometry().area() as i64 - 1])
    }

    /// Whether a word is sure to be from 0 to `len - 1`.
    pub fn is_below(&self, word: Word, len: Word) -> bool {
        let [low, high] = self.range_of(word);
        low >= 0 && high < self.range_of(len)[0]
    }

    /// The range of a sum, a difference or a product, if it cannot overflow.
    pub fn combined_range(&self, a: Word, b: Word, combine: fn(i64, i64) -> Option<i64>) -> Option<Range> {
        let ([a_low, a_high], [b_low, b_high]) = (self.range_of(a), self.range_of(b));
        let corners =
            [combine(a_low, b_low)?, combine(a_low, b_high)?, combine(a_high, b_low)?, combine(a_high, b_high)?];
        Some([corners.into_iter().min()?, corners.into_iter().max()?])
    }
}
