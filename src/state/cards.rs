//! Moving, shuffling and showing cards.

use std::ops::Range;

use super::{Chance, Deck, DeckId, Model, State};
use crate::ruleset::{Card, Seat, Viewers};

impl Model {
    /// Every copy of every zone of cards.
    pub fn decks(&self) -> &[Deck] {
        &self.layout.decks
    }

    /// A seat's copy of a zone of cards, or the only one.
    #[inline]
    pub fn deck_id(&self, zone: usize, seat: Seat) -> DeckId {
        let first = self.layout.decks.partition_point(|deck| deck.zone < zone);
        DeckId(first + if self.rules.card_zones[zone].per_player { seat.index() } else { 0 })
    }

    pub fn deck_name(&self, deck: &Deck) -> String {
        let name = &self.rules.card_zones[deck.zone].name;
        deck.owner.map_or(format!("`{name}`"), |seat| format!("{}'s `{name}`", self.rules.player(seat).name))
    }

    #[inline(always)]
    fn check_room(&self, state: &State, from: &Deck, to: &Deck, amount: usize) -> Result<(), String> {
        if to.len(state) + amount <= to.capacity || std::ptr::eq(from, to) { Ok(()) } else { Err(self.is_full(to)) }
    }

    #[cold]
    fn is_full(&self, deck: &Deck) -> String {
        format!("{} is full: its `capacity` is {}", self.deck_name(deck), deck.capacity)
    }

    #[cold]
    pub(crate) fn lacks(&self, deck: &Deck, card: Card) -> String {
        format!("{} has no {}", self.deck_name(deck), self.rules.card(card).name)
    }

    #[cold]
    fn cannot_give(&self, deck: &Deck, held: usize, amount: usize) -> String {
        if amount > held {
            return format!("{} has {held} card(s), so {amount} cannot be taken from it", self.deck_name(deck));
        }
        format!("{} has no order, so say which card to take, or choose one with `random`", self.deck_name(deck))
    }

    /// Moves the uppermost copy of a card.
    #[inline(always)]
    pub(crate) fn move_card(
        &self,
        state: &mut State,
        from: &Deck,
        to: &Deck,
        card: Card,
        under: bool,
    ) -> Result<(), String> {
        self.check_room(state, from, to, 1)?;
        let place = from.place_of(state, card).ok_or_else(|| self.lacks(from, card))?;
        if !state.is_unwatched {
            self.watch_card_go(state, from, to, place, under);
        }
        let slot = from.remove(state, place);
        to.insert(state, slot, under);
        self.show_tops(state, from, to);
        Ok(())
    }

    /// Notes what each seat learns and forgets when the card at a place is chosen and moved.
    #[inline(never)]
    fn watch_card_go(&self, state: &mut State, from: &Deck, to: &Deck, place: usize, under: bool) {
        from.single_out(state, place);
        let witnesses = if under && to.len(state) > 0 { to.viewers } else { to.top_viewers };
        // A gap among the cards that someone knows would tell them which was chosen, or where it lay.
        let puzzled =
            Viewers::ALL.without(from.viewers).without(if from.is_ordered { Viewers::NONE } else { witnesses });
        if puzzled != Viewers::NONE && from.len(state) > 1 {
            self.mix_up(state, from, puzzled);
        }
        self.show_slot(state, from, place, witnesses);
        self.blur(state, from, to, place..place + 1);
    }

    /// Moves so many cards from the top, in their order. Of a deck with no order, only all can be taken.
    #[inline(always)]
    pub(crate) fn move_cards(
        &self,
        state: &mut State,
        from: &Deck,
        to: &Deck,
        amount: usize,
        under: bool,
    ) -> Result<(), String> {
        let held = from.len(state);
        if amount == 0 {
            return Ok(());
        } else if amount > held || (!from.is_ordered && amount < held) {
            return Err(self.cannot_give(from, held, amount));
        }
        self.check_room(state, from, to, amount)?;
        if std::ptr::eq(from, to) && !under {
            return Ok(());
        }
        if !state.is_unwatched {
            self.watch_cards_go(state, from, to, held - amount..held);
        }
        if under {
            for _ in 0..amount {
                let slot = from.remove(state, from.len(state) - 1);
                to.insert(state, slot, true);
            }
        } else {
            to.take_from(state, from, amount);
        }
        self.show_tops(state, from, to);
        Ok(())
    }

    /// As [`Model::watch_card_go`], for cards that go from the top.
    #[inline(never)]
    fn watch_cards_go(&self, state: &mut State, from: &Deck, to: &Deck, places: Range<usize>) {
        // Sorted cards would give each other away by their places in a pile.
        if !from.is_ordered && to.is_ordered && places.len() > 1 {
            self.mix_up(state, from, to.hidden_from());
        }
        places.clone().for_each(|place| self.show_slot(state, from, place, to.viewers));
        self.blur(state, from, to, places);
    }

    #[inline(always)]
    fn show_tops(&self, state: &mut State, from: &Deck, to: &Deck) {
        if !state.is_unwatched {
            self.show_top(state, from);
            self.show_top(state, to);
        }
    }

    pub(crate) fn shuffle(&self, state: &mut State, deck: &Deck) {
        if deck.is_ordered {
            if !state.is_unwatched {
                self.mix_up(state, deck, Viewers::ALL);
            }
            let mut chance = Chance::new(state.seed());
            chance.shuffle(deck.slots_mut(state));
            state.reseed(chance.0);
            self.show_top(state, deck);
        }
    }

    /// Shuffles the zones that the TOML says are `shuffled`.
    pub(crate) fn shuffle_at_start(&self, state: &mut State) {
        for deck in self.decks().iter().filter(|deck| self.rules.card_zones[deck.zone].is_shuffled) {
            self.shuffle(state, deck);
        }
    }

    /// Shows some viewers so many cards from the top, or all if there are fewer.
    pub(crate) fn show_cards(
        &self,
        state: &mut State,
        deck: &Deck,
        amount: usize,
        viewers: Viewers,
    ) -> Result<(), String> {
        let held = deck.len(state);
        if !deck.is_ordered && (1..held).contains(&amount) {
            return Err(format!("{} has no order, so it has no top to show", self.deck_name(deck)));
        }
        (held.saturating_sub(amount)..held).for_each(|place| self.show_slot(state, deck, place, viewers));
        Ok(())
    }

    pub(crate) fn show_card(&self, state: &mut State, deck: &Deck, card: Card, viewers: Viewers) -> Result<(), String> {
        let place = deck.place_of(state, card).ok_or_else(|| self.lacks(deck, card))?;
        // Whoever knows a copy in a hand learns nothing new, and must not lose track of another.
        let copies = deck.slots(state).iter().filter(|slot| !deck.is_ordered && slot.card() == Some(card));
        let knowing = copies.fold(Viewers::NONE, |all, slot| all | slot.seen_by());
        self.show_slot(state, deck, place, viewers.without(knowing));
        Ok(())
    }
}
