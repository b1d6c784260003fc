//! The engine's own sentences for cards, and for players who are put out.

use super::sentence::{Sentence, Value};
use crate::ruleset::{Card, Drawn};
use crate::state::{Deck, Model, State};

/// From the difference between two views.
pub(super) fn effects(model: &Model, before: &State, after: &State) -> Vec<Sentence> {
    let is_drawn = |deck: &&Deck| model.rules.look.card_zones[deck.zone] != Drawn::Hidden;
    let arrivals = model.decks().iter().filter(is_drawn).flat_map(|deck| news(model, deck, before, after));
    let is_out = |&seat: &_| model.turns.is_in_play(before, seat) && !model.turns.is_in_play(after, seat);
    let departures =
        model.rules.seats().filter(is_out).map(|seat| Sentence::stock("out").with("seat", Value::Seat(seat)));
    arrivals.chain(departures).collect()
}

/// The cards that have come to a deck, and those that were there already and are now seen.
fn news(model: &Model, deck: &Deck, before: &State, after: &State) -> Vec<Sentence> {
    let mut new: Vec<Card> = deck.cards(after).collect();
    for known in deck.cards(before) {
        if let Some(place) = new.iter().position(|&card| card == known) {
            new.remove(place);
        }
    }
    let (had, slots) = (deck.len(before), deck.slots(after));
    let was_all_known = deck.cards(before).count() == had;
    let elsewhere = |state: &State, card: Card| {
        let others = model.decks().iter().filter(|other| !std::ptr::eq(*other, deck));
        others.flat_map(|other| other.cards(state)).filter(|&held| held == card).count()
    };
    let is_on_top = |card: Card| deck.is_ordered && slots.iter().skip(had).any(|slot| slot.card() == Some(card));
    let (came, seen): (Vec<Card>, Vec<Card>) = new
        .into_iter()
        .partition(|&card| was_all_known || is_on_top(card) || elsewhere(after, card) < elsewhere(before, card));
    let unknown = slots.len().saturating_sub(had + came.len());

    let sentence = |[shared, own]: [&'static str; 2]| {
        let zone = Value::Name(model.rules.card_zones[deck.zone].name.text.clone());
        match deck.owner {
            Some(seat) => Sentence::stock(own).with("seat", Value::Seat(seat)).with("zone", zone),
            None => Sentence::stock(shared).with("zone", zone),
        }
    };
    let mut sentences = Vec::new();
    if !seen.is_empty() {
        sentences.push(sentence(["cards-seen", "cards-seen-of"]).with("cards", Value::Cards(seen)));
    }
    if !came.is_empty() {
        let count = Value::Number(came.len() as i64);
        sentences
            .push(sentence(["cards-came", "cards-came-to"]).with("cards", Value::Cards(came)).with("count", count));
    }
    if unknown > 0 {
        sentences.push(sentence(["cards-counted", "cards-counted-to"]).with("count", Value::Number(unknown as i64)));
    }
    sentences
}
