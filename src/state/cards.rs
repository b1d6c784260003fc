//! Moving, shuffling and showing cards.

use super::{Chance, Deck, DeckId, Model, Slot, State};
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

    #[inline]
    fn check_room(&self, state: &State, from: &Deck, to: &Deck, amount: usize) -> Result<(), String> {
        if to.len(state) + amount <= to.capacity || std::ptr::eq(from, to) {
            return Ok(());
        }
        Err(format!("{} is full: its `capacity` is {}", self.deck_name(to), to.capacity))
    }

    pub(crate) fn lacks(&self, deck: &Deck, card: Card) -> String {
        format!("{} has no {}", self.deck_name(deck), self.rules.card(card).name)
    }

    /// Moves the uppermost copy of a card.
    #[inline]
    pub(crate) fn move_card(
        &self,
        state: &mut State,
        from: &Deck,
        to: &Deck,
        card: Card,
        under: bool,
    ) -> Result<(), String> {
        self.check_room(state, from, to, 1)?;
        if state.is_unwatched {
            let place = from.slots(state).iter().rposition(|slot| slot.card() == Some(card));
            let slot = from.remove(state, place.ok_or_else(|| self.lacks(from, card))?);
            to.insert(state, slot, under);
            return Ok(());
        }
        let place = from.single_out(state, card).ok_or_else(|| self.lacks(from, card))?;
        let witnesses = if under && to.len(state) > 0 { to.viewers } else { to.top_viewers };
        // A gap among the cards that someone knows would tell them which was chosen, or where it lay.
        let puzzled =
            Viewers::ALL.without(from.viewers).without(if from.is_ordered { Viewers::NONE } else { witnesses });
        if puzzled != Viewers::NONE && from.len(state) > 1 {
            self.mix_up(state, from, puzzled);
        }
        self.show_slot(state, from, place, witnesses);
        self.blur(state, from, to, place..place + 1);
        let slot = from.remove(state, place);
        to.insert(state, slot, under);
        self.show_top(state, from);
        self.show_top(state, to);
        Ok(())
    }

    /// Moves so many cards from the top, in their order. Of a deck with no order, only all can be taken.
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
        } else if amount > held {
            return Err(format!("{} has {held} card(s), so {amount} cannot be taken from it", self.deck_name(from)));
        } else if !from.is_ordered && (1..held).contains(&amount) {
            return Err(format!(
                "{} has no order, so say which card to take, or choose one with `random`",
                self.deck_name(from)
            ));
        }
        self.check_room(state, from, to, amount)?;
        if std::ptr::eq(from, to) && !under {
            return Ok(());
        }
        let first = held - amount;
        if !state.is_unwatched {
            // Sorted cards would give each other away by their places in a pile.
            if !from.is_ordered && to.is_ordered && amount > 1 {
                self.mix_up(state, from, to.hidden_from());
            }
            (first..held).for_each(|place| self.show_slot(state, from, place, to.viewers));
            self.blur(state, from, to, first..held);
        }
        if under {
            for _ in 0..amount {
                let slot = from.remove(state, from.len(state) - 1);
                to.insert(state, slot, true);
            }
        } else {
            for place in first..held {
                let slot = std::mem::replace(&mut from.slots_mut(state)[place], Slot::UNKNOWN);
                to.insert(state, slot, false);
            }
            state.words[from.words.start] = first as u64;
        }
        self.show_top(state, from);
        self.show_top(state, to);
        Ok(())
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
        // Whoever knows a copy learns nothing new, and must not lose track of another.
        if !deck.is_ordered {
            let copies = deck.slots(state).iter().filter(|slot| slot.card() == Some(card));
            let knowing = copies.fold(Viewers::NONE, |all, slot| all | slot.seen_by());
            let place = deck.slots(state).iter().rposition(|slot| slot.card() == Some(card));
            self.show_slot(state, deck, place.ok_or_else(|| self.lacks(deck, card))?, viewers.without(knowing));
            return Ok(());
        }
        let place = deck.single_out(state, card).ok_or_else(|| self.lacks(deck, card))?;
        self.show_slot(state, deck, place, viewers);
        Ok(())
    }
}
