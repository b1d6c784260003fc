//! Checked arithmetic and comparisons.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;

use super::Site;
use crate::script::host::{Comparison, Inline};
use crate::script::native::emitter::Emitter;
use crate::script::native::words::Val;
use crate::script::native::words::Word::{self, Computed, Known};

impl Emitter<'_, '_> {
    pub(super) fn arithmetic(&mut self, inline: Inline, site: &Site<'_>) -> Word {
        let (x, y) = match site.words[..] {
            [x, y] => (x, y),
            _ => (Known(0), site.words[0]),
        };
        let range = match inline {
            Inline::Add => self.combined_range(x, y, i64::checked_add),
            Inline::Multiply => self.combined_range(x, y, i64::checked_mul),
            Inline::Abs => None,
            _ => self.combined_range(x, y, i64::checked_sub),
        };
        if let Some(range) = range {
            let result = match inline {
                Inline::Add => self.add(x, y),
                Inline::Multiply => self.multiply(x, y),
                _ => self.subtract(x, y),
            };
            return self.bounded(result, range);
        }
        let (a, b) = (self.register(x), self.register(y));
        let (result, overflow) = match inline {
            Inline::Add => self.builder.ins().sadd_overflow(a, b),
            Inline::Multiply => self.builder.ins().smul_overflow(a, b),
            _ => self.builder.ins().ssub_overflow(a, b),
        };
        self.refuse_if(Computed(overflow), site);
        if inline == Inline::Abs { self.max(y, Computed(result)) } else { Computed(result) }
    }

    /// The processor would trap on `/ 0` and on `MIN / -1`, so both are refused first.
    pub(super) fn division(&mut self, inline: Inline, site: &Site<'_>) -> Word {
        let (x, y) = (site.words[0], site.words[1]);
        let (zero, least, minus_one) =
            (self.equal(y, Known(0)), self.equal(x, Known(i64::MIN)), self.equal(y, Known(-1)));
        let overflow = self.and(least, minus_one);
        let bad = self.or(zero, overflow);
        self.refuse_if(bad, site);
        let ([low, high], divisor) = (self.range_of(x), y.known().filter(|&it| it > 0));
        let (x, y) = (self.register(x), self.register(y));
        let is_division = inline == Inline::Divide;
        let result = Computed(if is_division { self.builder.ins().sdiv(x, y) } else { self.builder.ins().srem(x, y) });
        match divisor {
            Some(divisor) if is_division => self.bounded(result, [low / divisor, high / divisor]),
            Some(divisor) => self.bounded(result, [low.clamp(1 - divisor, 0), high.clamp(0, divisor - 1)]),
            None => result,
        }
    }

    /// A negative count shifts the other way, and a count past 63 shifts everything out.
    pub(super) fn shift_bits(&mut self, left: bool, site: &Site<'_>) -> Word {
        let (x, count) = (site.words[0], site.words[1]);
        let (is_negative, opposite) =
            (self.compare(IntCC::SignedLessThan, count, Known(0)), self.subtract(Known(0), count));
        let distance = self.select(is_negative, opposite, count);
        let (is_far, up) = (self.outside(distance, Known(64)), self.shift_left(x, distance));
        let (up, most) = (self.select(is_far, Known(0), up), self.select(is_far, Known(63), distance));
        let (x, most) = (self.register(x), self.register(most));
        let down = Computed(self.builder.ins().sshr(x, most));
        if left { self.select(is_negative, down, up) } else { self.select(is_negative, up, down) }
    }

    /// A negative place counts from the top.
    pub(super) fn get_bit(&mut self, site: &Site<'_>) -> Word {
        let (from_lowest, place) = (self.add(site.words[1], Known(64)), self.and(site.words[1], Known(63)));
        self.require_below(from_lowest, 128, site);
        let shifted = self.shift_right(site.words[0], place);
        self.and(shifted, Known(1))
    }

    pub(super) fn comparison(&mut self, comparison: Comparison, site: &Site<'_>) -> Option<Val> {
        let condition = match comparison {
            Comparison::Equal => IntCC::Equal,
            Comparison::NotEqual => IntCC::NotEqual,
            Comparison::Less => IntCC::SignedLessThan,
            Comparison::AtMost => IntCC::SignedLessThanOrEqual,
            Comparison::Greater => IntCC::SignedGreaterThan,
            Comparison::AtLeast => IntCC::SignedGreaterThanOrEqual,
        };
        let (a, b) = match (site.args[0].words()?, site.args[1].words()?) {
            (&[a], &[b]) => (a, b),
            (a, b) => {
                let differences = self.zip(a, b, Self::xor);
                (self.any(&differences), Known(0))
            }
        };
        Some(self.compare(condition, a, b).into())
    }

    /// An operator that works word by word, on numbers, flags and small sets alike.
    pub(super) fn bitwise(&mut self, site: &Site<'_>, combine: fn(&mut Self, Word, Word) -> Word) -> Option<Val> {
        Some(Val::Words(self.zip(site.args[0].words()?, site.args[1].words()?, combine)))
    }
}
