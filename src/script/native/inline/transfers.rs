//! Moving one card between two small decks, in a playout. While notes are kept of who sees what, the body does it.

use cranelift_codegen::ir::condcodes::IntCC;

use super::Site;
use crate::script::host::Inline;
use crate::script::native::context_field::Field;
use crate::script::native::emitter::Emitter;
use crate::script::native::words::Val;
use crate::script::native::words::Word::{self, Known};
use crate::state::{Deck, Slot};

/// The most slots that are gone through one by one.
const MAX_SLOTS: usize = 16;

/// A card that is about to leave its deck.
struct Leaving {
    slot: Word,
    /// The deck's slots afterwards, each with its place.
    left: Vec<(Word, Word)>,
    /// The body must deal with it, because there is no such card or there are others.
    is_odd: Word,
}

impl Emitter<'_, '_> {
    pub(super) fn transfer(&mut self, inline: Inline, site: &Site<'_>) -> Option<Val> {
        let decks = self.unit.model.decks();
        let [from, to] = [site.words[0], site.words[1]].map(|id| decks.get(id.known()? as usize));
        let (from, to) =
            from.zip(to).filter(|(from, to)| !std::ptr::eq(*from, *to) && from.capacity * to.capacity > 0)?;
        let is_quick = match inline {
            Inline::TransferCard => from.capacity <= MAX_SLOTS,
            Inline::TransferAll => from.capacity == 1,
            _ => true,
        };
        (is_quick && (to.is_ordered || to.capacity <= MAX_SLOTS)).then_some(())?;

        let [held, laid] = [from, to].map(|deck| self.state_word(self.whole_state(), deck.words.start));
        let leaving =
            if inline == Inline::TransferCard { self.named_card(from, site) } else { self.top_card(from, held, site) };
        let (is_full, is_watched) = (self.outside(laid, Known(to.capacity as i64)), self.field(Field::IS_WATCHED));
        let is_odd = [is_full, is_watched].into_iter().fold(leaving.is_odd, |any, test| self.or(any, test));
        self.unless_odd(site, is_odd, |this| {
            let joined =
                if to.is_ordered { vec![(laid, leaving.slot)] } else { this.sorted_in(to, laid, leaving.slot, site) };
            for (deck, len, change, slots) in [(from, held, -1, &leaving.left), (to, laid, 1, &joined)] {
                for &(place, slot) in slots {
                    this.set_slot(deck, place, slot, site);
                }
                let len = this.wrapping_add(len, Known(change));
                this.set_state_word(this.whole_state(), deck.words.start, len);
            }
        })
    }

    fn top_card(&mut self, deck: &Deck, len: Word, site: &Site<'_>) -> Leaving {
        let last = self.wrapping_add(len, Known(-1));
        let is_odd = self.outside(last, Known(if deck.is_ordered { deck.capacity as i64 } else { 1 }));
        let place = if deck.capacity == 1 { Known(0) } else { self.max(last, Known(0)) };
        Leaving { slot: self.slot(deck, place, site), left: vec![(place, Known(0))], is_odd }
    }

    /// The uppermost copy leaves, and the slots from there up each take the one above.
    fn named_card(&mut self, deck: &Deck, site: &Site<'_>) -> Leaving {
        self.require_below(site.words[2], self.unit.model.rules.cards.len(), site);
        let wanted = self.wrapping_add(site.words[2], Known(1));
        let (mut taken, mut above, mut is_found, mut left) = (Known(0), Known(0), Known(0), Vec::new());
        for place in (0..deck.capacity as i64).rev().map(Known) {
            let slot = self.slot(deck, place, site);
            left.push((place, self.select(is_found, slot, above)));
            (taken, above) = (self.select(is_found, taken, slot), slot);
            let number = self.and(slot, Known(Slot::NUMBER_MASK));
            let is_it = self.equal(number, wanted);
            is_found = self.or(is_found, is_it);
        }
        Leaving { slot: taken, left, is_odd: self.equal(is_found, Known(0)) }
    }

    /// The slots of a deck with no order, once a card has joined it.
    fn sorted_in(&mut self, deck: &Deck, len: Word, joining: Word, site: &Site<'_>) -> Vec<(Word, Word)> {
        let (number, mut carried, mut slots) = (self.and(joining, Known(Slot::NUMBER_MASK)), joining, Vec::new());
        for place in (0..deck.capacity as i64).map(Known) {
            let slot = self.slot(deck, place, site);
            let own = self.and(slot, Known(Slot::NUMBER_MASK));
            let is_held = self.compare(IntCC::SignedLessThan, place, len);
            let is_earlier = self.compare(IntCC::SignedLessThanOrEqual, own, number);
            let stays = self.and(is_held, is_earlier);
            slots.push((place, self.select(stays, slot, carried)));
            carried = self.select(stays, joining, slot);
        }
        slots
    }

    fn slot(&mut self, deck: &Deck, place: Word, site: &Site<'_>) -> Word {
        let entry = self.state_at_slot(place, deck.capacity, site.blame());
        self.attribute(entry, deck.words.start + 1)
    }

    fn set_slot(&mut self, deck: &Deck, place: Word, slot: Word, site: &Site<'_>) {
        let entry = self.state_at_slot(place, deck.capacity, site.blame());
        self.set_attribute(entry, deck.words.start + 1, slot);
    }
}
