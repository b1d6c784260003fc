//! Attributes: of one cell, and of so few that each can be written out.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I32X4, I64};

use super::Site;
use super::pieces::MAX_SETS;
use crate::board::{Cell, bits};
use crate::script::host::{AttributeHandle, Bounds};
use crate::script::native::emitter::Emitter;
use crate::script::native::sweeps::HAS_VECTORS;
use crate::script::native::words::Val;
use crate::script::native::words::Word::{self, Computed, Known};

/// The most cells that are written out.
const MAX_CELLS: usize = 24;

impl Emitter<'_, '_> {
    pub(super) fn read_attribute(&mut self, site: &Site<'_>) -> Option<Val> {
        let table = AttributeHandle::from_word(site.words[0].known()?).table(self.unit.model)?;
        let place = self.state_at_attribute(site.words[1], site.blame());
        Some(self.attribute(place, table).into())
    }

    pub(super) fn write_attribute(&mut self, site: &Site<'_>) -> Option<Val> {
        let (model, handle) = (self.unit.model, AttributeHandle::from_word(site.words[0].known()?));
        let (table, cell, value) = (handle.table(model)?, site.words[1], site.words[2]);
        let bearers: Vec<Vec<usize>> = handle.bearers(model).map(|set| vec![set]).collect();
        (bearers.len() <= MAX_SETS && !handle.is_height(model)).then_some(())?;
        let has_it = self.holds_piece(&bearers, cell);
        let (lacks_it, unsigned) = (self.equal(has_it, Known(0)), self.add(value, Known(1 << 31)));
        let is_too_large = self.outside(unsigned, Known(1 << 32));
        let is_refused = self.or(lacks_it, is_too_large);
        self.refuse_if(is_refused, site);
        let place = self.state_at_attribute(cell, site.blame());
        self.set_attribute(place, table, value);
        Some(Val::unit())
    }

    fn attribute_of(&mut self, table: usize, cell: Cell, site: &Site<'_>) -> Word {
        let place = self.state_at_attribute(Known(cell.index() as i64), site.blame());
        self.attribute(place, table)
    }

    pub(super) fn total(&mut self, site: &Site<'_>) -> Option<Val> {
        let table = AttributeHandle::from_word(site.words[0].known()?).table(self.unit.model)?;
        let set = site.args[1].words()?;
        let possible: Vec<u64> = set
            .iter()
            .zip(self.board().cells().iter())
            .map(|(word, &all)| word.known().map_or(all, |it| it as u64))
            .collect();
        (bits::count(&possible) <= MAX_CELLS as u64).then_some(())?;
        let mut sum = Known(0);
        for cell in bits::cells(&possible) {
            let (value, shifted) = (
                self.attribute_of(table, cell, site),
                self.shift_right(set[cell.index() / 64], Known(cell.index() as i64 % 64)),
            );
            let is_in = self.and(shifted, Known(1));
            let share = self.select(is_in, value, Known(0));
            sum = self.add(sum, share);
        }
        Some(sum.into())
    }

    /// The cells whose value is within some bounds, four at a time, on a board of one word.
    pub(super) fn select_by_value(&mut self, bounds: Bounds, site: &Site<'_>) -> Option<Val> {
        let (model, handle) = (self.unit.model, AttributeHandle::from_word(site.words[0].known()?));
        let (table, entries) = (handle.table(model)?, self.board().geometry().area().next_multiple_of(2));
        (HAS_VECTORS && (4..=64).contains(&entries)).then_some(())?;
        let (least, most) = (Known(i32::MIN.into()), Known(i32::MAX.into()));
        let low = if bounds == Bounds::Below { least } else { self.max(site.words[1], least) };
        let high = if bounds == Bounds::Above { most } else { self.min(*site.words.last()?, most) };
        let [lows, highs] = [low, high].map(|bound| {
            let bound = self.register(bound);
            let narrow = self.builder.ins().ireduce(I32, bound);
            self.builder.ins().splat(I32X4, narrow)
        });
        let mut unfit = Known(0);
        for first in (0..entries).step_by(4).map(|first| first.min(entries - 4)) {
            let values = self.four_attributes(table, first)?;
            let below = self.builder.ins().icmp(IntCC::SignedGreaterThan, lows, values);
            let above = self.builder.ins().icmp(IntCC::SignedGreaterThan, values, highs);
            let outside = self.builder.ins().bor(below, above);
            let bits = self.builder.ins().vhigh_bits(I32, outside);
            let bits = Computed(self.builder.ins().uextend(I64, bits));
            let placed = self.shift_left(bits, Known(first as i64));
            unfit = self.or(unfit, placed);
        }
        let bearers: Vec<Word> =
            handle.bearers(model).map(|offset| self.state_word(self.whole_state(), offset)).collect();
        let bearers = self.any(&bearers);
        // A bound that does not fit in 32 bits is on the wrong side of the other.
        let (found, is_void) = (self.without(bearers, unfit), self.compare(IntCC::SignedGreaterThan, low, high));
        Some(self.select(is_void, Known(0), found).into())
    }
}
