//! Decks, hands and discard piles.
//!
//! A script sees a deck's cards as an array. The interpreter makes that itself, and the compiler has the prelude do it.

use super::Call;
use super::Inline::{BottomCard, CardAt, DeckLength, Table, TopCard, TransferAll, TransferCard, TransferTop};
use super::args::Cards;
use crate::ruleset::{Card, Seat, Viewers};
use crate::state::{CardSet, Deck, DeckId, Model, Seats, Text};

/// What a call costs that moves cards, and for every so many that it goes through.
const STEPS: i64 = 8;

#[inline(always)]
fn amount_of(amount: i64) -> Result<usize, String> {
    usize::try_from(amount).map_err(|_| format!("an amount of cards cannot be {amount}"))
}

#[inline(always)]
fn charge(c: &mut Call<'_>, deck: &Deck) -> Result<(), String> {
    c.charge(STEPS + deck.len(c.state) as i64)
}

#[inline(always)]
fn transfer(c: &mut Call<'_>, from: &Deck, to: &Deck, amount: i64, under: bool) -> Result<(), String> {
    charge(c, from)?;
    c.model.move_cards(c.state, from, to, amount_of(amount)?, under)
}

#[inline(always)]
fn transfer_card(c: &mut Call<'_>, from: &Deck, to: &Deck, card: Card, under: bool) -> Result<(), String> {
    charge(c, from)?;
    c.model.move_card(c.state, from, to, card, under)
}

fn deal(c: &mut Call<'_>, from: &Deck, to: &Deck, amount: i64) -> Result<(), String> {
    let model = c.model;
    for seat in model.rules.moving_seats() {
        if model.turns.is_in_play(c.state, seat) {
            transfer(c, from, &model.decks()[model.deck_id(to.zone, seat).0], amount, false)?;
        }
    }
    Ok(())
}

fn show(c: &mut Call<'_>, deck: &Deck, amount: i64, viewers: Viewers) -> Result<(), String> {
    charge(c, deck)?;
    c.model.show_cards(c.state, deck, amount_of(amount)?, viewers)
}

fn end_card(c: &Call<'_>, deck: &Deck, is_top: bool) -> Result<Option<Card>, String> {
    let slots = deck.slots(c.state);
    if !deck.is_ordered && slots.len() > 1 {
        return Err(format!("{} has no order, so it has no top or bottom", c.model.deck_name(deck)));
    }
    Ok(if is_top { slots.last() } else { slots.first() }.and_then(|slot| slot.card()))
}

fn rule_out(c: &mut Call<'_>, deck: &Deck, cards: &CardSet) -> Result<(), String> {
    if let Some(card) = deck.cards(c.state).find(|&held| cards.contains(held)) {
        return Err(format!(
            "{} cannot be ruled out, because {} has it",
            c.model.rules.card(card).name,
            c.model.deck_name(deck)
        ));
    }
    c.model.rule_out(c.state, deck, cards);
    Ok(())
}

fn family(model: &Model, word: Text) -> Result<&CardSet, String> {
    let found = model.families.iter().find(|(known, _)| *known == word).map(|(_, cards)| cards);
    found.ok_or_else(|| format!("no card has a stat whose value is \"{}\"", model.texts.get(word)))
}

