//! What each player knows of the cards that they cannot see.
//!
//! Besides the cards whose places they know, a seat has a *bound* for each hidden deck and each kind of card: the most
//! copies that can be among the rest of that deck. So a discard pile that is shuffled into the stock is still known
//! not to be in anyone's hand, until they draw. Every change to a seat's knowledge follows from what that seat saw.

use super::{CardSet, Deck, Model, Slot, State};
use crate::ruleset::{Seat, Viewers};

/// It is at least the copies of any card.
const UNBOUNDED: u8 = u8::MAX;

impl Deck {
    pub(super) fn hidden_from(&self) -> Viewers {
        Viewers::ALL.without(self.viewers)
    }
}

impl Model {
    /// Where a seat's bounds for a deck lie, among the state's bytes.
    #[inline]
    fn bound_bytes(&self, deck: &Deck, seat: Seat) -> std::ops::Range<usize> {
        let kinds = self.rules.cards.len();
        deck.bounds.map_or(0..0, |first| {
            let start = 8 * (first + seat.index() * kinds.div_ceil(8));
            start..start + kinds
        })
    }

    /// One for each kind of card, or none for a deck that everyone sees.
    pub(super) fn bounds<'a>(&self, state: &'a State, deck: &Deck, seat: Seat) -> &'a [u8] {
        &bytemuck::cast_slice(&state.words)[self.bound_bytes(deck, seat)]
    }

    #[inline]
    fn bounds_mut<'a>(&self, state: &'a mut State, deck: &Deck, seat: Seat) -> &'a mut [u8] {
        &mut bytemuck::cast_slice_mut(&mut state.words)[self.bound_bytes(deck, seat)]
    }

    /// Those of some viewers who have a seat in this game.
    #[inline]
    fn seated(&self, viewers: Viewers) -> impl Iterator<Item = Seat> + use<> {
        Viewers(viewers.0 & ((1 << self.rules.players.len()) - 1)).seats()
    }

    /// Shows a card of a deck to some viewers.
    #[inline(always)]
    pub(super) fn show_slot(&self, state: &mut State, deck: &Deck, place: usize, viewers: Viewers) {
        let slot = &mut deck.slots_mut(state)[place];
        let (learners, Some(card)) = (viewers.without(slot.seen_by()), slot.card()) else { return };
        slot.set_seen_by(slot.seen_by() | viewers);
        let Some(first) = deck.bounds else { return };
        let (bytes, stride) = (
            bytemuck::cast_slice_mut::<u64, u8>(&mut state.words[first..]),
            self.rules.cards.len().next_multiple_of(8),
        );
        for seat in self.seated(learners) {
            let bound = &mut bytes[seat.index() * stride + card.index()];
            *bound = bound.saturating_sub(1);
        }
    }

    #[inline]
    pub(super) fn show_top(&self, state: &mut State, deck: &Deck) {
        if deck.top_viewers != deck.viewers && deck.len(state) > 0 {
            self.show_slot(state, deck, deck.len(state) - 1, deck.top_viewers);
        }
    }

    /// Some viewers lose track of a deck's cards, and know only that they are somewhere in it.
    pub(super) fn mix_up(&self, state: &mut State, deck: &Deck, viewers: Viewers) {
        let viewers = viewers.without(deck.viewers);
        let known_to = deck.slots(state).iter().fold(Viewers::NONE, |all, slot| all | slot.seen_by());
        for seat in self.seated(Viewers(viewers.0 & known_to.0)) {
            self.tighten(state, seat);
            for place in 0..deck.len(state) {
                let slot = deck.slots(state)[place];
                if let Some(card) = slot.card().filter(|_| slot.seen_by().contains(Some(seat))) {
                    let bound = &mut self.bounds_mut(state, deck, seat)[card.index()];
                    *bound = bound.saturating_add(1);
                }
            }
        }
        for slot in deck.slots_mut(state) {
            slot.set_seen_by(slot.seen_by().without(viewers));
        }
    }

    /// How many copies of each card a viewer does not know the place of.
    pub(super) fn unaccounted(&self, state: &State, viewer: Option<Seat>) -> [u8; 256] {
        let mut left = [0; 256];
        for (left, card) in left.iter_mut().zip(&self.rules.cards) {
            *left = card.copies as u8;
        }
        let slots = self.layout.decks.iter().flat_map(|deck| deck.slots(state));
        for card in slots.filter(|slot| slot.seen_by().contains(viewer)).filter_map(|slot| slot.card()) {
            left[card.index()] = left[card.index()].saturating_sub(1);
        }
        left
    }

    /// Lowers a seat's bounds to the copies that are still unaccounted for. It matters only before those grow.
    fn tighten(&self, state: &mut State, seat: Seat) {
        let left = self.unaccounted(state, Some(seat));
        for deck in &self.layout.decks {
            let has_unknown = deck.slots(state).iter().any(|slot| !slot.seen_by().contains(Some(seat)));
            for (bound, &left) in self.bounds_mut(state, deck, seat).iter_mut().zip(&left) {
                *bound = if has_unknown { left.min(*bound) } else { 0 };
            }
        }
    }

    /// Some cards are about to go from one deck to another. Any that a seat does not know may be whatever `from` may hold.
    #[inline]
    pub(super) fn blur(&self, state: &mut State, from: &Deck, to: &Deck, places: std::ops::Range<usize>) {
        let unaware = Viewers(from.hidden_from().0 & to.hidden_from().0);
        if unaware != Viewers::NONE {
            self.blur_for(state, from, to, places, unaware);
        }
    }

    fn blur_for(&self, state: &mut State, from: &Deck, to: &Deck, places: std::ops::Range<usize>, unaware: Viewers) {
        for seat in self.seated(unaware) {
            let is_unknown = |slot: &&Slot| !slot.seen_by().contains(Some(seat));
            let moved = from.slots(state)[places.clone()].iter().filter(is_unknown).count().min(UNBOUNDED.into()) as u8;
            if moved == 0 {
                continue;
            }
            let keeps_bounds = to.slots(state).iter().any(|slot| is_unknown(&slot));
            let ranges = [self.bound_bytes(from, seat), self.bound_bytes(to, seat)];
            let Ok([source, target]) = bytemuck::cast_slice_mut::<u64, u8>(&mut state.words).get_disjoint_mut(ranges)
            else {
                continue;
            };
            for (bound, source) in target.iter_mut().zip(source) {
                *bound = if keeps_bounds { *bound } else { 0 }.saturating_add(moved.min(*source));
            }
        }
    }

    /// Everyone learns that a deck has no such cards.
    pub(crate) fn rule_out(&self, state: &mut State, deck: &Deck, cards: &CardSet) {
        if state.is_unwatched {
            return;
        }
        for seat in self.seated(deck.hidden_from()) {
            let bounds = self.bounds_mut(state, deck, seat);
            cards.iter().for_each(|card| bounds[card.index()] = 0);
        }
    }

    /// Stops keeping notes of the cards, which no script can read.
    #[inline]
    pub(crate) fn stop_watching(&self, state: &mut State) {
        state.is_unwatched = true;
    }

    /// Keeps notes again. If the game goes on, the players know only what they can see.
    #[inline]
    pub(crate) fn watch_again(&self, state: &mut State) {
        state.is_unwatched = false;
        if !self.layout.decks.is_empty() && !state.is_over() {
            self.forget_cards(state, Viewers::ALL);
        }
    }

    /// Makes some viewers know of the cards just what they can see, as when a position is read from text.
    pub(super) fn forget_cards(&self, state: &mut State, viewers: Viewers) {
        for deck in &self.layout.decks {
            let last = deck.len(state).wrapping_sub(1);
            for (place, slot) in deck.slots_mut(state).iter_mut().enumerate() {
                let seeing = if place == last { deck.top_viewers } else { deck.viewers };
                slot.set_seen_by(slot.seen_by().without(viewers) | Viewers(seeing.0 & viewers.0));
            }
            for seat in self.seated(viewers) {
                self.bounds_mut(state, deck, seat).fill(UNBOUNDED);
            }
        }
    }

    /// Wipes the cards that a viewer does not know, and all that the others know.
    pub(super) fn conceal_cards(&self, state: &mut State, viewer: Option<Seat>) {
        let own = Viewers::only(viewer);
        for deck in &self.layout.decks {
            for slot in deck.slots_mut(state) {
                *slot = slot
                    .card()
                    .filter(|_| slot.seen_by().contains(viewer))
                    .map_or(Slot::UNKNOWN, |card| Slot::new(card, own));
            }
            deck.tidy(state);
            for seat in self.seated(Viewers::ALL.without(own)) {
                self.bounds_mut(state, deck, seat).fill(0);
            }
        }
    }

    /// Lays out the cards as the TOML declares, which everyone knows.
    pub(super) fn lay_out_cards(&self, state: &mut State) {
        for deck in &self.layout.decks {
            for &card in &self.rules.card_zones[deck.zone].start[deck.owner.map_or(0, Seat::index)] {
                deck.insert(state, Slot::new(card, deck.viewers), false);
                for seat in self.seated(deck.hidden_from()) {
                    self.bounds_mut(state, deck, seat)[card.index()] += 1;
                }
            }
            self.show_top(state, deck);
        }
    }
}
