//! Every load and store of the generated code.
//!
//! An address is a constant offset into something of known size, or else comes from an accessor
//! here that checks its index first.

use std::mem::offset_of;
use std::sync::atomic::AtomicU64;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32X4, I64, I64X2, Type};
use cranelift_codegen::ir::{
    AliasRegionData, InstBuilder, MemFlagsData, StackSlot, StackSlotData, StackSlotKind, Value as Register,
};

use super::buffer::Buffer;
use super::context_field::Field;
use super::emitter::Emitter;
use super::traps::Cause;
use super::unit::Table;
use super::words::Word::{self, Computed, Known};
use super::words::{Area, SetPlace, Val, Words};
use crate::board::counts;
use crate::script::host::{Effect, Machine};
use crate::script::offers::Offer;
use crate::script::types::{MAX_MAP_WORDS, REGISTER_WORDS, Type as ScriptType, Value};
use crate::state::Move;

pub(super) const VECTOR: Type = I64X2;
pub(super) const VECTOR_WORDS: usize = 2;

/// The part of a large set that a loop is at: one word, or a vector of them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stretch {
    /// Its first word is the one at `index + ahead`.
    pub index: Word,
    pub ahead: usize,
    pub is_vector: bool,
    /// A load may wait until it is needed, which spares registers. The index must be a loop's own counter, so that the
    /// load stays in its round, and the round must store nothing that a later load in it reads.
    pub reads_late: bool,
}

impl Stretch {
    pub fn single(index: Word) -> Self {
        Self { index, ahead: 0, is_vector: false, reads_late: false }
    }
}

/// A place in the state that is known to be in bounds for any offset of the kind it was made for.
#[derive(Clone, Copy, Debug)]
pub(super) struct StatePlace(Word);

/// The address of some words in a buffer or on the stack.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place(pub Word);

impl Emitter<'_, '_> {
    fn flags(&mut self, area: Area) -> MemFlagsData {
        self.flags_from(MemFlagsData::trusted(), area)
    }

    fn flags_from(&mut self, flags: MemFlagsData, area: Area) -> MemFlagsData {
        let region = AliasRegionData { user_id: area as u32, description: "".into() };
        match area {
            Area::Other => flags,
            Area::Constant => flags.with_readonly(),
            _ => flags.with_alias_region(Some(self.builder.func.dfg.alias_regions.insert(region))),
        }
    }

    fn load(&mut self, area: Area, address: Word, offset: usize) -> Word {
        let mut flags = self.flags(area);
        // A hook that cannot write sees one state throughout, so each word is loaded at most once.
        if area == Area::State && address == self.state && !self.version.effects.allow(Effect::Write) {
            flags = flags.with_readonly().with_can_move();
        }
        let address = self.register(address);
        Computed(self.builder.ins().load(I64, flags, address, offset as i32))
    }

    fn store(&mut self, area: Area, address: Word, offset: usize, value: Word) {
        let (flags, address, value) = (self.flags(area), self.register(address), self.register(value));
        self.builder.ins().store(flags, value, address, offset as i32);
    }

    fn advance(&mut self, address: Word, index: Word, stride: usize) -> Word {
        let bytes = self.multiply(index, Known(stride as i64));
        self.add(address, bytes)
    }

    pub fn field(&mut self, field: Field) -> Word {
        self.load(Area::Context, self.context, field.0)
    }

    pub fn set_field(&mut self, field: Field, value: Word) {
        self.store(Area::Context, self.context, field.0, value);
    }

    /// One of the words of a profiled game's probes.
    pub fn dial(&mut self, dial: *const AtomicU64) -> Word {
        self.load(Area::Other, Known(dial.expose_provenance() as i64), 0)
    }

    pub fn set_dial(&mut self, dial: *const AtomicU64, value: Word) {
        self.store(Area::Other, Known(dial.expose_provenance() as i64), 0, value);
    }

    /// 1 if the script has asked for another move.
    pub fn again(&mut self) -> Word {
        let (machine, flags) = (self.field(Field::MACHINE), self.flags(Area::Other));
        let machine = self.register(machine);
        Computed(self.builder.ins().uload8(I64, flags, machine, offset_of!(Machine, again) as i32))
    }

