//! Drawing at random.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;

use super::Site;
use crate::script::host::Effect;
use crate::script::native::emitter::Emitter;
use crate::script::native::words::Val;
use crate::script::native::words::Word::{self, Computed, Known};
use crate::state::{CHANCE, Chance};

impl Emitter<'_, '_> {
    /// [`Chance::below`]: the generator afterwards, and the number.
    pub(in crate::script::native) fn draw_below(&mut self, generator: Word, bound: Word) -> (Word, Word) {
        let after = self.add(generator, Known(Chance::STEP as i64));
        let mut mixed = after;
        for (shift, factor) in Chance::MIX {
            let high = self.shift_right(mixed, Known(shift.into()));
            let folded = self.xor(mixed, high);
            mixed = self.multiply(folded, Known(factor as i64));
        }
        let (mixed, bound) = (self.register(mixed), self.register(bound));
        (after, Computed(self.builder.ins().umulhi(mixed, bound)))
    }

    /// `random(low, high)`
    pub(super) fn random(&mut self, site: &Site<'_>) -> Option<Val> {
        // Any other hook takes the state to be constant.
        self.version.effects.allow(Effect::Write).then_some(())?;
        let (low, high) = (site.words[0], site.words[1]);
        let span = self.subtract(high, low);
        let (is_empty, overflows) =
            (self.compare(IntCC::SignedLessThan, high, low), self.compare(IntCC::SignedLessThan, span, Known(0)));
        let is_refused = self.or(is_empty, overflows);
        self.refuse_if(is_refused, site);
        let (before, bound) = (self.state_word(self.whole_state(), CHANCE), self.add(span, Known(1)));
        let (after, number) = self.draw_below(before, bound);
        self.set_state_word(self.whole_state(), CHANCE, after);
        Some(self.add(low, number).into())
    }
}
