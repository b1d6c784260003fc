//! Reserves, heaps and lists. Whatever could be refused is left to the function's body.

use std::ops::Range;

use cranelift_codegen::ir::condcodes::IntCC;

use super::Site;
use super::pieces::MAX_SETS;
use crate::ruleset::{Kind, Seat};
use crate::script::native::emitter::Emitter;
use crate::script::native::traps::Cause;
use crate::script::native::words::Val;
use crate::script::native::words::Word::{self, Known};
use crate::script::types::{Plain, Type};
use crate::state::{Piece, ReserveId, Zone};

/// The most words of a list that are cleared one by one.
const MAX_CLEARED: usize = 17;

impl Emitter<'_, '_> {
    fn known_reserve(&self, site: &Site<'_>) -> Option<ReserveId> {
        match self.unit.model.zone(site.words[0].known()?)? {
            Zone::Reserve(id) => Some(id).filter(|&id| self.unit.model.reserve_words(id).len() <= MAX_SETS),
            Zone::Cell(_) => None,
        }
    }

    /// The kind that a call names, or else the only one that a reserve can hold.
    fn kind_in(&self, id: ReserveId, site: &Site<'_>) -> Option<Kind> {
        match (site.arg(Plain::Kind), &self.unit.model.rules.reserves[id.index].start[..]) {
            (Some(kind), _) => self.kind(kind),
            (None, [(only, _)]) => Some(*only),
            _ => None,
        }
    }

    fn reserve_total(&mut self, id: ReserveId) -> Word {
        self.unit.model.reserve_words(id).fold(Known(0), |sum, word| {
            let amount = self.state_word(self.whole_state(), word);
            self.wrapping_add(sum, amount)
        })
    }

    /// `count` and `is_empty` of a reserve.
    pub(super) fn tally_reserve(&mut self, site: &Site<'_>) -> Option<Val> {
        let (model, id) = (self.unit.model, self.known_reserve(site)?);
        let amount = match site.arg(Plain::Kind) {
            Some(kind) => model
                .reserve_word(id, self.kind(kind)?)
                .map_or(Known(0), |word| self.state_word(self.whole_state(), word)),
            None => self.reserve_total(id),
        };
        Some(if site.function.result == Plain::Bool { self.equal(amount, Known(0)) } else { amount }.into())
    }

    /// Runs `usual` unless `is_odd`, and then the body.
    pub(super) fn unless_odd(&mut self, site: &Site<'_>, is_odd: Word, usual: impl FnOnce(&mut Self)) -> Option<Val> {
        if is_odd.known().is_some_and(|is_odd| is_odd != 0) {
            return None;
        }
        let mut done = self.merge(&Type::UNIT);
        self.rarely(is_odd, |this| {
            this.call_body(site.function, site.args);
            this.jump(&mut done, &Val::unit());
        });
        usual(self);
        self.jump(&mut done, &Val::unit());
        self.resume(done).ok()
    }

    pub(super) fn discard_from_reserve(&mut self, site: &Site<'_>) -> Option<Val> {
        let id = self.known_reserve(site)?;
        let word = self.unit.model.reserve_word(id, self.kind_in(id, site)?)?;
        let (held, amount) = (self.state_word(self.whole_state(), word), site.arg(Plain::Int).unwrap_or(Known(1)));
        let is_odd = self.compare(IntCC::UnsignedGreaterThan, amount, held);
        self.unless_odd(site, is_odd, |this| {
            let left = this.subtract(held, amount);
            this.set_state_word(this.whole_state(), word, left);
        })
    }

