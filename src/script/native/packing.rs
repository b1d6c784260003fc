//! Maps and tuples, which are the words of their parts. A large set in one is copied out of its buffer and back.

use super::emitter::Emitter;
use super::runtime;
use super::words::Word::Known;
use super::words::{Val, Words, registers};
use crate::script::types::Type;

impl Emitter<'_, '_> {
    pub fn pack<'p>(&mut self, parts: impl Iterator<Item = (&'p Type, &'p Val)>) -> Val {
        let mut packed = Words::new();
        for (ty, value) in parts {
            match value.words() {
                Some(words) => packed.extend_from_slice(words),
                None => {
                    let data = self.data_of(value);
                    packed.extend(self.read_words(data, ty.words(self.board()).unwrap_or(0)));
                }
            }
        }
        Val::Words(packed)
    }

    /// The part that begins at the `start`th word.
    pub fn unpack(&mut self, whole: &Val, start: usize, ty: &Type) -> Val {
        let count = ty.words(self.board()).unwrap_or(0);
        let words = whole.words().unwrap_or_default().iter().copied().skip(start);
        let part = Val::Words(words.chain(std::iter::repeat(Known(0))).take(count).collect());
        if registers(self.board(), ty).is_some() {
            return part;
        }
        let (address, spilled) = (self.new_buffer(), self.spill(&part, 0));
        self.helper(runtime::assign as *const (), &[address, spilled.0, Known(count as i64)]);
        Val::Buffer { address, shared: false }
    }
}
