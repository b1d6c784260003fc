//! The engine's own sentences for cards, and for players who are put out.

use super::sentence::{Sentence, Value};
use crate::ruleset::{Card, Drawn};
use crate::state::{Deck, Model, State};

/// From the difference between two views.
pub(super) fn effects(model: &Model, before: &State, after: &State) -> Vec<Sentence> {
    let is_drawn = |deck: &&Deck| model.rules.look.card_zones[deck.zone] != Drawn::Hidden;
    let arrivals = model.decks().iter().filter(is_drawn).filter_map(|deck| arrival(model, deck, before, after));
    let is_out = |&seat: &_| model.turns.is_in_play(before, seat) && !model.turns.is_in_play(after, seat);
    let departures =
        model.rules.seats().filter(is_out).map(|seat| Sentence::stock("out").with("seat", Value::Seat(seat)));
    arrivals.chain(departures).collect()
}

fn arrival(model: &Model, deck: &Deck, before: &State, after: &State) -> Option<Sentence> {
    let mut new: Vec<Card> = deck.cards(after).collect();
    for known in deck.cards(before) {
        if let Some(place) = new.iter().position(|&card| card == known) {
            new.remove(place);
        }
    }
    let growth = deck.len(after).saturating_sub(deck.len(before));
    let [shared, own] = match (growth, new.len()) {
        (0, 0) => return None,
        (0, _) => ["cards-seen", "cards-seen-of"],
        (growth, known) if growth == known => ["cards-came", "cards-came-to"],
        _ => ["cards-counted", "cards-counted-to"],
    };
    let sentence = match deck.owner {
        Some(seat) => Sentence::stock(own).with("seat", Value::Seat(seat)),
        None => Sentence::stock(shared),
    };
    let zone = Value::Name(model.rules.card_zones[deck.zone].name.text.clone());
    Some(sentence.with("zone", zone).with("cards", Value::Cards(new)).with("count", Value::Number(growth as i64)))
}