    pub(super) fn add_to_zone(&mut self, site: &Site<'_>) -> Option<Val> {
        let model = self.unit.model;
        let (piece, amount) =
            (model.piece(self.kind(site.words[1])?, self.seat(site)?), site.arg(Plain::Int).unwrap_or(Known(1)));
        let Some(id) = self.known_reserve(site) else { return self.add_to_heap(site, piece, amount) };
        let (word, total) = (model.reserve_word(id, piece.kind)?, self.reserve_total(id));
        let room = self.subtract(Known(model.rules.reserves[id.index].capacity.into()), total);
        let is_odd = self.compare(IntCC::UnsignedGreaterThan, amount, room);
        self.unless_odd(site, is_odd, |this| {
            let held = this.state_word(this.whole_state(), word);
            let more = this.wrapping_add(held, amount);
            this.set_state_word(this.whole_state(), word, more);
        })
    }

    fn add_to_heap(&mut self, site: &Site<'_>, piece: Piece, amount: Word) -> Option<Val> {
        let (model, blame) = (self.unit.model, (Cause::Unreachable, &[][..]));
        let (piles, sheet) = (model.piles_of(piece).filter(|piles| !piles.is_ordered)?, model.sheet_of(piece));
        let table = sheet.attribute_table(piles.height).filter(|_| sheet.sets().count() <= MAX_SETS)?;
        let is_no_cell = self.outside(site.words[0], Known(self.board().geometry().area() as i64));
        let cell = self.select(is_no_cell, Known(0), site.words[0]);
        let (entry, place) = (self.state_at_attribute(cell, blame), self.state_at_cell(cell, blame));
        let height = self.attribute(entry, table);
        let others: Vec<Vec<usize>> =
            sheet.sets().filter(|&set| sheet.sets_of(piece).all(|own| own != set)).map(|set| vec![set]).collect();
        let is_unlike = if others.is_empty() { Known(0) } else { self.holds_piece(&others, cell) };
        let (room, fewer) = (self.subtract(Known(piles.capacity.into()), height), self.wrapping_add(amount, Known(-1)));
        let does_not_fit = self.outside(fewer, room);
        let is_odd = self.any(&[is_no_cell, is_unlike, does_not_fit]);
        self.unless_odd(site, is_odd, |this| {
            let (higher, bit) = (this.wrapping_add(height, amount), this.shift_left(Known(1), cell));
            this.set_attribute(entry, table, higher);
            for offset in sheet.sets_of(piece) {
                let old = this.state_word(place, offset);
                let new = this.or(old, bit);
                this.set_state_word(place, offset, new);
            }
        })
    }

    /// Where a list is in the state: its length, and then its items.
    fn list_words(&self, site: &Site<'_>) -> Option<Range<usize>> {
        let seat: Seat = self.seat(site)?;
        Some(self.unit.model.share(site.words[0].known()? as usize, seat).words.clone())
    }

    pub(super) fn clear_list(&mut self, site: &Site<'_>) -> Option<Val> {
        for word in self.list_words(site).filter(|words| words.len() <= MAX_CLEARED)? {
            self.set_state_word(self.whole_state(), word, Known(0));
        }
        Some(Val::unit())
    }

    pub(super) fn push_on_list(&mut self, site: &Site<'_>) -> Option<Val> {
        let (words, item) = (self.list_words(site)?, site.arg(Plain::Int)?);
        let (len, capacity) = (self.state_word(self.whole_state(), words.start), words.len() - 1);
        let is_full = self.outside(len, Known(capacity as i64));
        self.unless_odd(site, is_full, |this| {
            let (place, longer) =
                (this.state_at_item(len, capacity, (Cause::Unreachable, &[])), this.wrapping_add(len, Known(1)));
            this.set_state_word(place, words.start + 1, item);
            this.set_state_word(this.whole_state(), words.start, longer);
        })
    }

    /// The length of a list, or an item of it.
    pub(super) fn read_list(&mut self, site: &Site<'_>) -> Option<Val> {
        let words = self.list_words(site)?;
        let len = self.state_word(self.whole_state(), words.start);
        let Some(index) = site.arg(Plain::Int) else { return Some(len.into()) };
        let is_past_end = self.outside(index, len);
        self.refuse_if(is_past_end, site);
        let place = self.state_at_item(index, words.len() - 1, site.blame());
        Some(self.state_word(place, words.start + 1).into())
    }
}
