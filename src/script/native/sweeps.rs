//! Loops over the words of large sets. Each works out a whole formula, with vector instructions where it can.

use std::ops::Range;

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;

use super::emitter::Emitter;
use super::formula::{Formula, Logic, covering};
use super::memory::{Stretch, VECTOR, VECTOR_WORDS};
use super::runtime;
use super::words::Word::{self, Computed, Known};
use super::words::{LargeSet, SetPlace, Val, Words};
use crate::script::types::Type;

/// Cranelift has vector instructions on every processor of these kinds.
pub(super) const HAS_VECTORS: bool = cfg!(any(target_arch = "x86_64", target_arch = "aarch64"));
/// Up to this many words, a few more loops cost less than a call of a host function.
pub(super) const MIDDLING_WORDS: usize = 64;
/// A loop is unrolled until a round reads about this many vectors,
const ROUND_SIZE: usize = 12;
/// if the set has this many words.
const UNROLLED_FROM: usize = 64;

/// What a loop does with the words that it works out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Use {
    /// It needs single words, lowest first.
    InOrder,
    /// It takes them in any order, and stores nothing that it has yet to read.
    AnyOrder,
    /// It takes them in any order, and changes several sets that the formula may read.
    Update,
}

impl Emitter<'_, '_> {
    /// Emits `each` for all the words of a set.
    pub fn sweep(&mut self, set: &LargeSet, using: Use, mut each: impl FnMut(&mut Self, Stretch, Word)) {
        self.sweep_together(std::slice::from_ref(set), using, |this, at, words| each(this, at, words[0]));
    }

    /// The same for several sets, whose words `each` gets side by side.
    pub fn sweep_together(&mut self, sets: &[LargeSet], using: Use, mut each: impl FnMut(&mut Self, Stretch, &[Word])) {
        let (words, size) = (self.board().words(), sets.iter().map(Formula::size).sum::<usize>());
        let span = sets.iter().map(Formula::span).fold(0..=0, covering);
        self.charge(words * size / 4);
        self.emitted += size;
        let mut visit = |this: &mut Self, at: Stretch| {
            let words: Words = sets.iter().map(|set| this.word_of_set(set, at, 0)).collect();
            each(this, at, &words);
        };
        let copies = if words < UNROLLED_FROM { 1 } else { 1 << (ROUND_SIZE / size).clamp(1, 4).ilog2() };
        let step = copies * VECTOR_WORDS;
        // Vectors serve where every word that the formula reads lies inside its set.
        let start = words.min(span.start().unsigned_abs() as usize);
        let room = (words - start).saturating_sub(*span.end() as usize);
        let inner = if HAS_VECTORS && using != Use::InOrder { room - room % step } else { 0 };
        self.count_up(start..start + inner, step, |this, index| {
            for copy in 0..copies {
                let reads_late = using == Use::AnyOrder && index.known().is_none();
                visit(this, Stretch { index, ahead: copy * VECTOR_WORDS, is_vector: true, reads_late });
            }
        });
        self.count_up(0..words - inner, 1, |this, number| {
            let is_before =
                if start == 0 { Known(0) } else { this.compare(IntCC::SignedLessThan, number, Known(start as i64)) };
            let after = this.add(number, Known(inner as i64));
            let index = if inner == 0 { number } else { this.select(is_before, number, after) };
            visit(this, Stretch::single(index));
        });
    }

    /// A loop that surely ends, and so takes no steps. The range's length is a multiple of `step`.
    fn count_up(&mut self, range: Range<usize>, step: usize, mut round: impl FnMut(&mut Self, Word)) {
        match range.len() / step {
            0 => return,
            1 => return round(self, Known(range.start as i64)),
            _ => {}
        }
        let counter = self.variable(Known(range.start as i64));
        let [header, exit] = [(); 2].map(|()| self.builder.create_block());
        self.builder.ins().jump(header, &[]);
        self.builder.switch_to_block(header);
        let index = self.current(counter);
        let index = self.bounded(index, [range.start as i64, (range.end - step) as i64]);
        round(self, index);
        let next = self.add(index, Known(step as i64));
        self.define(counter, next);
        let has_more = self.compare(IntCC::SignedLessThan, next, Known(range.end as i64));
        let has_more = self.register(has_more);
        self.builder.ins().brif(has_more, header, &[], exit, &[]);
        self.builder.seal_block(header);
        self.enter(exit);
    }

