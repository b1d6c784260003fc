//! Finding which of several words holds the nth of all their bits, without a branch.

use cranelift_codegen::ir::condcodes::IntCC;

use super::emitter::Emitter;
use super::memory::Place;
use super::words::Word::{self, Known};
use super::words::Words;

/// Among this many words, one is picked in registers.
const FEW: usize = 8;
/// For more, counts are packed side by side, so that one subtraction compares several.
const LANES: usize = 4;
const LANE_BITS: i64 = 16;
const LANE_ONES: i64 = 0x0001_0001_0001_0001;
const LANE_TOPS: i64 = LANE_ONES << (LANE_BITS - 1);

pub(super) struct Tally {
    pub total: Word,
    words: Words,
    /// How many bits come before each word; packed, if there are many.
    starts: Words,
    /// Where many words and their starts are on the stack.
    spilled: Option<Spilled>,
}

#[derive(Clone, Copy)]
struct Spilled {
    words: Place,
    starts: Place,
}

pub(super) struct Found {
    pub index: Word,
    pub word: Word,
    /// How many bits the earlier words have.
    pub before: Word,
}

impl Emitter<'_, '_> {
    /// Counts the bits of at most 511 words.
    pub fn tally(&mut self, words: &[Word]) -> Tally {
        let mut tally = Tally { total: Known(0), words: words.into(), starts: Words::new(), spilled: None };
        if words.len() <= FEW {
            for &word in words {
                tally.starts.push(tally.total);
                let count = self.count_ones(word);
                tally.total = self.add(tally.total, count);
            }
            return tally;
        }
        let spilled = Spilled { words: self.stack(words.len()), starts: self.stack(words.len().div_ceil(LANES)) };
        for (group, words) in words.chunks(LANES).enumerate() {
            let mut counts = Known(0);
            for (lane, &word) in words.iter().enumerate() {
                self.write_word(spilled.words, group * LANES + lane, word);
                let count = self.count_ones(word);
                let placed = self.shift_left(count, Known(lane as i64 * LANE_BITS));
                counts = self.or(counts, placed);
            }
            // The product has in each lane the sum of the lanes up to it.
            let (ends, earlier) =
                (self.multiply(counts, Known(LANE_ONES)), self.multiply(tally.total, Known(LANE_ONES)));
            let own_starts = self.shift_left(ends, Known(LANE_BITS));
            let starts = self.add(own_starts, earlier);
            self.write_word(spilled.starts, group, starts);
            tally.starts.push(starts);
            let sum = self.shift_right(ends, Known(64 - LANE_BITS));
            tally.total = self.add(tally.total, sum);
        }
        Tally { spilled: Some(spilled), ..tally }
    }

    /// The last word that starts at or before a number holds it. The number must be below the total.
    pub fn find(&mut self, tally: &Tally, number: Word) -> Found {
        let Some(spilled) = tally.spilled else {
            let mut found = Found { index: Known(0), word: tally.words[0], before: Known(0) };
            for (&word, &start) in tally.words.iter().zip(&tally.starts).skip(1) {
                let is_reached = self.compare(IntCC::UnsignedLessThanOrEqual, start, number);
                found = Found {
                    index: self.add(found.index, is_reached),
                    word: self.select(is_reached, word, found.word),
                    before: self.select(is_reached, start, found.before),
                };
            }
            return found;
        };
        let repeated = self.multiply(number, Known(LANE_ONES));
        let (guarded, mut index) = (self.or(repeated, Known(LANE_TOPS)), Known(-1));
        for &starts in &tally.starts {
            // A lane keeps its top bit if its start has been reached.
            let left = self.subtract(guarded, starts);
            let reached = self.and(left, Known(LANE_TOPS));
            let count = self.count_ones(reached);
            index = self.wrapping_add(index, count);
        }
        // A lane that stands for no word starts at the total, which no number reaches.
        let len = tally.words.len();
        let index = self.bounded(index, [0, len as i64 - 1]);
        let entry = self.item_place(spilled.words, Known(len as i64), 1, index);
        Found { index, word: self.read_words(entry, 1)[0], before: self.quarter_word(spilled.starts, len, index) }
    }
}
