//! Arithmetic on decimals, which travel as their bits.

use cranelift_codegen::ir::condcodes::FloatCC;
use cranelift_codegen::ir::types::{F64, I64};
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Value};

use super::Site;
use crate::script::hooks::DECIMAL_SCALE;
use crate::script::host::{Comparison, FloatOperation};
use crate::script::native::emitter::Emitter;
use crate::script::native::words::Val;
use crate::script::native::words::Word::{self, Computed};

impl Emitter<'_, '_> {
    pub(super) fn decimal(&mut self, operation: FloatOperation, site: &Site<'_>) -> Word {
        let first = self.register(site.words[0]);
        let second = site.words.get(1).map_or(first, |&word| self.register(word));
        let [x, y] = [first, second].map(|bits| self.builder.ins().bitcast(F64, MemFlagsData::new(), bits));
        let result = match operation {
            FloatOperation::Add => self.builder.ins().fadd(x, y),
            FloatOperation::Subtract => self.builder.ins().fsub(x, y),
            FloatOperation::Multiply => self.builder.ins().fmul(x, y),
            FloatOperation::Divide => self.builder.ins().fdiv(x, y),
            FloatOperation::FromInteger => self.builder.ins().fcvt_from_sint(F64, first),
            FloatOperation::Compare(comparison) => return self.compare_decimals(comparison, x, y),
        };
        Computed(self.builder.ins().bitcast(I64, MemFlagsData::new(), result))
    }

    /// A score as searches take it.
    pub(in crate::script::native) fn scaled(&mut self, score: &Val) -> Word {
        let mut bits = score.word();
        if let Some(&[whole, is_decimal]) = score.words() {
            let whole = self.register(whole);
            let converted = self.builder.ins().fcvt_from_sint(F64, whole);
            let converted = Computed(self.builder.ins().bitcast(I64, MemFlagsData::new(), converted));
            bits = self.select(is_decimal, bits, converted);
        }
        let (bits, scale) = (self.register(bits), self.builder.ins().f64const(DECIMAL_SCALE));
        let score = self.builder.ins().bitcast(F64, MemFlagsData::new(), bits);
        let scaled = self.builder.ins().fmul(score, scale);
        let rounded = self.builder.ins().nearest(scaled);
        Computed(self.builder.ins().fcvt_to_sint_sat(I64, rounded))
    }

    fn compare_decimals(&mut self, comparison: Comparison, x: Value, y: Value) -> Word {
        let (x, y) = if matches!(comparison, Comparison::Less | Comparison::AtMost) { (y, x) } else { (x, y) };
        let lead = self.lead(x, y);
        let (figure, condition, bound) = match comparison {
            Comparison::Equal => (self.builder.ins().fabs(lead), FloatCC::LessThanOrEqual, f64::EPSILON),
            Comparison::NotEqual => (self.builder.ins().fabs(lead), FloatCC::GreaterThan, f64::EPSILON),
            Comparison::Less | Comparison::Greater => (lead, FloatCC::GreaterThan, f64::EPSILON),
            Comparison::AtMost | Comparison::AtLeast => (lead, FloatCC::GreaterThan, -f64::EPSILON),
        };
        let bound = self.builder.ins().f64const(bound);
        let holds = self.builder.ins().fcmp(condition, figure, bound);
        Computed(self.builder.ins().uextend(I64, holds))
    }

    /// By what share `x` is the larger, as the host's comparisons work it out.
    fn lead(&mut self, x: Value, y: Value) -> Value {
        let [zero, one] = [0.0, 1.0].map(|number: f64| self.builder.ins().f64const(number));
        let [size_x, size_y] = [x, y].map(|number| self.builder.ins().fabs(number));
        let (product, larger) = (self.builder.ins().fmul(x, y), self.builder.ins().fmax(size_x, size_y));
        let has_zero = self.builder.ins().fcmp(FloatCC::Equal, product, zero);
        let (scale, difference) = (self.builder.ins().select(has_zero, one, larger), self.builder.ins().fsub(x, y));
        let lead = self.builder.ins().fdiv(difference, scale);
        // What is not a number equals 0.
        let [x_is_zero, y_is_zero] = [x, y].map(|number| self.builder.ins().fcmp(FloatCC::Equal, number, zero));
        let (either, lacks_number) =
            (self.builder.ins().bor(x_is_zero, y_is_zero), self.builder.ins().fcmp(FloatCC::Unordered, x, y));
        let is_level = self.builder.ins().band(either, lacks_number);
        self.builder.ins().select(is_level, zero, lead)
    }
}
