//! Arrays. An item is stored as its words; a constant inner array as the address of its buffer.

use cranelift_codegen::ir::InstBuilder;

use super::emitter::{Emitter, Range};
use super::memory::Place;
use super::runtime;
use super::unit::Table;
use super::words::Word::{self, Computed, Known};
use super::words::{Val, registers};
use crate::script::ir::{Change, LocalId, Query};
use crate::script::limits::MAX_ITEMS;
use crate::script::types::{Type, Value};

/// A constant array with more items than this is searched through a table, if they lie this close together.
const FEW_ITEMS: usize = 4;
const MAX_SPAN: i64 = 4096;
/// A longer constant array is not looked into, which keeps compiling quick.
const MAX_EXAMINED: usize = 1024;

/// The items of a short constant array of single words.
fn constant_words(array: &Val) -> Option<Vec<i64>> {
    let Val::Fixed(Value::List(items)) = array else { return None };
    let word = |item: &Value| if let Value::Word(word) = item { Some(*word) } else { None };
    (items.len() <= MAX_EXAMINED).then(|| items.iter().map(word).collect())?
}

fn extent(words: &[i64]) -> Option<Range> {
    Some([*words.iter().min()?, *words.iter().max()?])
}

impl Emitter<'_, '_> {
    /// The words that each item of an array takes.
    fn width(&self, array: &Type) -> usize {
        array.item().and_then(|item| item.words(self.board())).unwrap_or(1)
    }

    /// Makes the buffer at `to` hold a copy of an array or a large set.
    pub fn copy_buffer(&mut self, to: Word, value: &Val) {
        if matches!(value, Val::Fixed(Value::List(items)) if items.is_empty()) {
            return self.clear_buffer(to);
        }
        let from = self.buffer(value);
        let (data, len) = (self.buffer_data(from), self.buffer_len(from));
        self.helper(runtime::assign as *const (), &[to, data.0, len]);
    }

    pub fn len(&mut self, array: &Val, ty: &Type) -> Word {
        if let Val::Fixed(Value::List(items)) = array {
            return Known(items.len() as i64);
        }
        let buffer = self.buffer(array);
        let (words, width) = (self.buffer_len(buffer), Known(self.width(ty) as i64));
        if width == Known(1) {
            return words;
        }
        let (words, width) = (self.register(words), self.register(width));
        Computed(self.builder.ins().udiv(words, width))
    }

    fn place(&mut self, array: &Val, ty: &Type, index: Word) -> Place {
        let (len, items) = (self.len(array, ty), self.data_of(array));
        self.item_place(items, len, self.width(ty), index)
    }

    pub fn item(&mut self, array: &Val, ty: &Type, index: Word) -> Val {
        if let (Val::Fixed(Value::List(items)), Known(index)) = (array, index)
            && let Some(item) = items.get(index as usize)
        {
            return Val::constant(self.board(), item, ty.item().unwrap_or(ty));
        }
        let (place, item) = (self.place(array, ty, index), ty.item().unwrap_or(ty));
        let address = match registers(self.board(), item) {
            Some(count) => {
                let words = self.read_words(place, count);
                if let (&[word], Some(range)) = (&words[..], constant_words(array).as_deref().and_then(extent)) {
                    self.bounded(word, range);
                }
                return Val::Words(words);
            }
            None if item.item().is_some() => self.read_words(place, 1)[0],
            None => {
                let copy = self.new_buffer();
                self.helper(runtime::assign as *const (), &[copy, place.0, Known(self.width(ty) as i64)]);
                copy
            }
        };
        Val::Buffer { address, shared: false }
    }

    pub fn array(&mut self, items: &[Val], ty: &Type) -> Val {
        // Items that only inlining has made constant, such as a seat's directions, need no buffer either.
        let constant = |item: &Val| match item
            .words()?
            .iter()
            .map(|it| it.known().map(|it| it as u64))
            .collect::<Option<Vec<u64>>>()?[..]
        {
            [] => None,
            [word] => Some(Value::Word(word as i64)),
            ref words => Some(Value::Words(words.into())),
        };
        if let Some(values) = items.iter().map(constant).collect::<Option<Vec<Value>>>().filter(|it| !it.is_empty()) {
            return Val::Fixed(Value::List(values.into()));
        }
        let address = self.new_buffer();
        self.clear_buffer(address);
        for item in items {
            self.push(address, ty, item);
        }
        Val::Buffer { address, shared: false }
    }

    fn push(&mut self, buffer: Word, ty: &Type, item: &Val) {
        let by_helper = |this: &mut Self| {
            let len = this.len(&Val::Buffer { address: buffer, shared: true }, ty);
            let longer = this.add(len, Known(1));
            this.pad(buffer, ty, longer, item);
        };
        match item.words().filter(|words| words.len() == self.width(ty) && self.has_room()) {
            Some(words) => self.append(buffer, words, MAX_ITEMS * words.len(), by_helper),
            None => by_helper(self),
        }
    }

