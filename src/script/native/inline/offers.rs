//! Offering moves: a few stores for each word of a set, with no branch on whether it is empty.

use cranelift_codegen::ir::condcodes::IntCC;

use super::Site;
use crate::board::Direction;
use crate::script::host::{Inline, steps_on_board};
use crate::script::native::context_field::Field;
use crate::script::native::emitter::Emitter;
use crate::script::native::formula::Formula;
use crate::script::native::sweeps::Use;
use crate::script::native::words::Word::{self, Known};
use crate::script::native::words::{Lazy, Val, known_words};
use crate::script::offers::Offer;
use crate::script::types::{Plain, Type};
use crate::state::{Form, Move, Packed, ParameterType};

/// The longest step that is inlined.
const MAX_DISTANCE: i64 = 64;

impl Emitter<'_, '_> {
    /// Packs a move's parameter with its type.
    pub(super) fn parameter(&mut self, site: &Site<'_>) -> Option<Val> {
        let ty = site.function.parameters[0].as_parameter()?;
        if let Some(kind) = site.arg(Plain::Kind) {
            self.require_below(kind, self.unit.model.rules.kinds.len(), site);
        }
        if let Some(card) = site.arg(Plain::Card) {
            self.require_below(card, self.unit.model.rules.cards.len(), site);
        }
        if let Some(seat) = site.arg(Plain::Seat) {
            self.require_below(seat, self.unit.model.rules.players.len(), site);
        }
        let value = self.shift_left(site.words[0], Known(Move::PARAMETER_SHIFT.into()));
        Some(self.or(value, Known(ty as i64)).into())
    }

    /// The first word of an [`Offer`]. The checker has seen that the action fits the form.
    pub(super) fn head(&mut self, site: &Site<'_>) -> Word {
        let packed = site.arg(Plain::Parameter).unwrap_or(Known(0));
        let (ty, value) = (self.and(packed, Known(Packed::TYPE_MASK)), self.and(packed, Known(Packed::VALUE_MASK)));
        let typed = self.multiply(ty, Known(Form::PARAMETER_STEP as i64));
        let form = Known(Form::new(0, site.function.move_cells(), None).0.into());
        [typed, value, site.words[0]].into_iter().fold(form, |head, part| self.add(head, part))
    }

    /// Only the body looks for an earlier offer of the same card.
    fn may_repeat_card(&self, site: &Site<'_>) -> bool {
        self.unit.model.rules.has_copies && site.arg(Plain::Parameter).is_some()
    }

    pub(super) fn offer(&mut self, site: &Site<'_>) -> Option<Val> {
        let Some(packed) = site.arg(Plain::Parameter).filter(|_| self.may_repeat_card(site)) else {
            return self.offer_anew(site);
        };
        let is_small = site.function.find(Plain::Set).is_none_or(|index| site.args[index].words().is_some());
        (self.offers.is_some() && self.slots.is_none() && is_small).then_some(())?;
        (site.function.inline == Some(Inline::Offer)).then_some(())?;
        // The first offer with each card needs no looking.
        let (ty, index) =
            (self.and(packed, Known(Packed::TYPE_MASK)), self.shift_right(packed, Known(Move::PARAMETER_SHIFT.into())));
        let (is_card, index) = (self.equal(ty, Known(ParameterType::Card as i64)), self.and(index, Known(63)));
        let (bit, offered) = (self.shift_left(is_card, index), self.field(Field::CARDS_OFFERED));
        let (is_repeated, all) = (self.and(offered, bit), self.or(offered, bit));
        self.set_field(Field::CARDS_OFFERED, all);
        self.unless_odd(site, is_repeated, |this| {
            this.offer_anew(site);
        })
    }

