//! Operations on words. What is known at load is worked out then.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{InstBuilder, Value as Register};

use super::emitter::Emitter;
use super::words::Word::{self, Computed, Known};
use super::words::Words;

macro_rules! folding {
    ($($name:ident $instruction:ident $fold:expr, $($pattern:pat => $shortcut:expr),*;)*) => {$(
        pub fn $name(&mut self, a: Word, b: Word) -> Word {
            match (a, b) {
                (Known(a), Known(b)) => Known($fold(a, b)),
                $($pattern => $shortcut,)*
                _ => {
                    let (a, b) = (self.register(a), self.register(b));
                    Computed(self.builder.ins().$instruction(a, b))
                }
            }
        }
    )*};
}

impl Emitter<'_, '_> {
    pub fn register(&mut self, word: Word) -> Register {
        match word {
            Known(word) => self.builder.ins().iconst(I64, word),
            Computed(register) => register,
        }
    }

    // These wrap around, and a shift takes its count modulo 64.
    folding! {
        wrapping_add iadd i64::wrapping_add, (Known(0), it) | (it, Known(0)) => it;
        subtract isub i64::wrapping_sub, (it, Known(0)) => it;
        multiply imul i64::wrapping_mul, (Known(1), it) | (it, Known(1)) => it;
        plain_and band (|a, b| a & b), (Known(-1), it) | (it, Known(-1)) => it, (Known(0), _) | (_, Known(0)) => Known(0);
        plain_or bor (|a, b| a | b), (Known(0), it) | (it, Known(0)) => it;
        xor bxor (|a, b| a ^ b), (Known(0), it) | (it, Known(0)) => it;
        plain_shift_left ishl (|a: i64, b| a.wrapping_shl(b as u32)), (it, Known(0)) | (it @ Known(0), _) => it;
        plain_shift_right ushr (|a, b| (a as u64).wrapping_shr(b as u32) as i64), (it, Known(0)) | (it @ Known(0), _) => it;
        min smin i64::min, ;
        max smax i64::max, ;
        min_unsigned umin (|a, b| (a as u64).min(b as u64) as i64), ;
    }

    pub fn add(&mut self, a: Word, b: Word) -> Word {
        let (sum, range) = (self.wrapping_add(a, b), self.combined_range(a, b, i64::checked_add));
        range.map_or(sum, |range| self.bounded(sum, range))
    }

    /// A mask that could clear no bit is left out.
    pub fn and(&mut self, a: Word, b: Word) -> Word {
        let (a_bits, b_bits) = (self.possible_bits(a), self.possible_bits(b));
        match (a, b) {
            _ if a_bits & b_bits == 0 => Known(0),
            (Known(_), kept) if b_bits & !a_bits == 0 => kept,
            (kept, Known(_)) if a_bits & !b_bits == 0 => kept,
            _ => {
                let both = self.plain_and(a, b);
                self.confined(both, a_bits & b_bits)
            }
        }
    }

    pub fn or(&mut self, a: Word, b: Word) -> Word {
        let either = self.plain_or(a, b);
        self.confined(either, self.possible_bits(a) | self.possible_bits(b))
    }

    pub fn shift_left(&mut self, word: Word, count: Word) -> Word {
        let shifted = self.plain_shift_left(word, count);
        let Known(count) = count else { return shifted };
        self.confined(shifted, self.possible_bits(word).wrapping_shl(count as u32))
    }

    pub fn shift_right(&mut self, word: Word, count: Word) -> Word {
        let shifted = self.plain_shift_right(word, count);
        let Known(count) = count else { return shifted };
        self.confined(shifted, self.possible_bits(word).wrapping_shr(count as u32))
    }

    /// `a & !b`.
    pub fn without(&mut self, a: Word, b: Word) -> Word {
        let inverse = match b {
            Known(b) => Known(!b),
            Computed(b) => Computed(self.builder.ins().bnot(b)),
        };
        self.and(a, inverse)
    }

    pub fn compare(&mut self, condition: IntCC, a: Word, b: Word) -> Word {
        if let (Known(a), Known(b)) = (a, b) {
            return Known(i64::from(match condition {
                IntCC::Equal => a == b,
                IntCC::NotEqual => a != b,
                IntCC::SignedLessThan => a < b,
                IntCC::SignedLessThanOrEqual => a <= b,
                IntCC::SignedGreaterThan => a > b,
                IntCC::SignedGreaterThanOrEqual => a >= b,
                IntCC::UnsignedLessThan => (a as u64) < b as u64,
                IntCC::UnsignedLessThanOrEqual => a as u64 <= b as u64,
                IntCC::UnsignedGreaterThan => a as u64 > b as u64,
                IntCC::UnsignedGreaterThanOrEqual => a as u64 >= b as u64,
            }));
        }
        let (a, b) = (self.register(a), self.register(b));
        let flag = self.builder.ins().icmp(condition, a, b);
        self.widen(flag)
    }

    /// A one-byte flag as a word.
    pub fn widen(&mut self, flag: Register) -> Word {
        let word = Computed(self.builder.ins().uextend(I64, flag));
        self.bounded(word, [0, 1])
    }

    pub fn equal(&mut self, a: Word, b: Word) -> Word {
        self.compare(IntCC::Equal, a, b)
    }

    /// Whether a word is not from 0 to `len - 1`.
    pub fn outside(&mut self, word: Word, len: Word) -> Word {
        if self.is_below(word, len) { Known(0) } else { self.compare(IntCC::UnsignedGreaterThanOrEqual, word, len) }
    }

    /// `then` if `test` is not 0.
    pub fn select(&mut self, test: Word, then: Word, otherwise: Word) -> Word {
        match test {
            _ if then == otherwise => then,
            Known(0) => otherwise,
            Known(_) => then,
            Computed(test) => {
                let [[a, b], [c, d]] = [then, otherwise].map(|it| self.range_of(it));
                let (then, otherwise) = (self.register(then), self.register(otherwise));
                let chosen = Computed(self.builder.ins().select(test, then, otherwise));
                self.bounded(chosen, [a.min(c), b.max(d)])
            }
        }
    }

    pub fn count_ones(&mut self, word: Word) -> Word {
        match word {
            Known(word) => Known(word.count_ones().into()),
            Computed(word) => {
                let count = Computed(self.builder.ins().popcnt(word));
                self.bounded(count, [0, 64])
            }
        }
    }

    pub fn trailing_zeros(&mut self, word: Word) -> Word {
        match word {
            Known(word) => Known(word.trailing_zeros().into()),
            Computed(word) => Computed(self.builder.ins().ctz(word)),
        }
    }

    /// Combines two runs of words, pair by pair.
    pub fn zip(&mut self, a: &[Word], b: &[Word], combine: fn(&mut Self, Word, Word) -> Word) -> Words {
        a.iter().zip(b).map(|(&a, &b)| combine(self, a, b)).collect()
    }

    /// The bits that are set in any of the words.
    pub fn any(&mut self, words: &[Word]) -> Word {
        words.iter().fold(Known(0), |all, &word| self.or(all, word))
    }
}