    pub fn set_again(&mut self, again: bool) {
        let (machine, flags) = (self.field(Field::MACHINE), self.flags(Area::Other));
        let (machine, again) = (self.register(machine), self.register(Known(again.into())));
        self.builder.ins().istore8(flags, again, machine, offset_of!(Machine, again) as i32);
    }

    /// The start of the state, for offsets that come from its layout.
    pub fn whole_state(&self) -> StatePlace {
        StatePlace(self.state)
    }

    /// The state, moved on by `index >> shift` units of `stride` bytes. Fails unless `index < len`.
    fn state_at(&mut self, index: Word, len: usize, shift: i64, stride: usize, blame: (Cause, &[Word])) -> StatePlace {
        let outside = self.outside(index, Known(len as i64));
        self.fail_if(outside, blame.0, blame.1);
        let units = if (len - 1) >> shift == 0 { Known(0) } else { self.shift_right(index, Known(shift)) };
        StatePlace(self.advance(self.state, units, stride))
    }

    /// The word that holds a cell's bit, for the offset of any set.
    pub fn state_at_cell(&mut self, cell: Word, blame: (Cause, &[Word])) -> StatePlace {
        self.state_at(cell, self.board().geometry().area(), 6, 8, blame)
    }

    /// A seat's word, for the offset of a variable that each player has.
    pub fn state_at_seat(&mut self, seat: Word, blame: (Cause, &[Word])) -> StatePlace {
        self.state_at(seat, self.unit.model.rules.players.len(), 0, 8, blame)
    }

    /// An item's word, for the offset of the first of a list with this capacity.
    pub fn state_at_item(&mut self, index: Word, capacity: usize, blame: (Cause, &[Word])) -> StatePlace {
        self.state_at(index, capacity, 0, 8, blame)
    }

    /// A card's 32 bits, for the offset of the first of a deck with this capacity.
    pub fn state_at_slot(&mut self, place: Word, capacity: usize, blame: (Cause, &[Word])) -> StatePlace {
        self.state_at(place, capacity, 0, 4, blame)
    }

    /// A cell's entry, for the offset of an attribute's table.
    pub fn state_at_attribute(&mut self, cell: Word, blame: (Cause, &[Word])) -> StatePlace {
        self.state_at(cell, self.board().geometry().area(), 0, 4, blame)
    }

    pub fn state_word(&mut self, place: StatePlace, offset: usize) -> Word {
        self.load(Area::State, place.0, 8 * offset)
    }

    pub fn set_state_word(&mut self, place: StatePlace, offset: usize, value: Word) {
        self.store(Area::State, place.0, 8 * offset, value);
    }

    pub fn attribute(&mut self, place: StatePlace, table: usize) -> Word {
        let (flags, address) = (self.flags(Area::State), self.register(place.0));
        let value = Computed(self.builder.ins().sload32(flags, address, 8 * table as i32));
        self.bounded(value, [i32::MIN.into(), i32::MAX.into()])
    }

    /// An attribute of four cells from the `first`, as a vector. The table has room for an even number of cells.
    pub fn four_attributes(&mut self, table: usize, first: usize) -> Option<Register> {
        (first + 4 <= self.board().geometry().area().next_multiple_of(2)).then_some(())?;
        let (flags, address) =
            (self.flags_from(MemFlagsData::new().with_notrap(), Area::State), self.register(self.state));
        Some(self.builder.ins().load(I32X4, flags, address, (8 * table + 4 * first) as i32))
    }

    pub fn set_attribute(&mut self, place: StatePlace, table: usize, value: Word) {
        let (flags, address, value) = (self.flags(Area::State), self.register(place.0), self.register(value));
        self.builder.ins().istore32(flags, value, address, 8 * table as i32);
    }

    pub fn set_in_state(&self, offset: usize) -> SetPlace {
        SetPlace { area: Area::State, address: self.state, start: offset }
    }

    /// Where a large set is that has been worked out.
    pub fn set_place(&mut self, set: &Val) -> SetPlace {
        SetPlace::in_buffer(self.data_of(set).0)
    }