    /// An offer that is known to repeat no earlier one with the same card.
    fn offer_anew(&mut self, site: &Site<'_>) -> Option<Val> {
        (self.offers.is_some() || self.slots.is_some()).then_some(())?;
        let (function, mut head) = (site.function, self.head(site));
        let set = match function.find(Plain::Set) {
            Some(index) => Some(site.args[index].words()?),
            None => None,
        };
        let mut from = Known(0);
        let mut targets = set.map(|words| words.iter().copied().collect());
        if function.inline == Some(Inline::OfferSteps) {
            let direction = Direction::from_index(site.known_or(Plain::Direction, 0)? as usize);
            let distance = site.known_or(Plain::Int, 1).filter(|it| (1..=MAX_DISTANCE).contains(it))?;
            let (reached, back) = steps_on_board(self.board(), direction, distance as u32)?;
            targets = Some(self.zip(set?, &known_words(&reached), Self::and));
            (head, from) = (self.or(head, Known(Move::RELATIVE as i64)), Known(back));
        } else if function.move_cells() == 2 {
            from = site.words[1];
            self.require_below(from, self.board().geometry().area(), site);
        }
        let from = self.shift_left(from, Known(Move::FROM_SHIFT.into()));
        match (targets, function.move_cells()) {
            (Some(words), _) => {
                for (index, word) in (0..).zip(words) {
                    self.push_offer(head, from, Known(64 * index), word);
                }
            }
            (None, 0) => self.push_offer(head, from, Known(0), Known(1)),
            (None, cells) => {
                let (to, area) = (site.words[cells], Known(self.board().geometry().area() as i64));
                let somewhere = self.compare(IntCC::UnsignedLessThan, to, area);
                self.push_offer(head, from, to, somewhere);
            }
        }
        Some(Val::unit())
    }

    /// As [`Emitter::offer`], for a large set.
    pub(super) fn offer_large(&mut self, site: &Site<'_>, targets: Lazy) -> Option<Val> {
        self.offers.filter(|_| !self.may_repeat_card(site))?;
        let (mut head, mut from, mut reached) = (self.head(site), Known(0), Formula::Board);
        if site.function.inline == Some(Inline::OfferSteps) {
            let direction = Direction::from_index(site.known_or(Plain::Direction, 0)? as usize);
            let distance = site.known_or(Plain::Int, 1).filter(|it| (1..=MAX_DISTANCE).contains(it))?;
            let leap = self.unit.leap(direction, distance as u32)?;
            (from, reached) = (Known(-leap.delta), Formula::Stored(leap.targets));
            head = self.or(head, Known(Move::RELATIVE as i64));
        } else if site.function.move_cells() == 2 {
            from = site.words[1];
            self.require_below(from, self.board().geometry().area(), site);
        }
        let (from, targets) = (self.shift_left(from, Known(Move::FROM_SHIFT.into())), self.formula_of(targets));
        // One piece reaches few of a board's words, so a branch to pass the others pays.
        let is_sparse = site.function.inline == Some(Inline::Offer) && site.function.move_cells() == 2;
        self.sweep(&targets.and(reached), Use::InOrder, |this, at, word| {
            let mut done = this.merge(&Type::UNIT);
            let offered = this.leave_unless(if is_sparse { word } else { Known(1) }, &mut done).map(|()| {
                let base = this.shift_left(at.index, Known(6));
                this.push_offer(head, from, base, word);
                Val::unit()
            });
            this.arrive(&mut done, offered);
            this.enter(done.block);
        });
        Some(Val::unit())
    }

    /// As [`Emitter::offer`], for a set that is a list of cells and -1s.
    pub(super) fn offer_cells(&mut self, site: &Site<'_>, cells: &[Word]) -> Option<Val> {
        (self.offers.is_some() && self.slots.is_none() && !self.may_repeat_card(site)).then_some(())?;
        let (head, mut from) = (self.head(site), Known(0));
        if site.function.move_cells() == 2 {
            self.require_below(site.words[1], self.board().geometry().area(), site);
            from = self.shift_left(site.words[1], Known(Move::FROM_SHIFT.into()));
        }
        for &cell in cells {
            let is_there = self.is_cell(cell);
            self.push_offer(head, from, cell, is_there);
        }
        Some(Val::unit())
    }

    /// Writes an offer, and moves past it only if it has a target.
    pub(super) fn push_offer(&mut self, head: Word, from: Word, base: Word, targets: Word) {
        if self.slots.is_some() {
            let cells = self.or(from, base);
            return self.fill_slot(head, cells, targets);
        }
        let (Some([cursor, total]), false) = (self.offers, targets == Known(0)) else {
            return;
        };
        let (here, start, cells) = (self.current(cursor), self.current(total), self.or(from, base));
        self.write_offer(here, [head, cells, targets, start]);
        let (count, beyond) = (self.count_ones(targets), self.add(here, Known(size_of::<Offer>() as i64)));
        let (next, sum) = (self.select(targets, beyond, here), self.add(start, count));
        self.define(cursor, next);
        self.define(total, sum);
    }
}
