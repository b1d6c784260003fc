//! Attributes: of one cell, and of so few that each can be written out.

use cranelift_codegen::ir::condcodes::IntCC;

use super::Site;
use super::pieces::MAX_SETS;
use crate::board::{Cell, bits};
use crate::script::host::{AttributeHandle, Bounds};
use crate::script::native::emitter::Emitter;
use crate::script::native::words::Val;
use crate::script::native::words::Word::{self, Known};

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
        (bearers.len() <= MAX_SETS).then_some(())?;
        let has_it = self.holds_piece(&bearers, cell);
        let (lacks_it, unsigned) = (self.equal(has_it, Known(0)), self.subtract(value, Known(i32::MIN.into())));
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

    /// The cells whose value is within some bounds, on a very small board.
    pub(super) fn select_by_value(&mut self, bounds: Bounds, site: &Site<'_>) -> Option<Val> {
        let (model, handle) = (self.unit.model, AttributeHandle::from_word(site.words[0].known()?));
        let (table, board) = (handle.table(model)?, self.board());
        (board.words() == 1 && bits::count(board.cells()) <= MAX_CELLS as u64).then_some(())?;
        let (first, last) = (site.words[1], *site.words.last()?);
        let mut found = Known(0);
        for cell in board.cells().cells() {
            let value = self.attribute_of(table, cell, site);
            let fits = match bounds {
                Bounds::Equal => self.equal(value, first),
                Bounds::Below => self.compare(IntCC::SignedLessThanOrEqual, value, last),
                Bounds::Above => self.compare(IntCC::SignedGreaterThanOrEqual, value, first),
                Bounds::Both => {
                    let is_enough = self.compare(IntCC::SignedGreaterThanOrEqual, value, first);
                    let is_within = self.compare(IntCC::SignedLessThanOrEqual, value, last);
                    self.and(is_enough, is_within)
                }
            };
            let bit = self.shift_left(fits, Known(cell.index() as i64));
            found = self.or(found, bit);
        }
        let bearers: Vec<Word> =
            handle.bearers(model).map(|offset| self.state_word(self.whole_state(), offset)).collect();
        let bearers = self.any(&bearers);
        Some(self.and(found, bearers).into())
    }
}