    /// An address and an offset in bytes. A stretch that would lie outside the set is moved to its end.
    fn stretch_address(&mut self, set: SetPlace, at: Stretch, offset: i64) -> (Word, i32) {
        let last = (self.board().words() - if at.is_vector { VECTOR_WORDS } else { 1 }) as i64;
        let ([low, high], offset) = (self.range_of(at.index), offset + at.ahead as i64);
        if low.saturating_add(offset) >= 0 && high.saturating_add(offset) <= last {
            return (self.advance(set.address, at.index, 8), 8 * (set.start as i64 + offset) as i32);
        }
        let index = self.wrapping_add(at.index, Known(offset));
        let index = self.min_unsigned(index, Known(last));
        (self.advance(set.address, index, 8), 8 * set.start as i32)
    }

    /// Reads `offset` words after a stretch. Outside the set, it gives some other part of it.
    pub fn read_stretch(&mut self, set: SetPlace, at: Stretch, offset: i64) -> Word {
        // A vector is aligned only as a word is.
        let mut flags = self.flags_from(MemFlagsData::new().with_notrap(), set.area);
        if at.reads_late {
            flags = flags.with_readonly().with_can_move();
        }
        let (address, bytes) = self.stretch_address(set, at, offset);
        let address = self.register(address);
        Computed(self.builder.ins().load(if at.is_vector { VECTOR } else { I64 }, flags, address, bytes))
    }

    pub fn write_stretch(&mut self, set: SetPlace, at: Stretch, value: Word) {
        let flags = self.flags_from(MemFlagsData::new().with_notrap(), set.area);
        let (address, bytes) = self.stretch_address(set, at, 0);
        let (address, value) = (self.register(address), self.register(value));
        self.builder.ins().store(flags, value, address, bytes);
    }

    /// Writes an offer at `cursor`. Fails if there is no room.
    pub fn write_offer(&mut self, cursor: Word, [head, cells, targets, start]: [Word; 4]) {
        let limit = self.field(Field::LIMIT);
        let full = self.outside(cursor, limit);
        self.fail_if(full, Cause::OffersFull, &[]);
        self.store(Area::Offers, cursor, offset_of!(Offer, pattern) + Move::HEAD_OFFSET, head);
        self.store(Area::Offers, cursor, offset_of!(Offer, pattern) + Move::CELLS_OFFSET, cells);
        self.store(Area::Offers, cursor, offset_of!(Offer, targets), targets);
        self.store(Area::Offers, cursor, offset_of!(Offer, start), start);
    }

    /// An entry of a table with `len` entries. An index past the end gives the last.
    pub fn table_entry(&mut self, table: Table, index: Word, len: usize) -> Words {
        let entry = self.set_in_table(table, index, len).address;
        (0..table.stride).map(|word| self.load(Area::Constant, entry, 8 * word)).collect()
    }

    /// Where such an entry is.
    pub fn set_in_table(&mut self, table: Table, index: Word, len: usize) -> SetPlace {
        let index = self.clamped(index, len);
        SetPlace {
            area: Area::Constant,
            address: self.advance(Known(table.address as i64), index, 8 * table.stride),
            start: 0,
        }
    }

    /// The address of the `index`th of this function's buffers.
    pub fn own_buffer(&mut self, index: usize) -> Word {
        self.advance(self.buffers, Known(index as i64), size_of::<Buffer>())
    }

    /// The address of the buffer that holds an array or a large set.
    pub fn buffer(&mut self, value: &Val) -> Word {
        match value {
            Val::Buffer { address, .. } => *address,
            Val::Fixed(constant) => Known(self.unit.buffer_of(constant) as i64),
            Val::Words(_) => Known(self.unit.buffer_of(&Value::Word(0)) as i64),
        }
    }

    pub fn buffer_data(&mut self, buffer: Word) -> Place {
        Place(self.load(Area::Other, buffer, offset_of!(Buffer, data)))
    }

    /// Where the words of an array or a large set are.
    pub fn data_of(&mut self, value: &Val) -> Place {
        if let Val::Fixed(constant) = value {
            return Place(Known(self.unit.words_of(constant).as_ptr().expose_provenance() as i64));
        }
        let buffer = self.buffer(value);
        self.buffer_data(buffer)
    }