host_functions! {
    /// A deck's cards as an array, from the bottom up. `for`, `filter` and their like also go over a deck itself. In a view, the unknown ones are left out.
    Read "cards"(_, deck: &Deck) -> Cards { let _ = deck; }
    /// How many cards a deck has, or how many of one.
    Read [DeckLength] "count"(c, deck: &Deck) -> i64 { deck.len(c.state) as i64 }
    Read "count"(c, deck: &Deck, card: Card) -> i64 { deck.cards(c.state).filter(|&held| held == card).count() as i64 }
    /// Whether a deck has no card.
    Read [DeckLength] "is_empty"(c, deck: &Deck) -> bool { deck.len(c.state) == 0 }
    /// Whether a deck has a card; also written `card in deck`.
    Read "contains"(c, deck: &Deck, card: Option<Card>) -> bool { deck.cards(c.state).any(|held| Some(held) == card) }
    /// The card on top, or `NO_CARD`.
    Read [TopCard] "top"(c, deck: &Deck) -> Option<Card> { end_card(c, deck, true)? }
    /// The card at the bottom, which was laid first, or `NO_CARD`.
    Read [BottomCard] "bottom"(c, deck: &Deck) -> Option<Card> { end_card(c, deck, false)? }
    /// One of a deck's cards, drawn at random and left where it is, or `NO_CARD`.
    Draw "random"(c, deck: &Deck) -> Option<Card> {
        let place = c.state.draw_below(deck.len(c.state) as u64);
        deck.slots(c.state).get(place as usize).and_then(|slot| slot.card())
    }
    /// Moves the top card, so many from the top, or the cards that are named, onto another deck.
    Write [TransferTop] "transfer"(c, from: &Deck, to: &Deck) -> () { transfer(c, from, to, 1, false)? }
    Write "transfer"(c, from: &Deck, to: &Deck, amount: i64) -> () { transfer(c, from, to, amount, false)? }
    Write [TransferCard] "transfer"(c, from: &Deck, to: &Deck, card: Card) -> () { transfer_card(c, from, to, card, false)? }
    Write "transfer"(_, from: &Deck, to: &Deck, cards: Cards) -> () { let _ = (from, to, cards); }
    /// The same, but they go to the bottom.
    Write "transfer_under"(c, from: &Deck, to: &Deck) -> () { transfer(c, from, to, 1, true)? }
    Write "transfer_under"(c, from: &Deck, to: &Deck, amount: i64) -> () { transfer(c, from, to, amount, true)? }
    Write "transfer_under"(c, from: &Deck, to: &Deck, card: Card) -> () { transfer_card(c, from, to, card, true)? }
    /// Moves all of a deck's cards onto another.
    Write [TransferAll] "transfer_all"(c, from: &Deck, to: &Deck) -> () { transfer(c, from, to, from.len(c.state) as i64, false)? }
    /// Moves so many cards from the top to each player's copy of a zone, passing over those who are out.
    Write "deal"(c, from: &Deck, to: &Deck, amount: i64) -> () { deal(c, from, to, amount)? }
    /// Shuffles a deck. Whoever cannot see it still knows which cards they knew to be in it.
    Draw "shuffle"(c, deck: &Deck) -> () { charge(c, deck)?; c.model.shuffle(c.state, deck) }
    /// Shows me a deck's cards, or so many from its top.
    Write "peek"(c, deck: &Deck) -> () { show(c, deck, i64::MAX, Viewers::only(Some(c.me)))? }
    Write "peek"(c, deck: &Deck, amount: i64) -> () { show(c, deck, amount, Viewers::only(Some(c.me)))? }
    /// Shows everyone a deck's cards, so many from its top, or one of them; or shows them all to some seats.
    Write "reveal"(c, deck: &Deck) -> () { show(c, deck, i64::MAX, Viewers::ALL)? }
    Write "reveal"(c, deck: &Deck, amount: i64) -> () { show(c, deck, amount, Viewers::ALL)? }
    Write "reveal"(c, deck: &Deck, card: Card) -> () { charge(c, deck)?; c.model.show_card(c.state, deck, card, Viewers::ALL)? }
    Write "reveal"(c, deck: &Deck, seats: Seats) -> () { show(c, deck, i64::MAX, seats.iter().collect())? }
    /// Tells everyone that a deck has none of some cards, as when a player does not follow suit. A word such as `"spades"` names the cards with that stat. Agents never imagine them there.
    Write "rule_out"(c, deck: &Deck, card: Card) -> () { rule_out(c, deck, &CardSet::from_iter([card]))? }
    Write "rule_out"(c, deck: &Deck, word: Text) -> () { charge(c, deck)?; rule_out(c, deck, family(c.model, word)?)? }
    Write "rule_out"(_, deck: &Deck, cards: Cards) -> () { let _ = (deck, cards); }
    /// Another player's copy of a zone. The bare name means mine.
    Pure [Table] "of"(c, deck: &Deck, seat: Seat) -> DeckId { c.model.deck_id(deck.zone, seat) }

    Read [CardAt] "stored_card"(c, deck: &Deck, place: i64) -> Option<Card> {
        deck.slots(c.state).get(place as usize).ok_or("the deck has no such card")?.card()
    }
}
