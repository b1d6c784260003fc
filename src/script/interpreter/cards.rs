//! Decks as arrays of cards.

use rhai::{Array, Dynamic};

use super::session::{self, Running};
use super::values::Scalar;
use crate::script::hooks::forbidden;
use crate::script::host::Effect;
use crate::script::types::Plain;

/// The known cards of a deck, or the items of an array.
pub(super) fn listed(running: &Running, value: &Dynamic) -> Result<Array, String> {
    let Some(Scalar { plain, word }) = value.read_lock::<Scalar>().map(|scalar| *scalar) else {
        return Ok(value.read_lock::<Array>().map(|items| items.clone()).unwrap_or_default());
    };
    let deck = running.code.model.decks().get(word as usize).filter(|_| plain == Plain::Deck);
    let deck = deck.ok_or_else(|| format!("a {plain} has nothing to go over"))?;
    if !running.effects.allow(Effect::Read) {
        return Err(forbidden(&running.hook, Effect::Read));
    }
    Ok(deck
        .cards(&running.state)
        .map(|card| Dynamic::from(Scalar { plain: Plain::Card, word: card.index() as i64 }))
        .collect())
}

pub(super) fn of_deck(deck: Scalar) -> Result<Array, String> {
    session::with(|running| listed(running, &Dynamic::from(deck)))
}