    fn pad(&mut self, buffer: Word, ty: &Type, len: Word, item: &Val) {
        let (item, width) = (self.spill(item, 0), Known(self.width(ty) as i64));
        self.helper(runtime::pad as *const (), &[buffer, len, item.0, width]);
    }

    pub fn query(&mut self, query: Query, operands: &[Val], ty: &Type) -> Val {
        let (array, other) = (&operands[0], operands.get(1).map_or(Known(0), Val::word));
        let looked_up = matches!(query, Query::Contains | Query::IndexOf).then(|| self.place_among(array, other));
        match query {
            Query::Contains if let Some(Some(index)) = looked_up => self.is_cell(index).into(),
            Query::IndexOf if let Some(Some(index)) = looked_up => index.into(),
            Query::Len => self.len(array, ty).into(),
            Query::Item => self.item(array, ty, other),
            Query::Contains => self.gather(array, ty, |this, item| this.equal(item, other)).into(),
            Query::IndexOf => {
                let first = |this: &mut Self, found, index, item| {
                    let (is_open, matches) = (this.equal(found, Known(-1)), this.equal(item, other));
                    let here = this.select(matches, index, found);
                    this.select(is_open, here, found)
                };
                self.fold(array, ty, Known(-1), first).into()
            }
            Query::Mask => {
                let bit = |this: &mut Self, item| {
                    let (absent, bit) = (this.outside(item, Known(8)), this.shift_left(Known(1), item));
                    this.select(absent, Known(0), bit)
                };
                self.gather(array, ty, bit).into()
            }
        }
    }

    /// Where a word is in a constant array, or -1, if a table of that is worth having.
    fn place_among(&mut self, array: &Val, wanted: Word) -> Option<Word> {
        let items = constant_words(array).filter(|items| items.len() > FEW_ITEMS && wanted.known().is_none())?;
        let [least, most] = extent(&items)?;
        let span = most.checked_sub(least).filter(|&span| span < MAX_SPAN && self.unit.spend_words(span as usize))?;
        // One more entry, at the end, is for every other word.
        let mut places = vec![u64::MAX; span as usize + 2];
        for (place, item) in items.iter().enumerate().rev() {
            places[(item - least) as usize] = place as u64;
        }
        let (len, address) = (places.len(), self.unit.keep(places).data.expose_provenance());
        let index = self.subtract(wanted, Known(least));
        let place = self.table_entry(Table { address, stride: 1, fallible: false }, index, len)[0];
        Some(self.bounded(place, [-1, items.len() as i64 - 1]))
    }

    /// The union of the bits that `bits` gives for each one-word item.
    fn gather(&mut self, array: &Val, ty: &Type, bits: impl Fn(&mut Self, Word) -> Word) -> Word {
        self.fold(array, ty, Known(0), |this, all, _, item| {
            let bits = bits(this, item);
            this.or(all, bits)
        })
    }

    /// Goes over one-word items. `step` takes the result so far, the index and the item.
    fn fold(
        &mut self,
        array: &Val,
        ty: &Type,
        start: Word,
        step: impl Fn(&mut Self, Word, Word, Word) -> Word,
    ) -> Word {
        let len = self.len(array, ty);
        let one = |this: &mut Self, all: Word, index: Word| {
            let item = this.item(array, ty, index).word();
            step(this, all, index, item)
        };
        if let Known(len @ ..=16) = len {
            return (0..len).fold(start, |all, index| one(self, all, Known(index)));
        }
        let (all, index, exit) = (self.variable(start), self.variable(Known(0)), self.merge(&Type::UNIT));
        // The test of the index is never a constant, so the loop always has a way out.
        let _ = self.cycle(exit, |this, [_, exit]| {
            let (index, before) = (this.next_index(index, len, exit)?, this.current(all));
            let after = one(this, before, index);
            this.define(all, after);
            Ok(())
        });
        self.current(all)
    }

    pub fn change(&mut self, change: Change, local: LocalId, operands: &[Val]) {
        let (array, ty) = (self.local(local), &self.frame.instance.locals[local].ty);
        let buffer = self.buffer(&array);
        match (change, operands) {
            (Change::Push, [item]) => self.push(buffer, ty, item),
            (Change::Pad, [len, item]) => self.pad(buffer, ty, len.word(), item),
            (Change::Store, [index, item]) => {
                let place = self.place(&array, ty, index.word());
                if let Some(words) = item.words() {
                    return self.write_words(place, words);
                }
                let from = self.spill(item, 0);
                self.helper(runtime::copy as *const (), &[place.0, from.0, Known(self.width(ty) as i64)]);
            }
            (Change::Insert, [index, item]) => {
                self.push(buffer, ty, item);
                self.helper(runtime::move_last as *const (), &[buffer, index.word(), Known(self.width(ty) as i64)]);
            }
            (Change::Remove, [index]) => {
                self.helper(runtime::remove as *const (), &[buffer, index.word(), Known(self.width(ty) as i64)]);
            }
            _ => self.clear_buffer(buffer),
        }
    }
}