    /// In words.
    pub fn buffer_len(&mut self, buffer: Word) -> Word {
        self.load(Area::Other, buffer, offset_of!(Buffer, len))
    }

    /// Adds an item to an array's end. If that would pass the buffer's room or `most` words, it runs `grow` instead.
    pub fn append(&mut self, buffer: Word, item: &[Word], most: usize, grow: impl FnOnce(&mut Self)) {
        let (len, capacity) = (self.buffer_len(buffer), self.load(Area::Other, buffer, offset_of!(Buffer, capacity)));
        let (longer, room) = (self.add(len, Known(item.len() as i64)), self.min_unsigned(capacity, Known(most as i64)));
        let (is_full, mut done) =
            (self.compare(IntCC::UnsignedGreaterThan, longer, room), self.merge(&ScriptType::UNIT));
        self.rarely(is_full, |this| {
            grow(this);
            this.jump(&mut done, &Val::unit());
        });
        let data = self.buffer_data(buffer);
        let end = Place(self.advance(data.0, len, 8));
        self.write_words(end, item);
        self.store(Area::Other, buffer, offset_of!(Buffer, len), longer);
        self.jump(&mut done, &Val::unit());
        self.enter(done.block);
    }

    pub fn clear_buffer(&mut self, buffer: Word) {
        self.store(Area::Other, buffer, offset_of!(Buffer, len), Known(0));
    }

    /// One of `len` items of `width` words, counted from the end if `index` is negative.
    pub fn item_place(&mut self, items: Place, len: Word, width: usize, index: Word) -> Place {
        if self.is_below(index, len) {
            return Place(self.advance(items.0, index, 8 * width));
        }
        let negative = self.shift_right(index, Known(63));
        let from_end = self.add(index, len);
        let position = self.select(negative, from_end, index);
        let outside = self.outside(position, len);
        self.fail_if(outside, Cause::Index, &[index, len]);
        Place(self.advance(items.0, position, 8 * width))
    }

    pub fn read_words(&mut self, place: Place, count: usize) -> Words {
        (0..count).map(|word| self.load(Area::Other, place.0, 8 * word)).collect()
    }

    pub fn write_words(&mut self, place: Place, words: &[Word]) {
        for (index, &word) in words.iter().enumerate() {
            self.write_word(place, index, word);
        }
    }

    pub fn write_word(&mut self, place: Place, index: usize, word: Word) {
        self.store(Area::Other, place.0, 8 * index, word);
    }

    /// One of `len` numbers of 16 bits. An index past the end gives the last.
    pub fn quarter_word(&mut self, place: Place, len: usize, index: Word) -> Word {
        let index = self.clamped(index, len);
        let (address, flags) = (self.advance(place.0, index, 2), self.flags(Area::Other));
        let address = self.register(address);
        Computed(self.builder.ins().uload16(I64, flags, address, 0))
    }

    fn clamped(&mut self, index: Word, len: usize) -> Word {
        if self.is_below(index, Known(len as i64)) { index } else { self.min_unsigned(index, Known(len as i64 - 1)) }
    }

    fn stack_slot(&mut self, words: usize) -> StackSlot {
        self.builder.create_sized_stack_slot(StackSlotData::new(StackSlotKind::ExplicitSlot, 8 * words as u32, 3))
    }

    /// New room on the stack.
    pub fn stack(&mut self, words: usize) -> Place {
        let slot = self.stack_slot(words);
        Place(Computed(self.builder.ins().stack_addr(I64, slot, 0)))
    }

    /// Room on the stack for any value that fits in registers, which only lasts until the next call.
    pub fn scratch(&mut self, index: usize) -> Place {
        while self.scratch.len() <= index {
            let slot = self.stack_slot(MAX_MAP_WORDS.max(REGISTER_WORDS * counts::PLANES));
            self.scratch.push(slot);
        }
        Place(Computed(self.builder.ins().stack_addr(I64, self.scratch[index], 0)))
    }

    /// Where a value's words are, after spilling them to a scratch place if they are in registers.
    pub fn spill(&mut self, value: &Val, scratch: usize) -> Place {
        let Some(words) = value.words() else { return self.data_of(value) };
        let place = self.scratch(scratch);
        self.write_words(place, words);
        place
    }
}
