//! Where the cards lie, and who has seen which.
//!
//! A deck is one copy of a zone of cards: its length, and then 32 bits for each card, from the bottom up. Those hold
//! the card and the viewers who know that it lies just there. A deck with no order is kept sorted, so that equal hands
//! have equal words.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::State;
use crate::ruleset::{Card, Ruleset, Seat, Viewers};

/// A hand of at most so many cards is sorted with no branch on what it holds.
const SMALL: usize = 16;

/// A deck's place among a model's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DeckId(pub usize);

/// One card in a deck.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(4))]
pub struct Slot {
    /// One more than the card's index. In a view it is 0 for a card that the viewer does not know.
    number: u16,
    seen: u16,
}

impl Slot {
    /// Where the card is in its 32 bits.
    pub(crate) const NUMBER_MASK: i64 = 0xffff;
    pub(super) const UNKNOWN: Self = Self { number: 0, seen: 0 };

    pub(super) fn new(card: Card, seen: Viewers) -> Self {
        Self { number: u16::from(card.0) + 1, seen: seen.0 }
    }

    #[inline]
    pub fn card(self) -> Option<Card> {
        self.number.checked_sub(1).map(|index| Card(index as u8))
    }

    #[inline]
    pub fn seen_by(self) -> Viewers {
        Viewers(self.seen)
    }

    #[inline]
    pub(super) fn set_seen_by(&mut self, viewers: Viewers) {
        self.seen = viewers.0;
    }
}

#[derive(Debug)]
pub struct Deck {
    /// The index of its zone.
    pub zone: usize,
    pub owner: Option<Seat>,
    pub words: Range<usize>,
    pub capacity: usize,
    pub is_ordered: bool,
    /// Who sees all its cards, and who its top one.
    pub viewers: Viewers,
    pub top_viewers: Viewers,
    /// Where what each seat knows of its cards begins, if it is hidden from anyone.
    pub(super) bounds: Option<usize>,
}

impl Deck {
    /// Every deck of a game, zone by zone. `reserve` sets so many words aside.
    pub(super) fn all(rules: &Ruleset, mut reserve: impl FnMut(usize) -> usize) -> Vec<Self> {
        let mut decks = Vec::new();
        for (index, zone) in rules.card_zones.iter().enumerate() {
            for owner in rules.holders(zone.per_player) {
                let len = 1 + zone.capacity.div_ceil(2);
                let (first, viewers) = (reserve(len), rules.viewers(zone.visible, owner));
                decks.push(Self {
                    zone: index,
                    owner,
                    words: first..first + len,
                    capacity: zone.capacity,
                    is_ordered: zone.is_ordered,
                    viewers,
                    top_viewers: viewers | rules.viewers(zone.top, owner),
                    bounds: None,
                });
            }
        }
        decks
    }

    #[inline]
    pub fn len(&self, state: &State) -> usize {
        state.words[self.words.start] as usize
    }

    #[inline]
    pub fn slots<'a>(&self, state: &'a State) -> &'a [Slot] {
        &bytemuck::cast_slice(&state.words[self.words.start + 1..self.words.end])[..self.len(state)]
    }

    #[inline]
    pub(super) fn slots_mut<'a>(&self, state: &'a mut State) -> &'a mut [Slot] {
        let len = self.len(state);
        &mut bytemuck::cast_slice_mut(&mut state.words[self.words.start + 1..self.words.end])[..len]
    }

    /// The cards that are known, from the bottom up.
    pub fn cards<'a>(&self, state: &'a State) -> impl DoubleEndedIterator<Item = Card> + use<'a> {
        self.slots(state).iter().filter_map(|slot| slot.card())
    }

    /// Lays a card on top, or `under` the rest, or where the sorting puts it. There must be room.
    #[inline(always)]
    pub(super) fn insert(&self, state: &mut State, slot: Slot, under: bool) {
        state.words[self.words.start] += 1;
        let Some((last, earlier)) = self.slots_mut(state).split_last_mut() else { return };
        let mut carried = slot;
        if under || !self.is_ordered {
            // Where a card goes in a hand cannot be predicted, so going through all of it beats stopping there.
            for held in earlier {
                let (is_later, here) = (self.is_ordered || held.number > slot.number, *held);
                *held = select_unpredictable(is_later, carried, here);
                carried = select_unpredictable(is_later, here, carried);
            }
        }
        *last = carried;
    }

    /// Lays the top cards of another deck onto this one, in their order or where the sorting puts them. There must be room.
    #[inline(always)]
    pub(super) fn take_from(&self, state: &mut State, other: &Self, amount: usize) {
        let left = other.len(state) - amount;
        if !self.is_ordered && self.len(state) == 0 && amount <= SMALL {
            self.deal_from(state, other, left);
        } else {
            for place in left..left + amount {
                let slot = std::mem::replace(&mut other.slots_mut(state)[place], Slot::UNKNOWN);
                self.insert(state, slot, false);
            }
        }
        state.words[other.words.start] = left as u64;
    }

    /// Fills an empty hand with a few cards. Each goes to the place that the count of those before it gives.
    #[inline(never)]
    fn deal_from(&self, state: &mut State, other: &Self, first: usize) {
        let (mut dealt, mut keys) = ([Slot::UNKNOWN; SMALL], [i16::MAX; SMALL]);
        let taken = &mut other.slots_mut(state)[first..];
        let amount = taken.len();
        for (index, slot) in taken.iter_mut().enumerate() {
            keys[index] = (usize::from(slot.number) * SMALL + index) as i16;
            dealt[index] = std::mem::replace(slot, Slot::UNKNOWN);
        }
        state.words[self.words.start] = amount as u64;
        let slots = self.slots_mut(state);
        for (&slot, &key) in dealt.iter().zip(&keys).take(amount) {
            let place: i16 = keys.iter().map(|&earlier| i16::from(earlier < key)).sum();
            slots[place as usize] = slot;
        }
    }

    /// Where the uppermost copy of a card lies.
    #[inline]
    pub(super) fn place_of(&self, state: &State, card: Card) -> Option<usize> {
        self.slots(state).iter().rposition(|slot| slot.card() == Some(card))
    }

    #[inline]
    pub(super) fn remove(&self, state: &mut State, place: usize) -> Slot {
        let slots = self.slots_mut(state);
        let (taken, last) = (slots[place], slots.len() - 1);
        if place < last {
            slots.copy_within(place + 1.., place);
        }
        slots[last] = Slot::UNKNOWN;
        state.words[self.words.start] -= 1;
        taken
    }

    /// Restores the sorting, after cards have been hidden or filled in.
    pub(super) fn tidy(&self, state: &mut State) {
        if !self.is_ordered {
            self.slots_mut(state).sort_by_key(|slot| slot.number);
        }
    }

    /// Among copies in no order, the uppermost, which lies at this place, becomes the one that is known to whoever knew any.
    #[inline]
    pub(super) fn single_out(&self, state: &mut State, place: usize) {
        let slots = self.slots_mut(state);
        for other in (0..place).rev().take_while(|_| !self.is_ordered) {
            if slots[other].number != slots[place].number {
                break;
            }
            let gained = slots[other].seen & !slots[place].seen;
            slots[place].seen |= gained;
            slots[other].seen &= !gained;
        }
    }
}
