//! The parts of a template, as `${...}` shows them.

use super::Call;
use super::Inline::Table;
use crate::board::{Cell, Direction};
use crate::ruleset::{Card, Kind, Seat};
use crate::script::types::Plain;
use crate::state::{Model, Text};

/// What a script sees when it prints one of the engine's one-word values.
pub fn shown(model: &Model, plain: Plain, word: i64) -> String {
    let rules = &model.rules;
    match plain {
        Plain::Cell => Cell::from_word(word).map_or("NOWHERE".to_owned(), |it| model.board().name(it)),
        Plain::Kind => rules.kinds.get(word as usize).map_or("NOTHING".to_owned(), |it| it.name.to_string()),
        Plain::Seat => rules.players.get(word as usize).map_or("NOBODY".to_owned(), |it| it.name.to_string()),
        Plain::Card => rules.cards.get(word as usize).map_or("NO_CARD".to_owned(), |it| it.title.clone()),
        Plain::Direction => Direction::from_index(word as usize).name().to_owned(),
        other => other.to_string(),
    }
}

fn name(c: &Call<'_>, plain: Plain, index: Option<usize>) -> Result<Text, String> {
    c.model.texts.build(&shown(c.model, plain, index.map_or(-1, |it| it as i64)))
}

host_functions! {
    Pure [Table] "$text"(c, seat: Option<Seat>) -> Text { name(c, Plain::Seat, seat.map(Seat::index))? }
    Pure [Table] "$text"(c, kind: Option<Kind>) -> Text { name(c, Plain::Kind, kind.map(Kind::index))? }
    Pure [Table] "$text"(c, card: Option<Card>) -> Text { name(c, Plain::Card, card.map(Card::index))? }
    Pure [Table] "$text"(c, direction: Direction) -> Text { name(c, Plain::Direction, Some(direction.index()))? }
    Pure "$text"(c, cell: Option<Cell>) -> Text { name(c, Plain::Cell, cell.map(Cell::index))? }
    Pure "$text"(c, flag: bool) -> Text { c.model.texts.build(&flag.to_string())? }
    Pure "$text"(c, number: i64) -> Text { c.model.texts.build(&number.to_string())? }
    Pure "$text"(c, number: f64) -> Text { c.model.texts.build(&rhai::Dynamic::from(number).to_string())? }
    Pure "$join"(c, first: Text, second: Text) -> Text {
        let texts = &c.model.texts;
        texts.build(&[texts.get(first), texts.get(second)].concat())?
    }
}