    /// The word or vector of a set that lies `offset` words after a stretch.
    fn word_of_set(&mut self, set: &LargeSet, at: Stretch, offset: i64) -> Word {
        match set {
            Formula::Empty => self.no_cells_at(at),
            Formula::Board => self.read_stretch(SetPlace::of_model(self.board().cells()), at, offset),
            Formula::Stored(place) => self.read_stretch(*place, at, offset),
            Formula::Pair(logic, parts) => {
                let (first, second) =
                    (self.word_of_set(&parts[0], at, offset), self.word_of_set(&parts[1], at, offset));
                self.apply(*logic, first, second)
            }
            Formula::Slid(set, delta) => {
                let (words, shift) = (delta.div_euclid(64), delta.rem_euclid(64));
                let high = self.word_of_set(set, at, offset - words);
                if shift == 0 {
                    return high;
                }
                let low = self.word_of_set(set, at, offset - words - 1);
                let (high, low) = (self.shift_left(high, Known(shift)), self.shift_right(low, Known(64 - shift)));
                self.or(high, low)
            }
        }
    }

    /// A word or a vector with no bit set.
    pub fn no_cells_at(&mut self, at: Stretch) -> Word {
        let zero = self.register(Known(0));
        if at.is_vector { Computed(self.builder.ins().splat(VECTOR, zero)) } else { Known(0) }
    }

    pub fn apply(&mut self, logic: Logic, first: Word, second: Word) -> Word {
        match logic {
            Logic::And => self.and(first, second),
            Logic::Or => self.or(first, second),
            Logic::Xor => self.xor(first, second),
            Logic::Without => self.without(first, second),
        }
    }

    /// Works a set out into a new buffer.
    pub fn store_set(&mut self, set: &LargeSet) -> Val {
        let address = self.new_buffer();
        self.store_set_in(address, set);
        Val::Buffer { address, shared: false }
    }

    /// The set may read the buffer only if it is [local](Formula::is_local).
    pub fn store_set_in(&mut self, buffer: Word, set: &LargeSet) {
        let place = self.room_for_sets(buffer, 1);
        self.sweep(set, Use::AnyOrder, |this, at, word| this.write_stretch(place, at, word));
    }

    /// Makes a buffer as long as so many sets, and gives the place of the first.
    pub fn room_for_sets(&mut self, buffer: Word, sets: usize) -> SetPlace {
        let (len, wanted) = (self.buffer_len(buffer), Known((sets * self.board().words()) as i64));
        let is_unfit = self.compare(IntCC::NotEqual, len, wanted);
        self.rarely_first(is_unfit, |this| _ = this.helper(runtime::make_room as *const (), &[buffer, wanted]));
        SetPlace::in_buffer(self.buffer_data(buffer).0)
    }

    /// 1 if a set has no cell. It stops at the first that it finds.
    pub fn is_empty_set(&mut self, set: &LargeSet) -> Word {
        let mut answer = self.merge(&Type::INT);
        self.sweep(set, Use::AnyOrder, |this, at, word| {
            let word = this.register(word);
            let has_cell = if at.is_vector { this.builder.ins().vany_true(word) } else { word };
            let [found, next] = this.fork(Computed(has_cell));
            this.enter(found);
            this.jump(&mut answer, &Known(0).into());
            this.enter(next);
        });
        self.jump(&mut answer, &Known(1).into());
        let answer = self.resume(answer).map_or(Known(1), |value| value.word());
        self.bounded(answer, [0, 1])
    }

    pub fn count_set(&mut self, set: &LargeSet) -> Word {
        let total = self.variable(Known(0));
        self.sweep(set, Use::InOrder, |this, _, word| {
            let (before, count) = (this.current(total), this.count_ones(word));
            let after = this.wrapping_add(before, count);
            this.define(total, after);
        });
        let total = self.current(total);
        self.bounded(total, [0, self.board().geometry().area() as i64])
    }

    /// 1 if a set has a cell, which may be -1. Only that cell's word is worked out.
    pub fn set_has(&mut self, set: &LargeSet, cell: Word) -> Word {
        let nowhere = self.outside(cell, Known(self.board().geometry().area() as i64));
        let somewhere = self.select(nowhere, Known(0), cell);
        let index = self.shift_right(somewhere, Known(6));
        let index = self.bounded(index, [0, self.board().words() as i64 - 1]);
        self.emitted += set.size();
        let word = self.word_of_set(set, Stretch::single(index), 0);
        let (shifted, mask) = (self.shift_right(word, somewhere), self.xor(nowhere, Known(1)));
        self.and(shifted, mask)
    }
}
